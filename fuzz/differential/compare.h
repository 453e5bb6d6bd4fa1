/* The reference against one peer, with the known divergences excused. */
#ifndef FUZZ_COMPARE_H
#define FUZZ_COMPARE_H

#include "differential/known.h"

/* Start with zeros, and use it for any number of comparisons. Each buffer holds a C string. */
typedef struct comparison {
    xmlref_buffer excused;      /* the names of the known divergences met, each after a space */
    xmlref_buffer ours, theirs; /* the two sides of a new disagreement */
    xmlref_buffer cause;        /* the same, less what is particular to this input */
} comparison;

/* Returns false for a disagreement that no known divergence excuses. */
bool agrees(const peer *other, const trial *setup, comparison *result);

#endif
