/* Cases with a recipe: whether a parser's time and memory keep in proportion to a document's size,
 * and its stack holds. docs/growth.md gives the method. */
#ifndef ASSAY_GROWTH_H
#define ASSAY_GROWTH_H

#include "growth/curve.h"
#include "suite/suite.h"

/* It lasts until the program ends. */
typedef struct growth_result {
    /* ASSAY_ACCEPT for a pass. Otherwise ASSAY_SUPERLINEAR, ASSAY_CRASH, ASSAY_TIMEOUT for a hang,
     * or ASSAY_PROTOCOL. */
    assay_outcome outcome;
    const char *expected, *actual; /* for a failure; the figures differ from run to run */
    const char *refusal;           /* where the parser begins to refuse a good shape, or NULL */
    double exponent;               /* at the last point, or 0 if there is only one */
    size_t harmful_bytes; /* of a failure; SIZE_MAX if a simpler shape has already shown the harm */
    size_t suspects_reach; /* the bytes up to which the shapes that contain a failure are tried */
    const growth_point *points, *reference; /* the reference is measured only beside a failure */
    size_t point_count, reference_count;
} growth_result;

typedef struct growth_session growth_session;

/* Gives a case as the run puts it to the parser, or returns false if it does not apply. */
typedef bool growth_planner(void *user, const test_case *test, assay_request *request);

/* The session uses one process of the parser at a time, and leaves the parser open. */
growth_session *growth_open(tested_parser *parser, test_suite *suite, growth_planner *plan,
                            void *user);
void growth_close(growth_session *session);

/* Gives NULL for a case that does not apply. A verdict can rest on those of simpler shapes, which
 * are then measured too, so that it is the same whichever cases a run has chosen. */
const growth_result *growth_measure(growth_session *session, const test_case *test);

/* Gives NULL for a case that was not measured. */
typedef const growth_result *growth_lookup(void *user, const test_case *test);

/* The title of a failure's finding. Failures that look like one bug have equal titles. */
const char *growth_finding(test_suite *suite, const test_case *test, growth_lookup *result_of,
                           void *user);

void growth_write_json(xmlref_buffer *out, const growth_result *result);

/* The texts and the request of these two last until the program ends. */
const char *growth_recipe_line(const test_case *test);

/* The case at `count` or, if that is 0, at the least count that gives so many bytes. */
assay_request growth_expand(const test_case *test, size_t count, size_t bytes);

#endif
