/* Shrinking an input for as long as a parser fails on it in the same way. */
#ifndef ASSAY_REDUCE_H
#define ASSAY_REDUCE_H

#include "compare/trial.h"

/* A parser, and the one that it is held against, which is NULL for the reference. */
typedef struct contest {
    trial *trial, *authority;
} contest;

/* As trial_ask, but with an authority that is asked first. */
void contest_ask(contest c, const assay_request *requests, size_t count);

/* Appends what is the same for the failures of a trial that look alike. `request` is that of the
 * case `index`. With `exact`, a wrong output must also begin to differ with the same bytes. */
void append_failure_key(xmlref_buffer *key, const trial *t, size_t index,
                        const assay_request *request, bool exact);

/* `document` holds the request's document. If the parser fails on that, it is shrunk, and this
 * returns true. The trial is cleared, and ends with the one case of what is left. */
bool reduce_input(contest c, assay_request request, xmlref_buffer *document);

#endif
