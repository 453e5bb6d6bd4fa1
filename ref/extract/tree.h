/* The part of a document that a selector holds, and paths followed through it. */
#ifndef XMLREF_TREE_H
#define XMLREF_TREE_H

#include "path.h"

/* Nodes are numbered in document order. The document is 0, and attributes count as children. */
typedef struct node {
    node_kind kind;
    size_t local, uri;
    size_t parent, end; /* `end` is the first node that is not within this one */
    size_t start, stop; /* of its string value: in `values` for an attribute, or else in `text` */
} node;

/* A path is followed by visiting nodes in order. Each visit pushes a frame onto `frames`: the steps
 * that the node's children may match, the node, and the children's counts for each position. */
typedef struct tree {
    xmlref_buffer nodes, text, values, frames;
} tree;

/* Gets a node that a path matches. Returns false if it wants no more. */
typedef bool match_function(void *user, size_t number);

static inline node *node_at(const tree *held, size_t number)
{
    return (node *)(void *)held->nodes.data + number;
}

static inline size_t count_nodes(const tree *held)
{
    return held->nodes.length / sizeof(node);
}

static inline bool passes_test(const step *test, const node *candidate)
{
    return test->kind == candidate->kind &&
           (test->local == candidate->local || test->local == ANY_NAME) &&
           (test->uri == candidate->uri || test->uri == ANY_NAME);
}

xmlref_string xmlref_string_value(const tree *held, size_t number);

/* Pushes the frame of the node from which a path starts. */
void xmlref_begin_path(tree *held, const path *route, size_t number);
/* For a child of the top frame's node: pushes its frame, and says whether the path matches it. */
bool xmlref_visit(tree *held, const path *route, size_t number);
/* Whether that visit would have to see the child's content. */
bool xmlref_visit_needs_content(const tree *held, const path *route, size_t number);
/* Visits all within the top frame's node, and leaves the frames as they were. */
void xmlref_visit_within(tree *held, const path *route, match_function *match, void *user);
void xmlref_leave(tree *held, const path *route);

/* Follows a relative path from a node. */
void xmlref_follow(tree *held, const path *route, size_t from, match_function *match, void *user);

#endif
