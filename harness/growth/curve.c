#include "growth/curve.h"

#include <math.h>

/* Allocators take memory from the system in lumps, so less than this says nothing. */
static const double LEAST_MEMORY = 4 << 20;

growth_point curve_add(growth_curve *curve, growth_point point)
{
    growth_point *place = curve->points, *end = place + curve->length;
    while (place < end && place->count < point.count)
        place++;
    if (place < end && place->count == point.count) {
        if (place->outcome == point.outcome && !place->capped && !point.capped) {
            point.spent.seconds = fmin(point.spent.seconds, place->spent.seconds);
            /* A second reading finds the memory of the first at hand. */
            if (point.spent.memory < place->spent.memory)
                point.spent.memory = place->spent.memory;
        }
        *place = point;
    } else if (curve->length < MOST_POINTS) {
        memmove(place + 1, place, (size_t)(end - place) * sizeof *place);
        curve->length++;
        *place = point;
    }
    return point;
}

const growth_point *curve_at_most(const growth_curve *curve, size_t count)
{
    for (size_t i = curve->length; i--;)
        if (curve->points[i].count <= count)
            return &curve->points[i];
    return NULL;
}

static double exponent(const growth_point *low, const growth_point *high, double ratio)
{
    double sizes = (double)(high->bytes + high->output) / (double)(low->bytes + low->output);
    return sizes > 1 ? log(ratio) / log(sizes) : 0;
}

double time_exponent(const growth_point *low, const growth_point *high)
{
    return exponent(low, high, high->spent.seconds / low->spent.seconds);
}

double memory_exponent(const growth_point *low, const growth_point *high)
{
    return exponent(low, high,
                    fmax((double)high->spent.memory, LEAST_MEMORY) /
                        fmax((double)low->spent.memory, LEAST_MEMORY));
}
