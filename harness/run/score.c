#include "run/score.h"

#include <stdlib.h>

#include "run/groups.h"

/* Elements, attributes, text and processing instructions. XML lets a processor drop the rest. */
static const unsigned DEMANDED_FACETS = ASSAY_USUAL_FACETS | ASSAY_PIS;

static bool names_only_mandatory(test_suite *suite, const char *list, bool may_be_absent)
{
    xmlref_string name;
    for (bool wanted; next_condition(&list, &name, &wanted);) {
        const suite_feature *feature = suite_find_feature(suite, name);
        if (!feature || feature->class != FEATURE_MANDATORY || !(wanted || may_be_absent))
            return false;
    }
    return true;
}

/* A plain parse whose result depends on no choice. */
static bool is_same_for_all(test_suite *suite, const test_case *test)
{
    const assay_request *request = &test->request;
    if (test->recipe || request->mode != ASSAY_STRICT || request->content_type || request->chunks ||
        request->units || request->unset || request->before.data || request->after_error ||
        request->write || !names_only_mandatory(suite, test->needs, false))
        return false;
    for (size_t i = 0; i < test->result_count; i++)
        if (!names_only_mandatory(suite, test->results[i].when, true))
            return false;
    return true;
}

static bool is_demanded(test_suite *suite, const test_case *test)
{
    return is_same_for_all(suite, test) && (!test->twin || is_same_for_all(suite, test->twin));
}

/* A result that is for a parser which omits something is not what XML demands. */
static bool rests_on_omission(const run *r, const test_case *test)
{
    for (size_t i = 0; i < test->result_count; i++) {
        const char *when = test->results[i].when;
        xmlref_string name;
        for (bool wanted; next_condition(&when, &name, &wanted);)
            if (!r->profile.has[suite_find_feature(r->suite, name) - r->suite->features])
                return true;
    }
    return false;
}

static bool has_hidden_data(case_judge *judge, const case_plan *plan)
{
    xmlref_string trace = plan->result->trace;
    return trace.data &&
           assay_normalise(&judge->reader, trace, DEMANDED_FACETS, XMLREF_TRACE,
                           &judge->expected) &&
           assay_normalise(&judge->reader, trace, DEMANDED_FACETS & plan->facets, XMLREF_TRACE,
                           &judge->actual) &&
           !xmlref_string_equal(xmlref_buffer_string(&judge->expected),
                                xmlref_buffer_string(&judge->actual));
}

/* The output is judged again on a fixed set of facets. Otherwise a profile could gain by leaving
 * out one that the parser gets wrong. */
bool is_read_right(case_judge *judge, const run *r, size_t index, reply answer)
{
    const case_record *record = &r->records[index];
    case_plan plan = record->plan;
    if (plan.result->verdict != ASSAY_ACCEPT)
        return false;
    if (!judge_compares(judge, &plan))
        return !plan.result->trace.data && !plan.result->output.data;
    bool hides = DEMANDED_FACETS & ~plan.facets;
    if (judge->output != OUTPUT_TRACE || (record->judged.right && !hides))
        return record->judged.right;
    if (!is_demanded(r->suite, &r->suite->cases[index]) || (hides && has_hidden_data(judge, &plan)))
        return false;
    plan.facets = DEMANDED_FACETS;
    return judge_reply(judge, &plan, answer).right;
}

typedef struct rule_tally {
    size_t good, accepted, read_right, bad, rejected;
} rule_tally;

static void count(rule_tally *rule, bool good, bool verdict, bool output)
{
    *(good ? &rule->good : &rule->bad) += 1;
    *(good ? &rule->accepted : &rule->rejected) += verdict;
    rule->read_right += good && verdict && output;
}

/* Accepting earns nothing where there is nothing to reject. */
static double share_met(const rule_tally *rule)
{
    double read = rule->good ? (double)rule->read_right / (double)rule->good : 1;
    if (!rule->bad)
        return read;
    double good = rule->good ? (read + (double)rule->accepted / (double)rule->good) / 2 : 1;
    double bad = (double)rule->rejected / (double)rule->bad;
    return good < bad ? good : bad;
}

