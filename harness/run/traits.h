/* What can be said of an input without parsing it: its settings, its rules, the parts of its id,
 * and which tokens it has in which constructs. Failures are grouped by the traits they share. */
#ifndef ASSAY_TRAITS_H
#define ASSAY_TRAITS_H

#include "suite/suite.h"

/* Traits are numbers below trait_limit(), which have a meaning only for the reader that gave them.
 */
typedef uint32_t trait;

typedef struct trait_reader {
    xmlref_table phrases; /* of the traits that are not tokens */
    xmlref_buffer stamps; /* for each trait, the last input that had it */
    xmlref_buffer key;
    uint32_t input;
    xmlref_buffer *out;
} trait_reader;

trait_reader traits_open(void);
void traits_close(trait_reader *reader);

/* Appends each trait of a case once. Of a long document, only the two ends are read. */
void traits_read(trait_reader *reader, const test_case *test, const assay_request *request,
                 xmlref_buffer *out);

size_t trait_limit(const trait_reader *reader);

/* Appends a noun phrase, such as "U+000C in a start tag". */
void trait_describe(xmlref_buffer *out, const trait_reader *reader, trait which);

/* How much a trait tells a person: nothing if it is only how the suite files a case, and most if
 * it is one token, construct or setting. */
typedef enum trait_clarity { TRAIT_OBSCURE, TRAIT_INVOLVED, TRAIT_PLAIN } trait_clarity;

trait_clarity clarity_of(const trait_reader *reader, trait which);

#endif
