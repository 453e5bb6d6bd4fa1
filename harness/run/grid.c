#include "run/grid.h"

#include <stdlib.h>

size_t count_common(const grid *g, const word *a, const word *b)
{
    size_t count = 0;
    for (size_t i = 0; i < g->words; i++)
        if (a[i] & b[i])
            count += count_bits(a[i] & b[i]);
    return count;
}

static int compare_columns(const void *first, const void *second)
{
    const column *a = first, *b = second;
    return a->total != b->total ? compare_sizes(a->total, b->total)
                                : compare_sizes(a->which, b->which);
}

static void choose_columns(grid *g, size_t limit)
{
    uint32_t *totals = allocate(limit, sizeof *totals), *failures = g->column_of;
    for (const specimen *s = g->specimens; s < g->specimens + g->count; s++) {
        for (size_t i = 0; i < s->trait_count; i++) {
            totals[s->traits[i]]++;
            if (s->symptom)
                g->column_count += ++failures[s->traits[i]] == 2;
        }
    }
    g->columns = allocate(g->column_count, sizeof *g->columns);
    for (size_t which = 0, count = 0; which < limit; failures[which++] = 0)
        if (failures[which] >= 2)
            g->columns[count++] = (column){.which = (trait)which, .total = totals[which]};
    qsort(g->columns, g->column_count, sizeof *g->columns, compare_columns);
    free(totals);
}

static void fill_columns(grid *g)
{
    g->bits = allocate((g->column_count + EITHER + 3) * g->words, sizeof(word));
    g->scratch = g->bits + g->column_count * g->words;
    for (size_t sides = BAD; sides <= EITHER; sides++)
        g->passes[sides] = g->scratch + sides * g->words;
    g->failures = g->passes[EITHER] + g->words;
    g->leaders = g->failures + g->words;
    for (size_t i = 0; i < g->column_count; i++) {
        g->column_of[g->columns[i].which] = (uint32_t)i + 1;
        g->columns[i].bits = g->bits + i * g->words;
    }
    for (size_t index = 0; index < g->count; index++) {
        const specimen *s = &g->specimens[index];
        set_bit(s->symptom ? g->failures : g->passes[EITHER], index);
        if (!s->symptom)
            set_bit(g->passes[s->good ? GOOD : BAD], index);
        for (size_t i = 0; i < s->trait_count; i++) {
            size_t number = g->column_of[s->traits[i]];
            if (number--) {
                set_bit(g->bits + number * g->words, index);
                g->columns[number].passes[s->good] += !s->symptom;
            }
        }
    }
}

grid grid_new(specimen *specimens, size_t count, size_t trait_limit)
{
    grid g = {.specimens = specimens,
              .count = count,
              .words = count / WORD_BITS + 1,
              .column_of = allocate(trait_limit, sizeof(uint32_t)),
              .touched = BUFFER,
              .groups = BUFFER};
    choose_columns(&g, trait_limit);
    fill_columns(&g);
    return g;
}

void group_free(group *gone)
{
    xmlref_buffer_free(&gone->members);
    xmlref_buffer_free(&gone->shared);
    xmlref_buffer_free(&gone->samples);
}

void grid_free(grid *g)
{
    for (size_t i = 0; i < COUNT(&g->groups, group); i++)
        group_free(&ITEMS(&g->groups, group)[i]);
    free(g->column_of);
    free(g->columns);
    free(g->bits);
    xmlref_buffer_free(&g->touched);
    xmlref_buffer_free(&g->groups);
}

void grid_tally(grid *g, const xmlref_buffer *members)
{
    for (size_t i = 0; i < COUNT(&g->touched, uint32_t); i++)
        g->columns[ITEMS(&g->touched, uint32_t)[i]].tally = 0;
    g->touched.length = 0;
    for (size_t m = 0; m < COUNT(members, size_t); m++) {
        const specimen *s = &g->specimens[ITEMS(members, size_t)[m]];
        for (size_t i = 0; i < s->trait_count; i++) {
            uint32_t number = g->column_of[s->traits[i]];
            if (number-- && !g->columns[number].tally++)
                PUSH(&g->touched, number);
        }
    }
}

unsigned sides_of(const grid *g, const xmlref_buffer *members)
{
    unsigned sides = 0;
    for (size_t m = 0; m < COUNT(members, size_t); m++)
        sides |= g->specimens[ITEMS(members, size_t)[m]].good ? GOOD : BAD;
    return sides;
}

void start_passes(grid *g, const xmlref_buffer *members)
{
    memcpy(g->scratch, g->passes[sides_of(g, members)], g->words * sizeof(word));
}

void keep_having(grid *g, xmlref_buffer *members, const column *wanted, xmlref_buffer *others)
{
    size_t *items = ITEMS(members, size_t), kept = 0;
    for (size_t m = 0; m < COUNT(members, size_t); m++) {
        if (wanted->bits[items[m] / WORD_BITS] >> items[m] % WORD_BITS & 1)
            items[kept++] = items[m];
        else
            PUSH(others, items[m]);
    }
    members->length = kept * sizeof *items;
    for (size_t i = 0; i < g->words; i++)
        g->scratch[i] &= wanted->bits[i];
}
