/* The part of a document that a selector holds.
 *
 * Nodes are only appended, until a round: then the tree stands still while the rows that can be
 * decided are given, and what no later row needs is dropped. */
#ifndef XMLREF_TREE_H
#define XMLREF_TREE_H

#include "path.h"
#include "support/array.h"

/* How long something is needed: until the loop has left the ancestor of this depth, or one of: */
#define UNTIL_PASSED (UINT32_MAX - 1) /* the loop has come to it */
#define UNNEEDED UINT32_MAX

/* Nodes are numbered in document order, from 0 for the document. Attributes count as children, and
 * an unread entity is a child of whatever lacks it. */
typedef struct node {
    size_t local, uri;
    size_t start, stop;   /* of its value: in `text` for an element or text, or else in `values` */
    uint32_t parent, end; /* `end` is the first node that is not within this one */
    uint32_t need, text_need;
    node_kind kind;
    bool open;       /* more of it may come */
    bool lacks_text; /* that of an unread entity */
} node;

typedef struct tree {
    xmlref_buffer nodes, text, values;
    xmlref_buffer new_numbers; /* after xmlref_prune, of each node that was kept */
    uint64_t round;
    bool failed; /* a memo could not be allocated */
} tree;

static inline node *node_at(const tree *held, uint32_t number)
{
    return ITEMS(&held->nodes, node) + number;
}

static inline uint32_t count_nodes(const tree *held)
{
    return (uint32_t)COUNT(&held->nodes, node);
}

static inline bool passes_test(const step *test, const node *candidate)
{
    return test->kind == candidate->kind &&
           (test->local == candidate->local || test->local == ANY_NAME) &&
           (test->uri == candidate->uri || test->uri == ANY_NAME);
}

static inline xmlref_string string_value(const tree *held, const node *of)
{
    const xmlref_buffer *store =
        of->kind == ELEMENT || of->kind == TEXT ? &held->text : &held->values;
    return (xmlref_string){xmlref_buffer_string(store).data + of->start, of->stop - of->start};
}

static inline uint32_t renumbered(const tree *held, uint32_t number)
{
    return ITEMS(&held->new_numbers, uint32_t)[number];
}

/* The memo's slots, which begin each round as `size` zeros. Returns NULL when it cannot allocate.
 */
void *xmlref_memo_slots(tree *held, memo *kept, size_t size);

/* Drops what is not needed once the loop has come as far as the node `cursor`. */
void xmlref_prune(tree *held, uint32_t cursor);

#endif
