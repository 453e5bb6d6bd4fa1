/* No excuse may hide a fault of the reference. For each case of the suite that expat and libxml2
 * both reject, this switches off the rule by which the reference rejects it, and requires the
 * differential comparison to fail. It prints a line for each rule. */
#include <stdio.h>
#include <stdlib.h>

#include "compare/reference.h"
#include "fuzz/sample.h"
#include "peers.h"
#include "run/judge.h"
#include "run/plan.h"
#include "support/failure.h"

enum { LARGEST_CASE = 512 };

/* The linker's --wrap puts these between the comparison and the reference. With a rule disabled the
 * parser is liberal, and the first repair for any other rule is made to look like its error. */
xmlref_parser *lenient_new(const xmlref_options *options) __asm__("__wrap_xmlref_parser_new");
const xmlref_event *lenient_next(xmlref_parser *parser) __asm__("__wrap_xmlref_next");
const xmlref_problem *lenient_error(const xmlref_parser *parser) __asm__("__wrap_xmlref_error");
xmlref_parser *real_new(const xmlref_options *options) __asm__("__real_xmlref_parser_new");
const xmlref_event *real_next(xmlref_parser *parser) __asm__("__real_xmlref_next");
const xmlref_problem *real_error(const xmlref_parser *parser) __asm__("__real_xmlref_error");

static xmlref_rule disabled = XMLREF_RULE_COUNT;
static xmlref_options asked;
static xmlref_problem other_fault;

static void note_repair(void *user, const xmlref_problem *problem)
{
    xmlref_rule_kind kind = xmlref_rule_describe(problem->rule)->kind;
    if (problem->rule == disabled || other_fault.message)
        return;
    if (kind != XMLREF_KIND_ERROR && kind != XMLREF_KIND_VALIDITY)
        other_fault = (xmlref_problem){.rule = problem->rule, .message = "another fault"};
    else if (asked.report)
        asked.report(user, problem);
}

xmlref_parser *lenient_new(const xmlref_options *options)
{
    xmlref_options changed = asked = *options;
    other_fault.message = NULL;
    changed.liberal = true;
    changed.report = note_repair;
    return real_new(disabled == XMLREF_RULE_COUNT ? options : &changed);
}

const xmlref_event *lenient_next(xmlref_parser *parser)
{
    static const xmlref_event error = {.type = XMLREF_ERROR};
    const xmlref_event *event = real_next(parser);
    return other_fault.message ? &error : event;
}

const xmlref_problem *lenient_error(const xmlref_parser *parser)
{
    return other_fault.message ? &other_fault : real_error(parser);
}

/* What is right for one peer, and whether it is held to that. */
typedef struct peer {
    const assay_driver *driver;
    parser_profile profile;
} peer;

static ruling rule_for(test_suite *suite, const peer *p, const assay_request *request, bool *judged)
{
    ruling due = reference_rule(&(asked_input){suite, &p->profile, false, request, true});
    test_case test = {.request = *request,
                      .needs = due.needs,
                      .results = &(case_result){.verdict = due.verdict},
                      .result_count = 1};
    *judged |= plan_case(suite, &p->profile, NULL, &test).scope == PLAN_APPLIES;
    return due;
}

/* As in a run, a rejection counts only if the case applies and its twin is accepted. */
static bool enforces(test_suite *suite, const peer *p, const test_case *test)
{
    static assay_answer answer;
    case_plan plan = plan_case(suite, &p->profile, NULL, test);
    if (plan.scope != PLAN_APPLIES || plan.result->verdict == ASSAY_ACCEPT)
        return false;
    assay_parse(p->driver, &test->twin->request, &answer);
    if (answer.outcome != ASSAY_ACCEPT)
        return false;
    assay_parse(p->driver, &test->request, &answer);
    return answer.outcome == ASSAY_NOT_WELL_FORMED || answer.outcome == ASSAY_NAMESPACE_ERROR;
}

typedef struct tally {
    size_t caught, not_judged, excused;
} tally;

static void try_case(test_suite *suite, const peer *peers, const test_case *test, tally *tallies,
                     size_t most)
{
    const assay_request *request = &test->request;
    bool judged = false;
    disabled = XMLREF_RULE_COUNT;
    ruling due = rule_for(suite, peers, request, &judged);
    if (!is_rejection(due.verdict) || tallies[xmlref_rule_find(due.rule)].caught >= most ||
        !enforces(suite, &peers[0], test) || !enforces(suite, &peers[1], test))
        return;
    tally *counts = &tallies[disabled = xmlref_rule_find(due.rule)];
    judged = false;
    if (rule_for(suite, &peers[0], request, &judged).verdict ||
        rule_for(suite, &peers[1], request, &judged).verdict)
        return;
    if (!judged) {
        counts->not_judged++;
    } else if (compare_request(request)) {
        counts->caught++;
    } else {
        counts->excused++;
        printf("excused: %s\n", request->id);
    }
}

/* Reducing every case takes minutes. So the first argument is the number of caught cases after
 * which a rule's others are left out, and the second is a pattern for the ids to try. */
int main(int count, char **arguments)
{
    static tally tallies[XMLREF_RULE_COUNT];
    size_t most = count > 1 ? strtoul(arguments[1], NULL, 10) : SIZE_MAX;
    test_suite *suite = suite_read(NULL, false, NULL);
    peer peers[] = {{.driver = &assay_expat}, {.driver = &assay_libxml2}};
    for (size_t i = 0; i < LENGTH(peers); i++)
        if (!suite || !profile_read(&peers[i].profile, suite, "a profile",
                                    xmlref_string_of(peers[i].driver->profile)))
            give_up(failure_message());
    enter_parser(PEER(expat));
    enter_parser(PEER(libxml2));
    size_t mark = kept_mark();
    for (const test_case *test = suite->cases; test < suite->cases + suite->count; test++) {
        const assay_request *request = &test->request;
        if (id_matches(count > 2 ? arguments[2] : "*", request->id) && test->twin &&
            !test->recipe && !request->write && !request->units && !request->chunks &&
            case_size(test) <= LARGEST_CASE && sample_can_hold(request))
            try_case(suite, peers, test, tallies, most);
        free_kept_since(mark);
    }
    tally all = {0};
    size_t rules = 0, missed = 0;
    for (size_t rule = 0; rule < XMLREF_RULE_COUNT; rule++) {
        tally each = tallies[rule];
        if (!each.caught && !each.not_judged && !each.excused)
            continue;
        printf("%-36s %5zu caught, %4zu not judged, %zu excused\n", xmlref_rule_describe(rule)->id,
               each.caught, each.not_judged, each.excused);
        all = (tally){all.caught + each.caught, all.not_judged + each.not_judged,
                      all.excused + each.excused};
        rules++;
        missed += !each.caught;
    }
    printf("%zu of %zu rules: %zu cases caught, %zu not judged, %zu excused\n", rules - missed,
           rules, all.caught, all.not_judged, all.excused);
    return !all.caught || all.excused;
}
