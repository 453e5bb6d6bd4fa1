/* The suite itself is the instrument. For each line that a profile could have, a sample of the
 * cases that it affects is run, and the line stays if the parser does better with it than without.
 */
#include "run/probe.h"

#include <stdlib.h>

#include "run/summary.h"
#include "support/failure.h"

/* Samples have this many good cases and as many bad ones. Scores are in tenths of a percent. */
enum { ADAPTER_SAMPLE = 60, COMMAND_SAMPLE = 8, FEW = 4, LARGEST_CASE = 2048 };
enum { CONVINCING = 700, PERFECT = 1000 };

typedef struct prober {
    run *run;
    parser_profile greeted;
    bool *chosen;
    size_t sample;
    int usual_score;          /* on the cases that need nothing */
    xmlref_buffer candidates; /* the numbers of the cases that samples are drawn from */
    case_plan *before;        /* each candidate's plan before the change that is being tried */
    unsigned facet;           /* being tried */
    assay_mode mode;          /* that samples are drawn from */
    const char *stopped;      /* why a sample ended early, after which none is run */
    assay_reader reader;
    xmlref_buffer with, without;
} prober;

typedef bool relevance_function(prober *p, const case_plan *before, const case_plan *now);

/* Small cases: the core tier, and from the rest a few with each distinct set of needs. */
static void choose_candidates(prober *p)
{
    const test_suite *suite = p->run->suite;
    xmlref_table counts = TABLE;
    for (size_t i = 0; i < suite->count; i++) {
        const test_case *test = &suite->cases[i];
        if (case_size(test) > LARGEST_CASE || test->request.chunks || test->apart)
            continue;
        if (test->core || ++*table_slot(&counts, xmlref_string_of(test->needs)) <= FEW)
            PUSH(&p->candidates, i);
    }
    xmlref_table_free(&counts);
}

static case_plan plan_of(const prober *p, size_t candidate)
{
    const run *r = p->run;
    return plan_case(r->suite, &r->profile, NULL,
                     &r->suite->cases[ITEMS(&p->candidates, size_t)[candidate]]);
}

static void remember_plans(prober *p)
{
    for (size_t i = 0; i < COUNT(&p->candidates, size_t); i++)
        p->before[i] = plan_of(p, i);
}

/* Chooses evenly among the relevant cases that apply. Returns false if there are none. */
static bool choose_sample(prober *p, relevance_function *is_relevant, size_t size)
{
    xmlref_buffer found[] = {BUFFER, BUFFER};
    memset(p->chosen, false, p->run->suite->count);
    for (size_t i = 0; i < COUNT(&p->candidates, size_t); i++) {
        case_plan plan = plan_of(p, i);
        if (plan.scope == PLAN_APPLIES && !plan.may_refuse && !plan.may_stop &&
            plan.mode == p->mode && plan.request->mode == p->mode &&
            is_relevant(p, &p->before[i], &plan))
            PUSH(&found[plan.result->verdict == ASSAY_ACCEPT], ITEMS(&p->candidates, size_t)[i]);
    }
    bool any = found[0].length || found[1].length;
    for (int good = 0; good < 2; good++) {
        size_t count = COUNT(&found[good], size_t);
        for (size_t k = 0; count && k < size; k++)
            p->chosen[ITEMS(&found[good], size_t)[k * count / size]] = true;
        xmlref_buffer_free(&found[good]);
    }
    return any;
}

static tally try_sample(prober *p)
{
    if (p->stopped)
        return (tally){0};
    run_cases(p->run);
    p->stopped = p->run->stopped;
    tally total = summarise(p->run).total;
    free(p->run->records);
    return total;
}

static bool is_any(prober *p, const case_plan *before, const case_plan *now)
{
    return (void)p, (void)before, (void)now, true;
}

static bool is_contested(prober *p, const case_plan *before, const case_plan *now)
{
    return (void)p, before->scope == PLAN_APPLIES && before->result != now->result;
}

