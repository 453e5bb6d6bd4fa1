/* What a parser reports, chooses and leaves out. docs/profiles.md defines the format. */
#ifndef ASSAY_PROFILE_H
#define ASSAY_PROFILE_H

#include "suite/suite.h"

/* The words of the lines `takes` and `writes`. */
enum {
    TAKES_CHUNKS = 1 << 0,
    TAKES_UNITS = 1 << 1,
    TAKES_UNSET = 1 << 2,
    TAKES_REUSE = 1 << 3,
    TAKES_AFTER_ERROR = 1 << 4
};
enum {
    WRITES_DOCUMENTS = 1 << 0,
    WRITES_VALUES = 1 << 1,
    WRITES_ENCODINGS = 1 << 2,
    WRITES_NAMESPACES = 1 << 3,
    WRITES_DECLARATIONS = 1 << 4,
    WRITES_OWN_PREFIXES = 1 << 5
};

/* The features that are parts of `dtd`. All others imply the first. It ends with NULL. */
extern const char *const dtd_parts[];

/* The choice that a parser makes by having the facet of this name. */
#define ELEMENT_SPACE "element-space"

typedef struct parser_profile {
    const char *name, *version;
    unsigned facets, takes, writes;
    bool facets_known;  /* the profile has a line for them */
    bool hides_events;  /* so only its verdicts are judged */
    bool choices_known; /* without this, no case that depends on a choice applies */
    /* For each of the suite's features. `has` is whether the parser makes a choice, has a mandatory
     * feature, or claims an encoding. */
    bool *has, *can_switch;
} parser_profile;

/* The profile of a parser of which nothing is known. It lasts until the program ends. */
parser_profile profile_unknown(const test_suite *suite);

/* The profile's `has` for a feature, or NULL if the suite lacks that feature. */
bool *profile_flag(const parser_profile *profile, const test_suite *suite, const char *name);

/* Fails with the line of the mistake in `source`. */
bool profile_read(parser_profile *profile, const test_suite *suite, const char *source,
                  xmlref_string text);

/* With `explain`, each feature gets a line of its own and a comment. */
void profile_write(xmlref_buffer *out, const parser_profile *profile, const test_suite *suite,
                   bool explain);

#endif
