#include "compare/trial.h"

#include <stdlib.h>

#include "compare/outputs.h"
#include "run/fingerprint.h"
#include "run/tokens.h"
#include "support/display.h"

/* Passes are kept only so that failures can be told from them. */
enum { MOST_PASSES_KEPT = 16 << 20 };

static const case_result ACCEPTED = {.verdict = ASSAY_ACCEPT, .trace = {"", 0}};

void trial_start(trial *t, const char *name, const test_suite *features, tested_parser *parser,
                 parser_profile profile, output_kind output)
{
    *t = (trial){.suite = {.name = name,
                           .edition = 1,
                           .features = features->features,
                           .feature_count = features->feature_count,
                           .ids = TABLE,
                           .feature_names = TABLE},
                 .rule = reference_rule,
                 .cases = BUFFER,
                 .records = BUFFER,
                 .chosen = BUFFER};
    for (size_t i = 0; i < features->feature_count; i++)
        *table_slot(&t->suite.feature_names, xmlref_string_of(features->features[i].name)) = i;
    t->run = (run){.suite = &t->suite,
                   .parser = parser,
                   .profile = profile,
                   .output = output,
                   .own_inputs = true};
    t->judge = judge_new(&t->suite, profile.hides_events ? OUTPUT_NONE : output,
                         !parser->settings.adapter);
}

void trial_clear(trial *t)
{
    t->suite.count = t->cases.length = t->records.length = t->chosen.length = 0;
    xmlref_table_truncate(&t->suite.ids, 0);
}

void trial_end(trial *t)
{
    judge_free(&t->judge);
    xmlref_buffer_free(&t->cases);
    xmlref_buffer_free(&t->records);
    xmlref_buffer_free(&t->chosen);
    xmlref_table_free(&t->suite.ids);
    xmlref_table_free(&t->suite.feature_names);
}

typedef struct batch {
    trial *trial;
    const assay_request *requests;
    const given_answer *given;
    size_t first;        /* the number of its first case */
    xmlref_buffer asked; /* the number of the request for each question */
    ruling *rulings;     /* for each request */
    spool *overflows;    /* the same */
} batch;

static asked_input input_of(const batch *b, size_t number)
{
    const run *r = &b->trial->run;
    return (asked_input){r->suite, &r->profile, !r->parser->settings.adapter, &b->requests[number],
                         b->trial->wary};
}

static ruling ruling_of(const given_answer *given)
{
    xmlref_buffer message = BUFFER;
    if (given->outcome == ASSAY_ACCEPT)
        return (ruling){.verdict = ASSAY_ACCEPT,
                        .data_size = given->start.length + given->content.length};
    append_printable(&message, xmlref_buffer_string(&given->content));
    return (ruling){.verdict = given->outcome, .message = keep_buffer(&message)};
}

static void add_case(batch *b, size_t number)
{
    trial *t = b->trial;
    asked_input input = input_of(b, number);
    ruling found = b->given ? ruling_of(&b->given[number]) : t->rule(&input);
    case_result rejected = {.verdict = found.verdict};
    test_case test = {.request = b->requests[number],
                      .about = "",
                      .rules = found.rule,
                      .needs = found.needs,
                      .since = 1,
                      .results =
                          found.verdict == ASSAY_ACCEPT
                              ? &ACCEPTED
                              : (void *)keep((xmlref_string){(char *)&rejected, sizeof rejected}),
                      .result_count = 1};
    case_record record = {.plan = plan_case(&t->suite, &t->run.profile, NULL, &test)};
    record.plan.request = NULL;
    record.plan.facets &= b->given ? b->given[number].facets : ~0u;
    if (record.plan.scope == PLAN_OUT_OF_SCOPE)
        record.status = STATUS_OUT_OF_SCOPE;
    else if (record.plan.scope != PLAN_APPLIES || (!b->given && found.verdict == ASSAY_LIMIT) ||
             (test.request.write && found.verdict != ASSAY_ACCEPT))
        record.status = STATUS_NOT_APPLICABLE;
    else
        PUSH(&b->asked, number);
    b->rulings[number] = found;
    *table_slot(&t->suite.ids, xmlref_string_of(test.request.id)) = COUNT(&t->cases, test_case);
    PUSH(&t->cases, test);
    PUSH(&t->records, record);
    xmlref_buffer_append(&t->chosen, &(bool){true}, sizeof(bool));
}

static void prepare(void *user, size_t number, question *out)
{
    const batch *b = user;
    size_t index = ITEMS(&b->asked, size_t)[number];
    out->request = b->requests[index];
    out->request.id = "document";
    out->request.off = b->trial->run.records[b->first + index].plan.off;
    out->expected_size = b->rulings[index].data_size;
    out->overflow = out->request.write ? NULL : &b->overflows[index];
}