static int mean_of(const rule_tally *rules, size_t *count)
{
    double sum = 0;
    *count = 0;
    for (size_t i = 0; i <= XMLREF_RULE_COUNT; i++) {
        if (rules[i].good || rules[i].bad) {
            sum += share_met(&rules[i]);
            ++*count;
        }
    }
    return *count ? (int)(1000 * sum / (double)*count) : -1;
}

/* Constraints of validity and of namespaces bind only some processors. That the others must let
 * them pass counts as one rule. */
static size_t rule_of(const test_case *test, bool of_every_processor)
{
    const xmlref_rule_info *rule = case_rule(test, NULL);
    if (!rule || (of_every_processor &&
                  (strcmp(rule->specification, "XML 1.0") != 0 ||
                   (rule->kind != XMLREF_KIND_FATAL && rule->kind != XMLREF_KIND_OUTPUT))))
        return XMLREF_RULE_COUNT;
    return (size_t)(rule - xmlref_rule_describe(0));
}

/* Of a parser that omits nothing. */
static bool is_good_for_all(const test_case *test)
{
    const case_result *result = test->results;
    while (result + 1 < test->results + test->result_count && result->when &&
           strchr(result->when, '!'))
        result++;
    return result->verdict == ASSAY_ACCEPT;
}

run_scores score_run(const run *r)
{
    if (r->own_inputs)
        return (run_scores){.conformance = -1, .within_scope = -1};
    rule_tally *demanded = allocate(XMLREF_RULE_COUNT + 1, sizeof *demanded);
    rule_tally *claimed = allocate(XMLREF_RULE_COUNT + 1, sizeof *claimed);
    run_scores scores = {0};
    for (size_t i = 0; i < r->suite->count; i++) {
        const test_case *test = &r->suite->cases[i];
        const case_record *record = &r->records[i];
        bool passed = record->status == STATUS_PASS, covered = is_demanded(r->suite, test);
        scores.partial |= covered && !r->chosen[i];
        if (!r->chosen[i])
            continue;
        if (covered) {
            bool good = is_good_for_all(test);
            count(&demanded[rule_of(test, true)], good,
                  (good ? record->accepted : passed) && !rests_on_omission(r, test),
                  record->read_right);
        }
        if (record->status <= STATUS_KNOWN && is_governed(area_of(group_of(r, i)))) {
            bool good = record->plan.result->verdict == ASSAY_ACCEPT;
            count(&claimed[rule_of(test, false)], good, good ? record->accepted : passed, passed);
        }
    }
    scores.within_scope = mean_of(claimed, &scores.rules);
    scores.conformance = mean_of(demanded, &scores.rules);
    free(demanded);
    free(claimed);
    return scores;
}

static void add_phrase(xmlref_buffer *phrases, const char *phrase)
{
    PUSH(phrases, phrase);
}

void list_omissions(const run *r, xmlref_buffer *phrases)
{
    for (size_t i = 0; i < r->suite->feature_count; i++) {
        const suite_feature *feature = &r->suite->features[i];
        if (feature->class == FEATURE_MANDATORY && !r->profile.has[i])
            add_phrase(phrases,
                       keep_format("%s: a conforming parser %s", feature->name, feature->about));
    }
    if (r->profile.hides_events || (r->output != OUTPUT_TRACE && r->output != OUTPUT_CANONICAL)) {
        add_phrase(phrases, "events: only verdicts are judged, and no data that the parser reads");
        return;
    }
    unsigned hidden = r->output == OUTPUT_TRACE ? ~r->profile.facets : 0;
    if (hidden & ASSAY_PIS)
        add_phrase(phrases, "pis: a conforming parser passes on processing instructions");
    if (hidden & ASSAY_PREFIXES)
        add_phrase(phrases, "prefixes: a conforming parser passes on names as they are written");
    if (hidden & ASSAY_NAMESPACE_DECLARATIONS)
        add_phrase(phrases,
                   "namespace-declarations: a conforming parser passes on every attribute");
}
