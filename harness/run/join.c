/* The second step of grouping. Kinds of failure are joined, the closest two first, for as long as
 * one bug is a likelier cause of the two than two bugs are. */
#include "run/grid.h"

#include <math.h>
#include <stdlib.h>

enum { TRAITS_COMPARED = 12, MOST_JOINED = 800 };

/* Any two kinds lie together if there are no others, so a few are taken to lie elsewhere. */
static const double IMAGINED_KINDS = 3;

/* Writes up to `most` of the columns that both groups share, and returns their number. */
static size_t share(const group *a, const group *b, uint32_t *out, size_t most)
{
    const uint32_t *x = ITEMS(&a->shared, uint32_t), *y = ITEMS(&b->shared, uint32_t);
    size_t count = 0, i = 0, k = 0;
    while (count < most && i < COUNT(&a->shared, uint32_t) && k < COUNT(&b->shared, uint32_t)) {
        uint32_t left = x[i], right = y[k];
        if (left == right)
            out[count++] = left;
        i += left <= right;
        k += right <= left;
    }
    return count;
}

static double kind_count(const grid *g)
{
    size_t count = COUNT(&g->groups, group);
    return (double)count;
}

/* The inputs that have the traits which two groups share. */
typedef struct region {
    double rarity;  /* the logarithm of how many inputs there are for each of these */
    double density; /* the share of them that fail */
    double kinds;   /* the share of all kinds of failure that lie among them */
} region;

static region region_of(const grid *g, const group *a, const group *b)
{
    uint32_t common[TRAITS_COMPARED];
    size_t count = share(a, b, common, TRAITS_COMPARED);
    size_t inputs = 0, passing = 0, failing = 0, kinds = 0;
    const word *passes = g->passes[a->sides | b->sides];
    for (size_t i = 0; i < g->words; i++) {
        word bits = g->passes[EITHER][i] | g->failures[i];
        for (size_t k = 0; bits && k < count; k++)
            bits &= g->columns[common[k]].bits[i];
        if (!bits)
            continue;
        inputs += count_bits(bits);
        passing += count_bits(bits & passes[i]);
        if (bits & g->failures[i]) {
            failing += count_bits(bits & g->failures[i]);
            kinds += count_bits(bits & g->leaders[i]);
        }
    }
    /* That the few inputs of a small run all fail says nothing of them. */
    return (region){log((double)g->count / (double)(inputs + !inputs)),
                    inputs == g->count ? 0 : (double)failing / (double)(failing + passing + 1),
                    (double)kinds / (kind_count(g) + IMAGINED_KINDS)};
}

static const specimen *sample_of(const grid *g, const group *kinds, size_t index)
{
    return &g->specimens[ITEMS(&kinds->samples, size_t)[index]];
}

static bool share_sign(const grid *g, const group *a, const group *b)
{
    unsigned signs[2] = {0, 0};
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < COUNT(&(side ? b : a)->samples, size_t); i++)
            signs[side] |= 1u << sample_of(g, side ? b : a, i)->sign;
    return signs[0] & signs[1];
}

static double weight_of(const specimen *failure)
{
    static const double weights[] = {
        [SIGN_SILENCE] = 0.7, [SIGN_OUTPUT] = 1.1, [SIGN_MESSAGE] = 0.5, [SIGN_BREAKDOWN] = 3};
    static const double unusual = 0.45;
    return weights[failure->sign] +
           (failure->sign == SIGN_MESSAGE ? unusual * failure->surprise : 0);
}

/* The weight of the most telling symptom that both groups have, or 0. */
static double weigh_symptoms(const grid *g, const group *a, const group *b)
{
    double most = 0;
    for (size_t i = 0; i < COUNT(&a->samples, size_t); i++)
        for (size_t k = 0; k < COUNT(&b->samples, size_t); k++)
            if (sample_of(g, a, i)->symptom == sample_of(g, b, k)->symptom)
                most = fmax(most, weight_of(sample_of(g, a, i)));
    return most;
}

static bool is_derived(const grid *g, const group *kinds)
{
    bool all = true;
    for (size_t i = 0; all && i < COUNT(&kinds->samples, size_t); i++)
        all = sample_of(g, kinds, i)->derived;
    return all;
}

/* What speaks for the smaller group being an effect of the larger one's cause. Traits describe a
 * large group only roughly, so it leaves scraps with its symptom, and the more so the more of the
 * suite it fails. And a parser cannot recover, or write a second time, what it cannot read. */
static double weigh_echo(const grid *g, const group *large, const group *small, bool alike,
                         bool derived)
{
    static const double lopsided = 0.14, widespread = 0.45, deriving = 0.8;
    size_t many = COUNT(&large->members, size_t), few = COUNT(&small->members, size_t);
    double reach = widespread * log(1 + 100 * (double)many / (double)g->count);
    return (alike && sample_of(g, small, 0)->sign != SIGN_SILENCE
                ? reach + lopsided * log((double)many / (double)few)
                : 0) +
           (derived ? reach + deriving : 0);
}

/* The logarithm of the odds that two groups have one cause. The weights were fitted to mutants of
 * expat and libxml2, alone and in pairs, and to the baselines of six parsers. Failures with unlike
 * outcomes are also kept apart, unless most of what fails is there. scripts/mutate --findings
 * measures the result. */