static void judge_round_trip(case_judge *judge, const asked_input *input, reply answer,
                             case_record *record)
{
    xmlref_buffer trace = BUFFER;
    reference_trace(input, &trace);
    case_plan plan = record->plan;
    plan.request = input->request;
    plan.result = &(case_result){.trace = xmlref_buffer_string(&trace)};
    record->judged = judge_reply(judge, &plan, answer);
    if (!record->judged.right && record->judged.output.data)
        record->fingerprint = fingerprint_of(record->judged.output, NULL);
    xmlref_buffer_free(&trace);
}

static bool receive(void *user, size_t number, reply answer)
{
    const batch *b = user;
    size_t index = ITEMS(&b->asked, size_t)[number];
    const given_answer *given = b->given ? &b->given[index] : NULL;
    case_judge *judge = &b->trial->judge;
    case_record *record = &b->trial->run.records[b->first + index];
    assay_outcome due = record->plan.result->verdict;
    asked_input input = input_of(b, index);
    record->accepted = answer.outcome == ASSAY_ACCEPT;
    record->has_output = judge_compares(judge, &record->plan) && !(given && given->hides_events);
    if (input.request->write)
        judge_round_trip(judge, &input, answer, record);
    else if (record->accepted && record->has_output)
        compare_outputs(judge->output, &input,
                        given ? &(long_text){&given->start, xmlref_buffer_string(&given->content)}
                              : NULL,
                        (long_text){&b->overflows[index], answer.content}, record);
    else if (record->accepted && due == ASSAY_ACCEPT)
        record->judged = (judgement){.right = true};
    else if (due == answer.outcome && !is_rejection(due))
        record->judged = (judgement){.observed = due, .actual = assay_outcome_names[due]};
    else
        record->judged = judge_reply(judge, &record->plan, answer);
    if (!record->judged.right && due != ASSAY_ACCEPT)
        record->judged.expected =
            keep_format("%s: %s", assay_outcome_names[due], b->rulings[index].message);
    record->status = record->judged.right     ? STATUS_PASS
                     : record->judged.misread ? STATUS_NOT_APPLICABLE
                     : record->judged.refused ? STATUS_REFUSED
                                              : STATUS_FAIL;
    spool_empty(&b->overflows[index]);
    return true;
}

static xmlref_string keep_ends(xmlref_string bytes)
{
    xmlref_buffer ends = BUFFER;
    append_ends_read(&ends, bytes);
    size_t length = ends.length;
    return (xmlref_string){keep_buffer(&ends), length};
}

/* Replaces what a case borrows by as much of it as grouping reads. */
static void keep_input(trial *t, test_case *test, case_status status)
{
    const assay_request whole = test->request;
    test->request = (assay_request){.id = whole.id};
    if (t->wary ||
        (status != STATUS_FAIL && (status != STATUS_PASS || t->passes_kept > MOST_PASSES_KEPT)))
        return;
    xmlref_buffer entities = BUFFER;
    for (size_t i = 0; i < whole.entity_count; i++) {
        assay_entity entity = {keep_format("%s", whole.entities[i].name),
                               keep_ends(whole.entities[i].bytes)};
        PUSH(&entities, entity);
    }
    test->request.document = keep_ends(whole.document);
    test->request.entities = whole.entity_count ? keep_buffer(&entities) : NULL;
    test->request.entity_count = whole.entity_count;
    test->request.chunks = whole.chunks ? keep_format("%s", whole.chunks) : NULL;
    t->passes_kept += status == STATUS_PASS ? case_size(test) : 0;
}

void trial_ask(trial *t, const assay_request *requests, const given_answer *given, size_t count)
{
    batch b = {t,
               requests,
               given,
               t->suite.count,
               BUFFER,
               allocate(count, sizeof(ruling)),
               allocate(count, sizeof(spool))};
    for (size_t i = 0; i < count; i++)
        add_case(&b, i);
    t->suite.cases = ITEMS(&t->cases, test_case);
    t->suite.count += count;
    t->run.records = ITEMS(&t->records, case_record);
    t->run.chosen = ITEMS(&t->chosen, bool);
    interview questions = {COUNT(&b.asked, size_t), prepare, receive, &b};
    if (!judge_ask(&t->judge, t->run.parser, &questions))
        t->run.stopped = "because the parser could not be started again";
    for (size_t i = b.first; i < t->suite.count; i++)
        keep_input(t, &ITEMS(&t->cases, test_case)[i], t->run.records[i].status);
    xmlref_buffer_free(&b.asked);
    for (size_t i = 0; i < count; i++)
        spool_empty(&b.overflows[i]);
    free(b.overflows);
    free(b.rulings);
}