static bool is_new(prober *p, const case_plan *before, const case_plan *now)
{
    return (void)p, (void)now, before->scope != PLAN_APPLIES;
}

static bool is_newly_claimed(prober *p, const case_plan *before, const case_plan *now)
{
    return (void)p, before->may_refuse && now->result->verdict == ASSAY_ACCEPT;
}

static bool shows_facet(prober *p, const case_plan *before, const case_plan *now)
{
    (void)before;
    xmlref_string trace = now->result->trace;
    return trace.data && !(p->facet & ~now->facets) &&
           assay_normalise(&p->reader, trace, now->facets | p->facet, XMLREF_TRACE, &p->with) &&
           assay_normalise(&p->reader, trace, now->facets & ~p->facet, XMLREF_TRACE, &p->without) &&
           !xmlref_string_equal(xmlref_buffer_string(&p->with), xmlref_buffer_string(&p->without));
}

/* Where a feature changes what is expected of the same cases, those cases vote. Otherwise the
 * parser must do nearly as well as it usually does on the cases that need the feature. A choice
 * that it was free not to make must never be the reason for a wrong output. */
static void decide(prober *p, bool *has)
{
    bool optional = p->run->suite->features[has - p->run->profile.has].class == FEATURE_CHOICE;
    *has = false;
    remember_plans(p);
    *has = true;
    if (choose_sample(p, is_contested, p->sample)) {
        size_t with = try_sample(p).statuses[STATUS_PASS];
        *has = false;
        size_t without = try_sample(p).statuses[STATUS_PASS];
        *has = with >= without;
        if (with != without)
            return;
    }
    tally total = choose_sample(p, is_new, p->sample) ? try_sample(p) : (tally){0};
    *has = score_of(&total) > p->usual_score * CONVINCING / PERFECT &&
           !(optional && total.outputs.right < total.outputs.of);
}

/* Either gives the parser every part of `dtd`, or finds those that it has. */
static void decide_parts(prober *p, bool all)
{
    const run *r = p->run;
    for (int round = 0; round < (all ? 1 : 2); round++) {
        for (const char *const *part = dtd_parts; *part; part++) {
            bool *has = profile_flag(&r->profile, r->suite, *part);
            if (has && round)
                decide(p, has);
            else if (has)
                *has = all;
        }
    }
}

/* What the adapter says it omits stays omitted, but the parts of `dtd` that it has are found. */
static void decide_mandatory(prober *p)
{
    const run *r = p->run;
    for (size_t i = 0; i < r->suite->feature_count; i++) {
        const char *name = r->suite->features[i].name;
        bool whole = strcmp(name, "dtd") == 0;
        if (r->suite->features[i].class != FEATURE_MANDATORY ||
            assay_find_name(dtd_parts, xmlref_string_of(name)) >= 0)
            continue;
        if (whole)
            decide_parts(p, true);
        if (p->greeted.has[i])
            decide(p, &r->profile.has[i]);
        if (whole && !r->profile.has[i])
            decide_parts(p, false);
    }
}

/* In the mode `valid`, only those that the other cases gave no reason to list. */
static void decide_choices(prober *p)
{
    const run *r = p->run;
    for (size_t i = 0; i < r->suite->feature_count; i++) {
        const suite_feature *feature = &r->suite->features[i];
        if (feature->class == FEATURE_CHOICE && !needs_adapter(feature) &&
            (p->mode == ASSAY_STRICT || !r->profile.has[i]))
            decide(p, &r->profile.has[i]);
    }
}

/* A facet is reported if most of the cases that show it, and pass without it, pass with it. A
 * parser without namespaces is asked for no URIs, so no case shows that it has any. */
static void decide_facet(prober *p, unsigned facet)
{
    unsigned *facets = &p->run->profile.facets;
    p->facet = facet;
    *facets |= facet;
    if (!choose_sample(p, shows_facet, p->sample)) {
        *facets &= ~(facet & ASSAY_NAMED_FACETS);
        return;
    }
    size_t with = try_sample(p).good.right;
    *facets &= ~facet;
    size_t without = try_sample(p).good.right;
    if (2 * with > without || (!without && !(facet & ASSAY_NAMED_FACETS)))
        *facets |= facet;
}

