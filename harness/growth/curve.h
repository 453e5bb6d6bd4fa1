/* Cost against size, for one shape and one parser. */
#ifndef ASSAY_CURVE_H
#define ASSAY_CURVE_H

#include "growth/meter.h"

typedef struct growth_point {
    size_t count, bytes;
    size_t output; /* bytes of the answer, where writing them is a cost that the parser may have */
    cost spent;    /* the least time of its readings, since noise only adds */
    assay_outcome outcome;
    bool capped; /* so `spent` is less than the truth */
} growth_point;

enum { MOST_POINTS = 64 };

typedef struct growth_curve {
    growth_point points[MOST_POINTS]; /* by rising count */
    size_t length;
} growth_curve;

/* Adds a point, or another reading of one, and returns what the curve then has for its count. */
growth_point curve_add(growth_curve *curve, growth_point point);

/* The last point with at most this count, or NULL. */
const growth_point *curve_at_most(const growth_curve *curve, size_t count);

/* The power of the size with which a cost rises from one point to a later one. */
double time_exponent(const growth_point *low, const growth_point *high);
double memory_exponent(const growth_point *low, const growth_point *high);

#endif