static double odds_of_one_cause(const grid *g, const group *first, const group *second)
{
    static const double start = -2.6, rare = 0.35, gathered = 0.85, dense = 3;
    static const double crowded = -0.3, stretched = -0.35, opposed = -0.9, apart = -2.8;
    const group *a = first->members.length < second->members.length ? second : first;
    const group *b = a == first ? second : first;
    region both = region_of(g, a, b);
    double symptoms = weigh_symptoms(g, a, b);
    bool derived = is_derived(g, b) && !is_derived(g, a) && a->sides & GOOD;
    return start + symptoms + weigh_echo(g, a, b, symptoms > 0, derived) +
           (rare + gathered * both.kinds) * both.rarity + dense * both.density +
           crowded * log(kind_count(g)) + stretched * (fmin(a->rarity, b->rarity) - both.rarity) +
           opposed * (a->sides != b->sides) +
           (share_sign(g, a, b) || derived ? 0 : apart * (1 - both.kinds) * (1 - both.kinds));
}

static void join(const grid *g, group *into, group *from)
{
    into->shared.length =
        sizeof(uint32_t) * share(into, from, ITEMS(&into->shared, uint32_t), SIZE_MAX);
    xmlref_buffer_append_string(&into->members, xmlref_buffer_string(&from->members));
    xmlref_buffer_append_string(&into->samples, xmlref_buffer_string(&from->samples));
    into->sides |= from->sides;
    into->rarity = region_of(g, into, into).rarity;
    group_free(from);
}

/* One change seldom brings more than a few bugs. So the more groups a regression has beyond those,
 * and the more of the suite it fails, the lower are the odds at which two are joined. */
static double least_odds(const grid *g, size_t groups)
{
    static const double few = 3, numerous = -1.5, widespread = -0.2;
    double failing = (double)count_common(g, g->failures, g->failures);
    return g->regression && (double)groups > few
               ? numerous * log((double)groups / 2) +
                     widespread * log(1 + 100 * failing / (double)g->count)
               : 0;
}

static void join_pairs(grid *g, group *groups, size_t count)
{
    double *odds = allocate(count * count, sizeof *odds);
    for (size_t b = 0; b < count; b++) {
        groups[b].rarity = region_of(g, &groups[b], &groups[b]).rarity;
        for (size_t a = 0; a < b; a++)
            odds[a * count + b] = odds_of_one_cause(g, &groups[a], &groups[b]);
    }
    for (size_t left = count; left > 1; left--) {
        size_t best = 1;
        for (size_t a = 0; a < count; a++)
            for (size_t b = a + 1; groups[a].members.length && b < count; b++)
                best = odds[a * count + b] > odds[best] ? a * count + b : best;
        if (odds[best] <= least_odds(g, left))
            break;
        size_t a = best / count, b = best % count;
        join(g, &groups[a], &groups[b]);
        for (size_t other = 0; other < count; other++) {
            odds[b * count + other] = odds[other * count + b] = -INFINITY;
            if (other != a && groups[other].members.length)
                odds[other < a ? other * count + a : a * count + other] =
                    odds_of_one_cause(g, &groups[a], &groups[other]);
        }
    }
    free(odds);
}

static bool is_common_in(const column *tallied, const group *kinds)
{
    static const double most = 0.6;
    size_t members = COUNT(&kinds->members, size_t);
    return tallied->tally && tallied->tally >= most * (double)members;
}

/* An uncommon trait that most of the groups have, against all chance, or NULL. If very few of the
 * inputs with it fail, it is only the area, such as the DTD, in which a parser has several bugs. */
static const column *find_thread(grid *g, const group *groups, size_t count)
{
    static const double most_groups = 0.75, uncommon = 0.3, fewest_groups = 4,
                        fewest_failing = 0.05;
    double left = 0, strongest = 6, *having = allocate(g->column_count, sizeof *having);
    for (const group *each = groups; each < groups + count; each++) {
        left += each->members.length > 0;
        grid_tally(g, &each->members);
        for (size_t i = 0; i < COUNT(&g->touched, uint32_t); i++) {
            uint32_t number = ITEMS(&g->touched, uint32_t)[i];
            having[number] += is_common_in(&g->columns[number], each);
        }
    }
    const column *thread = NULL;
    for (size_t i = 0; i < g->column_count; i++) {
        double seen = having[i] / left, chance = g->columns[i].total / (double)g->count;
        if (having[i] < fewest_groups || seen < most_groups || chance > uncommon)
            continue;
        double surprise = having[i] * log(seen / chance) +
                          (seen < 1 ? (left - having[i]) * log((1 - seen) / (1 - chance)) : 0);
        size_t failing = count_common(g, g->failures, g->columns[i].bits);
        if (surprise > strongest && (double)failing >= fewest_failing * g->columns[i].total) {
            strongest = surprise;
            thread = &g->columns[i];
        }
    }
    free(having);
    return thread;
}

/* A bug in reading one kind of character shows in every construct, where no two groups are close
 * but all have one thing in common. */
static void join_on_thread(grid *g, group *groups, size_t count)
{
    const column *thread = find_thread(g, groups, count);
    group *first[SIGN_COUNT] = {0};
    for (group *each = groups; thread && each < groups + count; each++) {
        grid_tally(g, &each->members);
        if (!is_common_in(thread, each))
            continue;
        group **into = &first[sample_of(g, each, 0)->sign];
        if (*into)
            join(g, *into, each);
        else
            *into = each;
    }
}

void join_kinds(grid *g)
{
    size_t count = COUNT(&g->groups, group);
    join_pairs(g, ITEMS(&g->groups, group), count < MOST_JOINED ? count : MOST_JOINED);
    join_on_thread(g, ITEMS(&g->groups, group), count);
}
