#include "growth/growth.h"

#include <stdlib.h>

#include "growth/wording.h"
#include "xmlref/output.h"

enum { MOST_SUSPECTS_REACH = 2000000 };

struct growth_session {
    climber tested, reference;
    tested_parser reference_parser; /* started by the first failure */
    char *reference_arguments[2];
    test_suite *suite;
    growth_planner *plan;
    void *user;
    const growth_result **results; /* for each case of the suite that has been measured */
};

growth_session *growth_open(tested_parser *parser, test_suite *suite, growth_planner *plan,
                            void *user)
{
    growth_session *session = allocate(1, sizeof *session);
    *session = (growth_session){.suite = suite, .plan = plan, .user = user};
    session->results = allocate(suite->count, sizeof(const growth_result *));
    climber_open(&session->tested, parser);
    return session;
}

void growth_close(growth_session *session)
{
    if (session->reference.meter.parser)
        parser_finish(&session->reference_parser);
    climber_close(&session->tested);
    climber_close(&session->reference);
    free((void *)session->results);
    free(session);
}

static const growth_point *keep_points(const growth_curve *curve)
{
    xmlref_buffer points = BUFFER;
    xmlref_buffer_append(&points, curve->points, curve->length * sizeof *curve->points);
    return keep_buffer(&points);
}

/* No verdict depends on the reference, so a failure is reported without it if it cannot start. */
static void add_reference(growth_session *session, const ladder *failed, growth_result *result)
{
    if (!session->reference.meter.parser) {
        session->reference_arguments[0] = keep_format("ref");
        parser_settings settings = {session->reference_arguments, .adapter = true, .jobs = 1};
        if (!parser_start(&session->reference_parser, settings))
            return;
        climber_open(&session->reference, &session->reference_parser);
    }
    ladder l = {&session->reference, failed->shape, .request = failed->request};
    ladder_follow(&l, &failed->curve);
    result->reference = keep_points(&l.curve);
    result->reference_count = l.curve.length;
}

/* A simpler shape within this one that has the outcome, or NULL. It comes earlier in the suite, so
 * no chain of them is endless. */
static const test_case *simpler_with(assay_outcome outcome, test_suite *suite,
                                     const test_case *test, growth_lookup *result_of, void *user)
{
    xmlref_string id;
    for (xmlref_string like = recipe_read(test->recipe).like; recipe_next_word(&like, &id);) {
        const test_case *other = suite_find(suite, keep(id));
        const growth_result *result = other && other < test ? result_of(user, other) : NULL;
        if (result && result->outcome == outcome)
            return other;
    }
    return NULL;
}

static const growth_result *measured(void *session, const test_case *test)
{
    return test->recipe ? growth_measure(session, test) : NULL;
}

static const growth_result *climb(growth_session *session, const test_case *test,
                                  assay_request request)
{
    const test_case *simpler =
        simpler_with(ASSAY_SUPERLINEAR, session->suite, test, measured, session);
    size_t inherited =
        simpler ? session->results[simpler - session->suite->cases]->suspects_reach : 0;
    ladder l = {&session->tested, recipe_read(test->recipe), request,
                .well_formed = test->results->verdict == ASSAY_ACCEPT, .suspected = simpler};
    /* A law that is slow to show would otherwise be seen in some runs and not in others. */
    if (l.shape.reach < inherited)
        l.shape.reach = inherited;
    ladder_climb(&l);
    growth_result result = {l.outcome,
                            .exponent = final_exponent(&l),
                            .harmful_bytes =
                                simpler && l.outcome == ASSAY_SUPERLINEAR ? SIZE_MAX : l.last.bytes,
                            .suspects_reach = simpler ? inherited : l.last.bytes / 2,
                            .points = keep_points(&l.curve),
                            .point_count = l.curve.length};
    if (result.suspects_reach > MOST_SUSPECTS_REACH)
        result.suspects_reach = MOST_SUSPECTS_REACH;
    if (l.outcome != ASSAY_ACCEPT) {
        result.expected = l.shape.expands
                              ? "a refusal, or time and memory in proportion to the size"
                              : "time and memory in proportion to the size";
        result.actual = describe_growth(&l);
        add_reference(session, &l, &result);
    } else if (l.change.before) {
        /* A parser that refuses a count of 1 lacks a feature, and has met no limit. */
        result.refusal = describe_change(&l);
    }
    xmlref_buffer kept = BUFFER;
    PUSH(&kept, result);
    return keep_buffer(&kept);
}

const growth_result *growth_measure(growth_session *session, const test_case *test)
{
    const growth_result **result = &session->results[test - session->suite->cases];
    assay_request request;
    if (!*result && session->plan(session->user, test, &request))
        *result = climb(session, test, request);
    return *result;
}

const char *growth_finding(test_suite *suite, const test_case *test, growth_lookup *result_of,
                           void *user)
{
    assay_outcome outcome = result_of(user, test)->outcome;
    for (const test_case *simpler; (simpler = simpler_with(outcome, suite, test, result_of, user));)
        test = simpler;
    return keep_format("%s on %s",
                       outcome == ASSAY_SUPERLINEAR ? "cost grows faster than size"
                       : outcome == ASSAY_CRASH     ? "crashes"
                       : outcome == ASSAY_TIMEOUT   ? "hangs"
                                                    : "breaks the protocol",
                       test->about);
}

static void put_points(xmlref_buffer *out, const char *name, const growth_point *points,
                       size_t count)
{
    xmlref_buffer_format(out, ",\"%s\":[", name);
    for (const growth_point *p = points; p < points + count; p++)
        xmlref_buffer_format(out, "%s[%zu,%zu,%.4f,%zu,\"%s\"]", p > points ? "," : "", p->count,
                             p->bytes, p->spent.seconds, p->spent.memory,
                             p->capped ? "stopped" : assay_outcome_names[p->outcome]);
    xmlref_buffer_append_text(out, "]");
}

void growth_write_json(xmlref_buffer *out, const growth_result *result)
{
    xmlref_buffer_format(out, "{\"exponent\":%.2f", result->exponent);
    if (result->refusal) {
        xmlref_buffer_append_text(out, ",\"refusal\":");
        xmlref_escape_json(out, xmlref_string_of(result->refusal));
    }
    put_points(out, "points", result->points, result->point_count);
    if (result->reference)
        put_points(out, "reference", result->reference, result->reference_count);
    xmlref_buffer_append_text(out, "}");
}

const char *growth_recipe_line(const test_case *test)
{
    recipe shape = recipe_read(test->recipe);
    xmlref_buffer line = BUFFER;
    xmlref_buffer_append_string(&line, shape.document);
    if (shape.entity.data && test->request.entity_count) {
        xmlref_buffer_format(&line, "  with %s: ", test->request.entities->name);
        xmlref_buffer_append_string(&line, shape.entity);
    }
    if (shape.blocks.data)
        xmlref_buffer_append_text(&line, "  with names for ~ that collide");
    return keep_buffer(&line);
}

assay_request growth_expand(const test_case *test, size_t count, size_t bytes)
{
    recipe shape = recipe_read(test->recipe);
    recipe_files files = {0};
    assay_request request = recipe_expand(&shape, count ? count : recipe_count_for(&shape, bytes),
                                          test->request, &files);
    request.document.data = keep_buffer(&files.document);
    if (request.entities == &files.entity) {
        xmlref_buffer entity = BUFFER;
        files.entity.bytes.data = keep_buffer(&files.entity_bytes);
        PUSH(&entity, files.entity);
        request.entities = keep_buffer(&entity);
    }
    return request;
}
