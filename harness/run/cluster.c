#include "run/grid.h"

enum { CANDIDATES = 96, INVOLVED_HANDICAP = 4 };

/* The shared trait that leaves the fewest of the scratch passes, if it leaves under half. A trait
 * that takes many words to say must do much better than a plain one. */
static const column *clearest_trait(const grid *g, const group *cause, const trait_reader *reader,
                                    size_t passing)
{
    const column *best = NULL;
    size_t failing = COUNT(&cause->members, size_t), fewest = failing + passing / 2;
    for (size_t i = 0; passing && i < COUNT(&cause->shared, uint32_t) && i < CANDIDATES; i++) {
        const column *c = &g->columns[ITEMS(&cause->shared, uint32_t)[i]];
        trait_clarity clarity = clarity_of(reader, c->which);
        if (clarity == TRAIT_OBSCURE)
            continue;
        size_t left = (failing + count_common(g, g->scratch, c->bits)) *
                      (clarity == TRAIT_INVOLVED ? INVOLVED_HANDICAP : 1);
        if (left < fewest) {
            fewest = left;
            best = c;
        }
    }
    return best;
}

static evidence find_evidence(grid *g, const group *cause, const trait_reader *reader)
{
    xmlref_buffer members = BUFFER, others = BUFFER;
    xmlref_buffer_append_string(&members, xmlref_buffer_string(&cause->members));
    start_passes(g, &members);
    evidence found = {.passing = count_common(g, g->scratch, g->scratch)};
    while (COUNT(&members, size_t) > 1 && found.trait_count < LENGTH(found.traits)) {
        const column *best = clearest_trait(g, cause, reader, found.passing);
        if (!best)
            break;
        keep_having(g, &members, best, &others);
        found.traits[found.trait_count++] = best->which;
        found.passing = count_common(g, g->scratch, g->scratch);
    }
    found.failing = COUNT(&members, size_t);
    xmlref_buffer_free(&members);
    xmlref_buffer_free(&others);
    return found;
}

void cluster(specimen *specimens, size_t count, bool regression, const trait_reader *reader,
             xmlref_buffer *causes)
{
    grid g = grid_new(specimens, count, trait_limit(reader));
    g.regression = regression;
    split_into_kinds(&g);
    join_kinds(&g);
    for (size_t i = 0; i < COUNT(&g.groups, group); i++) {
        const group *cause = &ITEMS(&g.groups, group)[i];
        for (size_t m = 0; m < COUNT(&cause->members, size_t); m++)
            specimens[ITEMS(&cause->members, size_t)[m]].cause = COUNT(causes, evidence);
        if (cause->members.length) {
            evidence found = find_evidence(&g, cause, reader);
            PUSH(causes, found);
        }
    }
    grid_free(&g);
}
