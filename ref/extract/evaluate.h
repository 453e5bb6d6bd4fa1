/* Expressions over the tree. That may be unfinished, or lack an entity, so an answer may be MAYBE.
 */
#ifndef XMLREF_EVALUATE_H
#define XMLREF_EVALUATE_H

#include "values.h"

#define NO_NODE UINT32_MAX

typedef enum truth { NO, YES, MAYBE } truth;

typedef struct evaluator {
    tree *held;
    scanning scan;
    xmlref_buffer stack, remembered; /* node numbers: of work in hand, and of `listings` memos */
    /* Why answers in this round have been MAYBE. */
    bool met_open_node;
    uint32_t lacking; /* the latest node that is or lacks an unread entity, or NO_NODE */
} evaluator;

/* For a predicate that uses the position, among one node's children. */
typedef struct counter {
    uint64_t position, size;
    uint64_t round; /* in which `size` was found */
    bool exact;     /* or else `size` may be larger */
} counter;

/* A path's first two nodes, and the first place where another may yet be. Each may be NO_NODE. */
typedef struct finding {
    uint32_t first, second, doubt;
} finding;

/* All its nodes, in document order. */
typedef struct listing {
    const xmlref_buffer *store;
    size_t start, count;
    bool whole;
} listing;

static inline uint32_t listed_node(listing list, size_t index)
{
    return ITEMS(list.store, uint32_t)[list.start + index];
}

/* Whether the step matches a child, given its counters for the children before, which it updates.
 */
truth xmlref_admits(evaluator *job, const step *test, uint32_t child, counter *counters);

/* The node from which a path takes its steps, or NO_NODE if that would be above the document. */
uint32_t xmlref_anchor_of(const tree *held, const path *route, uint32_t context);
finding xmlref_find(evaluator *job, path *route, uint32_t anchor);
/* The list may lie on top of `stack`, which the caller then cuts back. */
listing xmlref_list(evaluator *job, path *route, uint32_t anchor);

/* These return false for MAYBE. The first sets an absent string if nothing is found. */
bool xmlref_first_value(evaluator *job, finding found, xmlref_string *value);
bool xmlref_node_value(evaluator *job, uint32_t number, xmlref_string *value);
bool xmlref_string_result(evaluator *job, expression *of, uint32_t context, xmlref_string *value);

#endif
