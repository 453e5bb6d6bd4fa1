/* What a parser reports, chooses and leaves out. docs/profiles.md defines the format. */
#ifndef ASSAY_PROFILE_H
#define ASSAY_PROFILE_H

#include "suite/suite.h"

typedef struct parser_profile {
    const char *name, *version;
    unsigned facets;
    bool hides_events; /* so only its verdicts are judged */
    bool takes_chunks;
    bool choices_known; /* without this, no case that depends on a choice applies */
    /* For each of the suite's features. `has` is whether the parser makes a choice, has a mandatory
     * feature, or claims an encoding. */
    bool *has, *can_switch;
} parser_profile;

/* The profile of a parser of which nothing is known. It lasts until the program ends. */
parser_profile profile_unknown(const test_suite *suite);

/* Reads a profile, or reports the line of its mistake in `source` and exits. */
parser_profile profile_read(test_suite *suite, const char *source, xmlref_string text);

/* With `explain`, each feature gets a line of its own and a comment. */
void profile_write(xmlref_buffer *out, const parser_profile *profile, const test_suite *suite,
                   bool explain);

#endif