static void decide_facets(prober *p)
{
    parser_profile *profile = &p->run->profile;
    if (p->run->output != OUTPUT_TRACE || profile->hides_events)
        return;
    decide_facet(p, ASSAY_NAMESPACE_DECLARATIONS);
    if (!(profile->facets & ASSAY_NAMESPACE_DECLARATIONS))
        decide_facet(p, ASSAY_PREFIXES);
    /* Whatever drops prefixes applies namespaces, however few of their errors it reports. */
    bool *namespaces = profile_flag(profile, p->run->suite, "namespaces");
    if (namespaces && !(profile->facets & ASSAY_PREFIXES))
        *namespaces = true;
    for (unsigned facet = 1; facet & ASSAY_NAMED_FACETS; facet <<= 1)
        decide_facet(p, facet);
}

static void decide_encodings(prober *p)
{
    const run *r = p->run;
    for (size_t i = 0; i < r->suite->feature_count; i++) {
        if (r->suite->features[i].class != FEATURE_ENCODING)
            continue;
        remember_plans(p);
        r->profile.has[i] = true;
        tally total = choose_sample(p, is_newly_claimed, FEW) ? try_sample(p) : (tally){0};
        r->profile.has[i] = score_of(&total) == PERFECT;
    }
}

static void take_from_greeting(const prober *p)
{
    parser_profile *profile = &p->run->profile;
    profile->name = p->greeted.name;
    profile->version = p->greeted.version;
    profile->takes = p->greeted.takes;
    profile->writes = p->greeted.writes;
    profile->can_switch = p->greeted.can_switch;
    for (size_t i = 0; i < p->run->suite->feature_count; i++)
        if (needs_adapter(&p->run->suite->features[i]))
            profile->has[i] = p->greeted.has[i];
}

/* Some choices, and one facet, show only when the parser validates. */
static void decide_validation(prober *p)
{
    p->mode = ASSAY_VALID;
    decide_choices(p);
    if (p->run->output == OUTPUT_TRACE && !p->run->profile.hides_events)
        decide_facet(p, ASSAY_ELEMENT_SPACE);
}

bool probe_profile(run *r)
{
    parser_profile greeted = r->profile;
    r->profile = profile_unknown(r->suite);
    memset(r->profile.has, 0, r->suite->feature_count * sizeof *r->profile.has);
    prober p = {.run = r,
                .greeted = greeted,
                .chosen = allocate(r->suite->count, sizeof(bool)),
                .sample = r->parser->settings.adapter ? ADAPTER_SAMPLE : COMMAND_SAMPLE,
                .before = allocate(r->suite->count, sizeof(case_plan)),
                .candidates = BUFFER,
                .with = BUFFER,
                .without = BUFFER};
    r->chosen = p.chosen;
    choose_candidates(&p);
    choose_sample(&p, is_any, 2 * p.sample);
    tally usual = try_sample(&p);
    r->profile.hides_events = r->output == OUTPUT_TRACE && !usual.outputs.right;
    if (r->profile.hides_events)
        usual = try_sample(&p);
    p.usual_score = score_of(&usual);

    /* Twice, because one feature's cases may need another, and facets sharpen the choices. */
    for (int round = 0; round < 2; round++) {
        decide_mandatory(&p);
        r->profile.choices_known = true;
        decide_choices(&p);
        decide_facets(&p);
    }
    decide_encodings(&p);
    take_from_greeting(&p);
    decide_validation(&p);
    assay_reader_free(&p.reader);
    xmlref_buffer_free(&p.with);
    xmlref_buffer_free(&p.without);
    xmlref_buffer_free(&p.candidates);
    free(p.chosen);
    free(p.before);
    return !p.stopped || fail("the probe stopped %s", p.stopped);
}
