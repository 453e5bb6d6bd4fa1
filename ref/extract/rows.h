/* The loop's walk through the tree, and the rows that it gives. */
#ifndef XMLREF_ROWS_H
#define XMLREF_ROWS_H

#include "evaluate.h"

typedef struct column {
    xmlref_buffer matches; /* xmlref_string, in the present row, if it takes all */
    bool is_crowded;       /* in the present row */
    size_t crowded, bare;  /* rows so far, as select.h has them */
} column;

typedef struct walk {
    const xmlref_query *query;
    program *compiled;
    evaluator judge;
    uint32_t cursor;      /* the next node to visit */
    xmlref_buffer frames; /* one for each of its ancestors */
    size_t frame_size, counter_count;
    size_t owed_count; /* the fields, if any of them goes up, or else 0 */
    counter *trial;
    column *columns;
    xmlref_string *values;
    uint64_t rows;
} walk;

/* Returns false when it cannot allocate. The walk must be freed either way. */
bool xmlref_begin_walk(walk *loop, const xmlref_query *query, program *compiled, tree *held);
void xmlref_free_walk(walk *loop);

/* A round: goes on until the tree ends or a node cannot be decided, then prunes the tree. Returns
 * the node of an unread entity if that is all that stands in the way, with the tree unpruned, and
 * otherwise 0. */
uint32_t xmlref_walk_on(walk *loop);

bool xmlref_walk_failed(const walk *loop);

#endif
