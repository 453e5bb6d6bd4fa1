#include "run/plan.h"

#include "support/transcode.h"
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
    if (!feature || feature->class == FEATURE_ENCODING || feature->class == FEATURE_CAPACITY)
        return feature != NULL;
    if (strcmp(feature->name, ELEMENT_SPACE) == 0)
        return p->profile->facets & ASSAY_ELEMENT_SPACE;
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

/* What a writer writes is read by the reference, whose iconv may lack the encoding. */
static bool can_judge(const planner *p, const suite_feature *feature)
{
    const char *colon = p->test->request.write ? strchr(feature->name, ':') : NULL;
    const encoding *written = colon ? xmlref_find_encoding(xmlref_string_of(colon + 1)) : NULL;
    return !written || !xmlref_is_refused(written);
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
        if (!can_judge(p, feature))
            plan->scope = PLAN_NOT_APPLICABLE;
        return;
    }
    plan->may_stop |= feature->class == FEATURE_CAPACITY;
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

static bool takes_frames(const parser_profile *profile, const assay_request *request)
{
    unsigned taken = (request->chunks ? TAKES_CHUNKS : 0u) | (request->units ? TAKES_UNITS : 0u) |
                     (request->unset ? TAKES_UNSET : 0u) |
                     (request->before.data ? TAKES_REUSE : 0u) |
                     (request->after_error ? TAKES_AFTER_ERROR : 0u);
    unsigned written = request->build ? WRITES_VALUES : request->write ? WRITES_DOCUMENTS : 0u;
    if (request->write && strcmp(request->write, "default") != 0)
        written |= WRITES_ENCODINGS;
    if (request->build && strcmp(request->build, "namespaces") == 0)
        written |= WRITES_NAMESPACES;
    return !(taken & ~profile->takes) && !(written & ~profile->writes);
}

/* A library is asked to build only the kinds of node that it has. */
static bool has_nodes(const parser_profile *profile, const assay_request *request)
{
    static const struct {
        const char *line;
        unsigned facet;
    } kinds[] = {
        {"comment \"", ASSAY_COMMENTS}, {"pi \"", ASSAY_PIS}, {"doctype \"", ASSAY_DOCTYPE}};
    unsigned facets =
        profile->facets | (profile->writes & WRITES_DECLARATIONS ? ASSAY_DOCTYPE : 0u);
    const char *trace = request->document.data, *end = trace + request->document.length;
    for (const char *line = trace, *next; request->build && line < end; line = next + 1) {
        next = memchr(line, '\n', (size_t)(end - line));
        for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
            if (!(facets & kinds[i].facet) &&
                strncmp(line, kinds[i].line, strlen(kinds[i].line)) == 0)
                return false;
        if (!next)
            break;
    }
    return true;
}

/* A parser that is told of no declarations may not know which entities it skips. */
static unsigned without_handlers(unsigned facets, const char *unset)
{
    static const struct {
        const char *word;
        unsigned set, cleared;
    } handlers[] = {{"text", ASSAY_NO_TEXT, ASSAY_ELEMENT_SPACE},
                    {"start", ASSAY_NO_STARTS, 0},
                    {"end", ASSAY_NO_ENDS, 0},
                    {"comments", 0, ASSAY_COMMENTS | ASSAY_DTD_COMMENTS},
                    {"pis", 0, ASSAY_PIS | ASSAY_DTD_PIS},
                    {"cdata", 0, ASSAY_CDATA},
                    {"declarations", 0,
                     ASSAY_XML_DECL | ASSAY_DOCTYPE | ASSAY_ELEMENT_DECLS | ASSAY_ATTRIBUTE_DECLS |
                         ASSAY_ENTITY_DECLS | ASSAY_NOTATION_DECLS | ASSAY_SKIPPED |
                         ASSAY_SKIPPED_PARAMETER}};
    for (size_t i = 0; unset && i < sizeof handlers / sizeof *handlers; i++)
        if (assay_has_word(unset, handlers[i].word))
            facets = (facets | handlers[i].set) & ~handlers[i].cleared;
    return facets;
}

case_plan plan_case(test_suite *suite, const parser_profile *profile, const char *without,
                    const test_case *test)
{
    planner p = {suite,
                 profile,
                 test,
                 {.request = &test->request,
                  .off = without,
                  .facets = without_handlers(profile->facets, test->request.unset),
                  .writes = profile->writes,
                  .about = test->about}};
    xmlref_string name;
    bool wanted;
    for (const char *needs = test->needs; next_condition(&needs, &name, &wanted);)
        meet_need(&p, suite_find_feature(suite, name), wanted);

    assay_mode mode = test->request.mode;
    if (mode != ASSAY_STRICT && holds(&p, find(&p, mode_choices[mode])))
        p.plan.mode = mode;
    if (!holds(&p, find(&p, "namespaces")) && profile->choices_known)
        p.plan.facets &= ~(unsigned)ASSAY_EXPANDED_NAMES;
    if (p.plan.facets & ASSAY_ELEMENT_SPACE && !assay_has_word(test->needs, ELEMENT_SPACE))
        p.plan.facets &= ~(unsigned)ASSAY_ELEMENT_SPACE;
    p.plan.result = choose_result(&p);
    /* Only a case about validity also has a meaning for a parser that lacks its mode. */
    if (!p.plan.result || (mode > ASSAY_VALID && p.plan.mode != mode) ||
        !takes_frames(profile, &test->request) || !has_nodes(profile, &test->request))
        p.plan.scope = PLAN_NOT_APPLICABLE;
    return p.plan;
}
