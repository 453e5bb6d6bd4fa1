/* Failures and passes as a grid of bits, with a row for each input and a column for each trait.
 * Only cluster.c and its two steps use it. */
#ifndef ASSAY_GRID_H
#define ASSAY_GRID_H

#include "run/cluster.h"

enum { WORD_BITS = 64 };
typedef uint64_t word;

/* Sets of documents: those to reject, those to accept, and both. */
enum { BAD = 1, GOOD, EITHER };

/* Only a trait of several failures can group them, so only such a one has a column. */
typedef struct column {
    trait which;
    uint32_t total, passes[2]; /* the latter among bad and good documents */
    uint32_t tally;            /* set by grid_tally */
    const word *bits;
} column;

typedef struct grid {
    specimen *specimens;
    size_t count, words;
    bool regression;
    uint32_t *column_of; /* for each trait: 1 more than the number of its column, or 0 */
    column *columns;     /* the rarest first */
    size_t column_count;
    word *bits, *passes[EITHER + 1], *failures;
    word *leaders; /* one failure of each kind */
    word *scratch;
    xmlref_buffer touched; /* the numbers of the columns with a tally */
    xmlref_buffer groups;
} grid;

/* One kind of failure or several. Once it is joined to another, it has no members. */
typedef struct group {
    xmlref_buffer members; /* the numbers of specimens */
    xmlref_buffer shared;  /* the numbers of the columns that nearly all of each kind have */
    xmlref_buffer samples; /* a member of each kind */
    unsigned sides;
    double rarity; /* of what is shared */
} group;

grid grid_new(specimen *specimens, size_t count, size_t trait_limit);
void grid_free(grid *g);
void group_free(group *gone);

/* Sets each column's tally to the number of members that have it. */
void grid_tally(grid *g, const xmlref_buffer *members);

size_t count_common(const grid *g, const word *a, const word *b);
unsigned sides_of(const grid *g, const xmlref_buffer *members);

/* Puts in the scratch bits the passes that the members are to be told from: those of good
 * documents, of bad ones or of both, as the members are. */
void start_passes(grid *g, const xmlref_buffer *members);

/* Keeps the members and the scratch passes that have a trait, and moves other members away. */
void keep_having(grid *g, xmlref_buffer *members, const column *wanted, xmlref_buffer *others);

/* The two steps. The first fills `groups`. */
void split_into_kinds(grid *g);
void join_kinds(grid *g);

static inline void set_bit(word *bits, size_t index)
{
    bits[index / WORD_BITS] |= (word)1 << index % WORD_BITS;
}

static inline size_t count_bits(word bits)
{
    return (size_t)__builtin_popcountll(bits);
}

#endif
