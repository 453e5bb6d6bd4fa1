#include "run/plan.h"

#include "trace/trace.h"

/* A choice that is a mode holds only for the cases in that mode. */
static const char *const mode_choices[] = {
    [ASSAY_VALID] = "validating", [ASSAY_LIBERAL] = "recovery", [ASSAY_HTML] = "html"};

typedef struct planner {
    test_suite *suite;
    const parser_profile *profile;
    const test_case *test;
    case_plan plan;
} planner;

static assay_mode mode_of(const suite_feature *feature)
{
    for (assay_mode mode = ASSAY_VALID; mode <= ASSAY_HTML; mode++)
        if (strcmp(feature->name, mode_choices[mode]) == 0)
            return mode;
    return ASSAY_STRICT;
}

bool needs_adapter(const suite_feature *feature)
{
    return mode_of(feature) != ASSAY_STRICT || strcmp(feature->name, "content-type") == 0;
}

static bool holds(const planner *p, const suite_feature *feature)
{
    if (!feature || feature->class == FEATURE_ENCODING)
        return feature != NULL;
    if (!p->profile->has[feature - p->suite->features] ||
        assay_has_word(p->plan.off, feature->name))
        return false;
    assay_mode mode = mode_of(feature);
    return mode == ASSAY_STRICT || mode == p->test->request.mode;
}

static const suite_feature *find(const planner *p, const char *name)
{
    return suite_find_feature(p->suite, xmlref_string_of(name));
}

static void meet_need(planner *p, const suite_feature *feature, bool wanted)
{
    case_plan *plan = &p->plan;
    if (!feature || (feature->class == FEATURE_CHOICE && !p->profile->choices_known)) {
        plan->scope = PLAN_NOT_APPLICABLE;
        return;
    }
    size_t index = (size_t)(feature - p->suite->features);
    if (feature->class == FEATURE_ENCODING) {
        plan->needs_encoding = true;
        plan->may_refuse |= !p->profile->has[index];
        return;
    }
    if (holds(p, feature) == wanted)
        return;
    if (!wanted && p->profile->can_switch[index])
        plan->off = plan->off ? keep_format("%s %s", plan->off, feature->name) : feature->name;
    else if (feature->class == FEATURE_CHOICE || !wanted)
        plan->scope = PLAN_NOT_APPLICABLE;
    else if (plan->scope == PLAN_APPLIES)
        plan->scope = PLAN_OUT_OF_SCOPE;
}

static const case_result *choose_result(const planner *p)
{
    const test_case *test = p->test;
    for (const case_result *result = test->results; result < test->results + test->result_count;
         result++) {
        bool met = true, wanted;
        xmlref_string name;
        if (result->when && !p->profile->choices_known)
            return NULL;
        for (const char *when = result->when; met && next_condition(&when, &name, &wanted);)
            met = holds(p, suite_find_feature(p->suite, name)) == wanted;
        if (met)
            return result;
    }
    return NULL;
}

case_plan plan_case(test_suite *suite, const parser_profile *profile, const char *without,
                    const test_case *test)
{
    planner p = {suite, profile, test, {.off = without, .facets = profile->facets}};
    xmlref_string name;
    bool wanted;
    for (const char *needs = test->needs; next_condition(&needs, &name, &wanted);)
        meet_need(&p, suite_find_feature(suite, name), wanted);

    assay_mode mode = test->request.mode;
    if (mode != ASSAY_STRICT && holds(&p, find(&p, mode_choices[mode])))
        p.plan.mode = mode;
    if (!holds(&p, find(&p, "namespaces")) && profile->choices_known)
        p.plan.facets &= ~(unsigned)ASSAY_EXPANDED_NAMES;
    p.plan.result = choose_result(&p);
    /* Only a case about validity also has a meaning for a parser that lacks its mode. */
    if (!p.plan.result || (mode > ASSAY_VALID && p.plan.mode != mode) ||
        (test->request.chunks && !profile->takes_chunks))
        p.plan.scope = PLAN_NOT_APPLICABLE;
    return p.plan;
}
