/* Making a failing input as small and as plain as it can be. */
#ifndef ASSAY_SIMPLIFY_H
#define ASSAY_SIMPLIFY_H

#include "fuzz/likeness.h"
#include "fuzz/sample.h"

/* Each does all that the one before it does. */
typedef enum thoroughness {
    /* Takes parts out, or puts a letter in their place. What is left has no new marks. */
    PRUNED,
    /* Also tries plainer ways to say the same, so that inputs with one bug come to one form. */
    RESPELLED,
    /* Also takes out parts that only change the symptom, as what follows a misread token does. */
    BARED
} thoroughness;

/* Questions to parsers, and to the reference alone, that simplifying has taken. */
typedef struct effort {
    size_t asked, considered;
} effort;

/* Clears the trial, and puts one request to its parser. Returns whether that fails. */
bool fails_alone(trial *t, assay_request request);

/* If the parser fails on the sample, this simplifies it for as long as the parser fails alike, and
 * returns true. Either way the trial ends with the one case of what is left. */
bool simplify(trial *t, sample *input, thoroughness how, effort *spent);

/* The same, for a sample that has been through the stages before `how`. */
bool simplify_further(trial *t, sample *input, thoroughness how, effort *spent);

#endif
