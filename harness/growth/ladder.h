/* The procedure that decides whether a parser's cost grows faster than a shape's size. */
#ifndef ASSAY_LADDER_H
#define ASSAY_LADDER_H

#include "growth/curve.h"
#include "growth/recipe.h"

/* A parser, and what is known of its usual speed. */
typedef struct climber {
    meter meter;
    recipe_files files;
    double pace; /* seconds for a byte of text and references */
} climber;

/* `c` begins as zeros, and may be closed without having been opened. */
void climber_open(climber *c, tested_parser *parser);
void climber_close(climber *c);

/* A change in a parser's answers lies after the count `before`, and at or before `from`. */
typedef struct threshold {
    size_t before, from;
} threshold;

typedef struct ladder {
    climber *climber;
    recipe shape;
    assay_request request;
    bool well_formed;
    bool suspected; /* because a simpler shape within it is superlinear */

    /* Set by ladder_climb. */
    growth_curve curve;
    assay_outcome outcome; /* ASSAY_ACCEPT for a pass */
    growth_point last;     /* at which a failure was confirmed */
    size_t crash_bytes;    /* at which a superlinear shape also crashed, or 0 */
    threshold change;      /* to a crash, or to refusing a well-formed shape; else zeros */
    const char *message;   /* with that crash or refusal; it lasts until the program ends */
} ladder;

void ladder_climb(ladder *l);

/* Whether the shape is suspected, and was followed only far enough to see the same law. */
bool ladder_ended_early(const ladder *l);

/* Only measures, at the counts of another parser's curve. */
void ladder_follow(ladder *l, const growth_curve *other);

#endif
