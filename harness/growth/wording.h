/* A climb's result in words. Each text lasts until the program ends. */
#ifndef ASSAY_GROWTH_WORDING_H
#define ASSAY_GROWTH_WORDING_H

#include "growth/ladder.h"

/* The higher of the exponents of time and of memory at the last point, or 0. */
double final_exponent(const ladder *l);

/* What a failure means for a user, its sizes and costs, and how to get its document. */
const char *describe_growth(const ladder *l);

/* Where the answers change, as in "from 1.8 KB (a count of 257)". */
const char *describe_change(const ladder *l);

#endif
