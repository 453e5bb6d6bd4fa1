#include "run/run.h"

#include <stdlib.h>

#include "parser/process.h"
#include "run/fingerprint.h"
#include "run/score.h"
#include "run/wording.h"
#include "support/display.h"

enum { DEFAULT_MOST_STALLS = 20, BAR_WIDTH = 30 };
static const double SECONDS_BETWEEN_BARS = 0.1;

const char *const status_names[] = {"not-run", "pass",         "fail",          "known",
                                    "refused", "out-of-scope", "not-applicable"};

typedef struct running {
    run *run;
    case_judge judge;
    xmlref_buffer order;  /* the number of the case for each question */
    xmlref_buffer shapes; /* and of those with a recipe, which are measured */
    size_t answered, failed, stalls;
    double next_bar;
} running;

assay_request run_request(const run *r, size_t index)
{
    assay_request request = r->suite->cases[index].request;
    request.mode = r->records[index].plan.mode;
    request.off = r->records[index].plan.off;
    if (r->chunks)
        request.chunks = r->chunks;
    return request;
}

static void prepare(void *user, size_t number, question *out)
{
    const running *state = user;
    size_t index = ITEMS(&state->order, size_t)[number];
    const case_result *result = state->run->records[index].plan.result;
    *out = (question){.request = run_request(state->run, index),
                      .path = state->run->suite->cases[index].path,
                      .expected_size = result->trace.length + result->output.length};
}

static void draw_bar(running *state)
{
    if (seconds_now() < state->next_bar)
        return;
    size_t total = COUNT(&state->order, size_t) + COUNT(&state->shapes, size_t);
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '#', BAR_WIDTH * state->answered / total);
    fprintf(stderr, "\r[%-*s] %s of %s, %s failed\033[K", BAR_WIDTH, bar,
            thousands(state->answered), thousands(total), thousands(state->failed));
    state->next_bar = seconds_now() + SECONDS_BETWEEN_BARS;
}

static case_status classify(const run *r, const test_case *test, case_record *record)
{
    if (record->judged.right)
        return STATUS_PASS;
    if (record->judged.misread)
        return STATUS_NOT_APPLICABLE;
    if (record->judged.refused && !r->must_pass)
        return STATUS_REFUSED;
    if (r->known)
        record->excuse = baseline_excuse(r->known, (size_t)(test - r->suite->cases),
                                         record->judged.observed, record->fingerprint);
    return record->excuse ? STATUS_KNOWN : STATUS_FAIL;
}

/* Takes note of a case that has been judged. Returns whether the run goes on. */
static bool conclude(running *state, size_t index, bool stalled)
{
    run *r = state->run;
    case_record *record = &r->records[index];
    record->status = classify(r, &r->suite->cases[index], record);
    state->answered++;
    bool failed = record->status == STATUS_FAIL;
    state->failed += failed && r->chosen[index];
    state->stalls += failed && stalled;
    if (r->progress)
        draw_bar(state);
    if (state->failed && r->fail_fast)
        r->stopped = "at the first failure";
    else if (state->stalls == (r->most_stalls ? r->most_stalls : DEFAULT_MOST_STALLS))
        r->stopped = keep_format("after the parser hung or flooded %zu times", state->stalls);
    return !r->stopped;
}

static bool receive(void *user, size_t number, reply answer)
{
    running *state = user;
    size_t index = ITEMS(&state->order, size_t)[number];
    case_record *record = &state->run->records[index];
    record->accepted = answer.outcome == ASSAY_ACCEPT;
    const test_case *test = &state->run->suite->cases[index];
    record->judged = judge_reply(&state->judge, &record->plan, answer);
    if (!record->judged.right && record->judged.output.data)
        record->fingerprint = fingerprint_of(record->judged.output, test->path);
    if (is_rejection(answer.outcome))
        record->wording = wording_of(answer.content);
    record->read_right =
        record->accepted && is_read_right(&state->judge, state->run, index, answer);
    return conclude(state, index, answer.outcome == ASSAY_TIMEOUT || answer.outcome == ASSAY_FLOOD);
}

static bool plan_shape(void *user, const test_case *test, assay_request *request)
{
    run *r = user;
    size_t index = (size_t)(test - r->suite->cases);
    if (!r->chosen[index])
        r->records[index].plan = plan_case(r->suite, &r->profile, r->without, test);
    if (r->records[index].plan.scope != PLAN_APPLIES)
        return false;
    *request = run_request(r, index);
    return true;
}

static void measure_shapes(running *state)
{
    run *r = state->run;
    growth_session *session = growth_open(r->parser, r->suite, plan_shape, r);
    for (size_t i = 0; i < COUNT(&state->shapes, size_t) && !r->stopped; i++) {
        size_t index = ITEMS(&state->shapes, size_t)[i];
        const growth_result *result = growth_measure(session, &r->suite->cases[index]);
        r->records[index].growth = result;
        r->records[index].accepted = result->outcome == ASSAY_ACCEPT;
        r->records[index].judged = (judgement){.right = result->outcome == ASSAY_ACCEPT,
                                               .observed = result->outcome,
                                               .expected = result->expected,
                                               .actual = result->actual};
        conclude(state, index, false);
    }
    growth_close(session);
}

