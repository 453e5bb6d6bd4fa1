/* The first step of grouping. The failures of a symptom are covered, one kind after another, by
 * the few traits that best tell them from the passes. */
#include "run/grid.h"

#include <math.h>
#include <stdlib.h>

enum { DEEPEST_KIND = 3, CANDIDATES = 48, MOST_KINDS = 400 };

/* Among thousands of traits, some give a smaller gain than this by chance. */
static const double LEAST_GAIN = 6;
static const double NEARLY_ALL = 0.85;

/* How much likelier the `kept` failures become, when they are among fewer passes. */
static double gain(double failures, double passes, double kept, double passes_kept)
{
    return kept * log(kept / (kept + passes_kept) * (failures + passes) / failures);
}

typedef struct candidate {
    double promise;
    const column *column;
} candidate;

static int compare_candidates(const void *first, const void *second)
{
    const candidate *a = first, *b = second;
    return a->promise != b->promise ? (a->promise < b->promise) - (a->promise > b->promise)
                                    : (a->column > b->column) - (a->column < b->column);
}

/* The trait that best tells the members from the scratch passes, or NULL if none does. Only those
 * that would do best if traits were independent are counted exactly. */
static const column *best_trait(grid *g, const xmlref_buffer *members)
{
    size_t member_count = COUNT(members, size_t);
    double failures = (double)member_count, most = LEAST_GAIN;
    double passes = (double)count_common(g, g->scratch, g->scratch);
    if (!passes)
        return NULL;
    bool good = g->specimens[*ITEMS(members, size_t)].good;
    const word *all = g->passes[good ? GOOD : BAD];
    double share = passes / (1 + (double)count_common(g, all, all));
    grid_tally(g, members);
    size_t count = COUNT(&g->touched, uint32_t);
    candidate *candidates = allocate(count, sizeof *candidates);
    for (size_t i = 0; i < count; i++) {
        const column *c = &g->columns[ITEMS(&g->touched, uint32_t)[i]];
        candidates[i] = (candidate){gain(failures, passes, c->tally, share * c->passes[good]), c};
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    const column *best = NULL;
    for (size_t i = 0; i < count && i < CANDIDATES; i++) {
        const column *c = candidates[i].column;
        double found =
            gain(failures, passes, c->tally, (double)count_common(g, g->scratch, c->bits));
        if (found > most) {
            most = found;
            best = c;
        }
    }
    free(candidates);
    return best;
}

static void add_kind(grid *g, xmlref_buffer members)
{
    group kind = {members, BUFFER, BUFFER, sides_of(g, &members), 0};
    size_t count = COUNT(&members, size_t);
    grid_tally(g, &members);
    for (uint32_t i = 0; i < g->column_count; i++)
        if (g->columns[i].tally >= NEARLY_ALL * (double)count)
            PUSH(&kind.shared, i);
    for (size_t m = 0; m < count; m++)
        g->specimens[ITEMS(&members, size_t)[m]].kind = COUNT(&g->groups, group);
    PUSH(&kind.samples, *ITEMS(&members, size_t));
    set_bit(g->leaders, ITEMS(&members, size_t)[count / 2]);
    PUSH(&g->groups, kind);
}

/* Takes one kind off the failures of a symptom, or with `all` makes one of the rest. */
static void take_kind(grid *g, xmlref_buffer *failures, bool all)
{
    xmlref_buffer members = *failures;
    *failures = BUFFER;
    start_passes(g, &members);
    const column *best;
    for (int depth = 0; !all && depth < DEEPEST_KIND && (best = best_trait(g, &members)); depth++)
        keep_having(g, &members, best, failures);
    add_kind(g, members);
}

/* The symptoms take turns, so that none is left unsplit because another has many kinds. */
void split_into_kinds(grid *g)
{
    size_t symptoms = 0;
    for (size_t i = 0; i < g->count; i++)
        symptoms = g->specimens[i].symptom > symptoms ? g->specimens[i].symptom : symptoms;
    xmlref_buffer *failures = allocate(symptoms, sizeof *failures);
    for (size_t i = 0; i < symptoms; i++)
        failures[i] = BUFFER;
    for (size_t i = 0; i < g->count; i++)
        if (g->specimens[i].symptom)
            PUSH(&failures[g->specimens[i].symptom - 1], i);
    for (bool more = true; more;) {
        more = false;
        for (size_t i = 0; i < symptoms; i++) {
            if (failures[i].length)
                take_kind(g, &failures[i], COUNT(&g->groups, group) >= MOST_KINDS);
            more |= failures[i].length > 0;
        }
    }
    free(failures);
}
