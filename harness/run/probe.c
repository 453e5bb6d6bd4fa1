/* The suite itself is the instrument. For each line that a profile could have, a sample of the
 * cases that it affects is run, and the line stays if the parser does better with it than without.
 */
#include "run/probe.h"

#include <stdlib.h>

#include "options.h"
#include "run/summary.h"

/* Samples have this many good cases and as many bad ones. Scores are in tenths of a percent. */
enum { ADAPTER_SAMPLE = 60, COMMAND_SAMPLE = 8, ENCODING_SAMPLE = 2, LARGEST_CASE = 2048 };
enum { CONVINCING = 700, PERFECT = 1000 };

typedef struct prober {
    run *run;
    bool *chosen;
    size_t sample;
    int usual_score;   /* on the cases that need nothing */
    case_plan *before; /* each case's plan before the change that is being tried */
    unsigned facet;    /* being tried */
    assay_reader reader;
    xmlref_buffer with, without;
} prober;

typedef bool relevance_function(prober *p, const case_plan *before, const case_plan *now);

static case_plan plan_of(const prober *p, size_t index)
{
    return plan_case(p->run->suite, &p->run->profile, NULL, &p->run->suite->cases[index]);
}

static void remember_plans(prober *p)
{
    for (size_t i = 0; i < p->run->suite->count; i++)
        p->before[i] = plan_of(p, i);
}

/* Chooses evenly among the small, relevant cases that apply. Returns false if there are none. */
static bool choose_sample(prober *p, relevance_function *is_relevant, size_t size)
{
    const test_suite *suite = p->run->suite;
    xmlref_buffer found[] = {BUFFER, BUFFER};
    for (size_t i = 0; i < suite->count; i++) {
        const test_case *test = &suite->cases[i];
        p->chosen[i] = false;
        if (case_size(test) > LARGEST_CASE || test->request.chunks)
            continue;
        case_plan plan = plan_of(p, i);
        if (plan.scope == PLAN_APPLIES && !plan.may_refuse && is_relevant(p, &p->before[i], &plan))
            PUSH(&found[plan.result->verdict == ASSAY_ACCEPT], i);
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
    run_cases(p->run);
    if (p->run->stopped)
        cli_die("the probe stopped %s", p->run->stopped);
    tally total = summarise(p->run).total;
    free(p->run->records);
    return total;
}

static bool is_any(prober *p, const case_plan *before, const case_plan *now)
{
    return (void)p, (void)before, (void)now, true;
}

static bool is_changed(prober *p, const case_plan *before, const case_plan *now)
{
    return (void)p, before->scope != PLAN_APPLIES || before->result != now->result ||
                        before->mode != now->mode;
}

static bool is_newly_claimed(prober *p, const case_plan *before, const case_plan *now)
{
    return (void)p, before->may_refuse && now->result->verdict == ASSAY_ACCEPT;
}

static bool shows_facet(prober *p, const case_plan *before, const case_plan *now)
{
    (void)before;
    xmlref_string trace = now->result->trace;
    return trace.data &&
           assay_normalise(&p->reader, trace, now->facets | p->facet, XMLREF_TRACE, &p->with) &&
           assay_normalise(&p->reader, trace, now->facets & ~p->facet, XMLREF_TRACE, &p->without) &&
           !xmlref_string_equal(xmlref_buffer_string(&p->with), xmlref_buffer_string(&p->without));
}

/* Sets a flag of the profile, and returns the score on the cases that this changes, or -1. */
static int score_with(prober *p, bool *flag, bool value)
{
    *flag = !value;
    remember_plans(p);
    *flag = value;
    if (!choose_sample(p, is_changed, p->sample))
        return -1;
    tally total = try_sample(p);
    return score_of(&total);
}

/* A lenient parser does badly everywhere, so the bar is set by its usual score. */
static void decide(prober *p, bool *flag)
{
    int with = score_with(p, flag, true), without = score_with(p, flag, false);
    *flag = with > (without >= 0 ? without : p->usual_score * CONVINCING / PERFECT);
}

static void decide_features(prober *p, feature_class class)
{
    const run *r = p->run;
    for (size_t i = 0; i < r->suite->feature_count; i++)
        if (r->suite->features[i].class == class &&
            (r->parser->settings.adapter || !needs_adapter(&r->suite->features[i])))
            decide(p, &r->profile.has[i]);
}

/* A facet is reported if most of the cases that show it, and pass without it, pass with it. */
static void decide_facet(prober *p, unsigned facet)
{
    unsigned *facets = &p->run->profile.facets;
    p->facet = facet;
    if (!choose_sample(p, shows_facet, p->sample))
        return;
    *facets &= ~facet;
    size_t without = try_sample(p).good.right;
    *facets |= facet;
    if (2 * try_sample(p).good.right <= without && (without || facet & ASSAY_NAMED_FACETS))
        *facets &= ~facet;
}

static void decide_facets(prober *p)
{
    parser_profile *profile = &p->run->profile;
    if (p->run->output != OUTPUT_TRACE || profile->hides_events)
        return;
    decide_facet(p, ASSAY_NAMESPACE_DECLARATIONS);
    if (!(profile->facets & ASSAY_NAMESPACE_DECLARATIONS))
        decide_facet(p, ASSAY_PREFIXES);
    for (unsigned facet = 1; facet & ASSAY_NAMED_FACETS; facet <<= 1)
        decide_facet(p, facet);
}

static void decide_switches_and_encodings(prober *p)
{
    const run *r = p->run;
    for (size_t i = 0; i < r->suite->feature_count; i++) {
        bool *has = &r->profile.has[i], *can_switch = &r->profile.can_switch[i];
        if (r->suite->features[i].class == FEATURE_ENCODING) {
            remember_plans(p);
            *has = true;
            *has = choose_sample(p, is_newly_claimed, ENCODING_SAMPLE) && try_sample(p).good.right;
        } else if (r->suite->features[i].class == FEATURE_CHOICE && *has &&
                   r->parser->settings.adapter) {
            int score = score_with(p, can_switch, true);
            *can_switch = score > p->usual_score * CONVINCING / PERFECT;
        }
    }
}

void probe_profile(run *r)
{
    parser_profile known = r->profile;
    r->profile = profile_unknown(r->suite);
    memset(r->profile.has, 0, r->suite->feature_count * sizeof *r->profile.has);
    prober p = {.run = r,
                .chosen = allocate(r->suite->count, sizeof(bool)),
                .sample = r->parser->settings.adapter ? ADAPTER_SAMPLE : COMMAND_SAMPLE,
                .before = allocate(r->suite->count, sizeof(case_plan)),
                .with = BUFFER,
                .without = BUFFER};
    r->chosen = p.chosen;
    choose_sample(&p, is_any, 2 * p.sample);
    tally usual = try_sample(&p);
    r->profile.hides_events = r->output == OUTPUT_TRACE && !usual.outputs.right;
    if (r->profile.hides_events)
        usual = try_sample(&p);
    p.usual_score = score_of(&usual);

    /* Twice, because one feature's cases may need another, and facets sharpen the choices. */
    for (int round = 0; round < 2; round++) {
        decide_features(&p, FEATURE_MANDATORY);
        r->profile.choices_known = true;
        decide_features(&p, FEATURE_CHOICE);
        decide_facets(&p);
    }
    decide_switches_and_encodings(&p);
    r->profile.name = known.name;
    r->profile.version = known.version;
    r->profile.takes_chunks = known.takes_chunks;
    assay_reader_free(&p.reader);
    xmlref_buffer_free(&p.with);
    xmlref_buffer_free(&p.without);
    free(p.chosen);
    free(p.before);
}
