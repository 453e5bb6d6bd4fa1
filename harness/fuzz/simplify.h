/* Making a failing input as small and as plain as it can be. */
#ifndef ASSAY_SIMPLIFY_H
#define ASSAY_SIMPLIFY_H

#include "compare/trial.h"
#include "fuzz/sample.h"

/* Clears the trial, and puts one request to its parser. Returns whether that fails. */
bool fails_alone(trial *t, assay_request request);

/* If the parser fails on the sample, this simplifies it for as long as the parser fails alike, and
 * returns true. Either way the trial ends with the one case of what is left. */
bool simplify(trial *t, sample *s);

#endif