/* The twin whose acceptance this case's rejection depends on, or NULL. */
static case_record *twin_of(const run *r, size_t index)
{
    const test_case *twin = r->suite->cases[index].twin;
    const case_plan *plan = &r->records[index].plan;
    if (!twin || !plan->result || plan->scope != PLAN_APPLIES ||
        plan->result->verdict == ASSAY_ACCEPT)
        return NULL;
    case_record *record = &r->records[twin - r->suite->cases];
    return record->plan.result && record->plan.result->verdict == ASSAY_ACCEPT ? record : NULL;
}

/* A rejection proves nothing when its twin cannot be run, so it goes the way of the twin. */
static void plan_all(running *state)
{
    run *r = state->run;
    size_t count = r->suite->count;
    bool *asked = allocate(count, sizeof *asked);
    for (size_t i = 0; i < count; i++) {
        const test_case *test = &r->suite->cases[i];
        /* To find stale entries, a baseline must know of every case whether it applies. */
        if (!r->chosen[i] && !r->known)
            continue;
        r->records[i].plan = plan_case(r->suite, &r->profile, r->without, test);
        if (test->twin && !r->chosen[test->twin - r->suite->cases])
            r->records[test->twin - r->suite->cases].plan =
                plan_case(r->suite, &r->profile, r->without, test->twin);
    }
    for (size_t i = 0; i < count; i++) {
        case_record *record = &r->records[i], *twin = twin_of(r, i);
        if (twin)
            record->plan.scope = twin->plan.scope;
        if (record->plan.scope != PLAN_APPLIES) {
            record->status = record->plan.scope == PLAN_OUT_OF_SCOPE ? STATUS_OUT_OF_SCOPE
                                                                     : STATUS_NOT_APPLICABLE;
        } else if (r->chosen[i]) {
            asked[i] = true;
            if (twin)
                asked[twin - r->records] = true;
        }
    }
    for (size_t i = 0; i < count; i++) {
        r->records[i].extra = !asked[i] && r->updating && r->records[i].status == STATUS_NOT_RUN &&
                              baseline_is_loose_on(r->known, i);
        if (asked[i] || r->records[i].extra)
            PUSH(r->suite->cases[i].recipe ? &state->shapes : &state->order, i);
    }
    free(asked);
}

static void settle_with_twin(run *r, size_t index)
{
    case_record *record = &r->records[index];
    const case_record *twin = twin_of(r, index);
    if (!twin || record->extra || record->status != STATUS_PASS || twin->accepted)
        return;
    record->status = twin->status;
    record->excuse = twin->excuse;
    record->judged = (judgement){.observed = ASSAY_UNEARNED,
                                 .expected = "a rejection, and that its twin is accepted",
                                 .actual = keep_format("the twin %s is not accepted either",
                                                       r->suite->cases[index].twin_id)};
}

void run_cases(run *r)
{
    double start = seconds_now();
    running state = {.run = r,
                     .judge = judge_new(r->suite, r->profile.hides_events ? OUTPUT_NONE : r->output,
                                        !r->parser->settings.adapter),
                     .order = BUFFER,
                     .shapes = BUFFER};
    r->records = allocate(r->suite->count, sizeof *r->records);
    plan_all(&state);
    judge_ask(&state.judge, r->parser,
              &(interview){COUNT(&state.order, size_t), prepare, receive, &state});
    if (state.shapes.length && !r->stopped && !r->parser->failure)
        measure_shapes(&state);
    if (r->parser->failure)
        r->stopped = "because the parser could not be started again";
    if (r->progress)
        fputs("\r\033[K", stderr);
    for (size_t i = 0; i < r->suite->count; i++) {
        case_record *record = &r->records[i];
        settle_with_twin(r, i);
        record->has_output = record->plan.result && judge_compares(&state.judge, &record->plan);
    }
    if (r->known)
        baseline_settle(r->known, r);
    judge_free(&state.judge);
    xmlref_buffer_free(&state.order);
    xmlref_buffer_free(&state.shapes);
    r->seconds = seconds_now() - start;
}

void run_excuse(run *r)
{
    for (size_t i = 0; i < r->suite->count; i++)
        if (is_failure(r->records[i].status) && r->records[i].judged.observed != ASSAY_UNEARNED)
            r->records[i].status = classify(r, &r->suite->cases[i], &r->records[i]);
    for (size_t i = 0; i < r->suite->count; i++) {
        if (is_failure(r->records[i].status) && r->records[i].judged.observed == ASSAY_UNEARNED) {
            r->records[i].status = STATUS_PASS;
            settle_with_twin(r, i);
        }
    }
    if (r->known)
        baseline_settle(r->known, r);
}
