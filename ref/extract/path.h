/* Paths in the subset of XPath, compiled. */
#ifndef XMLREF_PATH_H
#define XMLREF_PATH_H

#include "xmlref/select.h"
#include "xmlref/table.h"

/* A name or a namespace is its entry's number in `names`, XMLREF_ABSENT if no path has it, or: */
#define ANY_NAME (SIZE_MAX - 1)
#define NO_NAMESPACE (SIZE_MAX - 2)

typedef enum node_kind { ELEMENT, ATTRIBUTE, TEXT } node_kind;

/* With no steps, it is the node itself. One that goes `up` has one step, to an attribute. */
typedef struct path {
    size_t up;
    struct step *first, *last;
    size_t counters; /* how many of its predicates are by position */
} path;

typedef struct predicate {
    struct predicate *next;
    size_t position, counter; /* `position` is 0 in a predicate by equality */
    path left;
    xmlref_string right;
    bool numeric;
} predicate;

typedef struct step {
    struct step *next;
    node_kind kind;
    bool any_depth; /* it follows "//" */
    size_t local, uri;
    predicate *predicates;

    /* What the selector notes as it reads. */
    uint64_t listed_for;
    bool found;
    size_t missed_start, missed_length;
} step;

/* The loop's path, then the fields'. All that they point to is here too, or in the query. */
typedef struct program {
    path *paths;
    step *steps;
    predicate *predicates;
    size_t step_count, predicate_count;
    xmlref_table names;
    bool any_attribute; /* some step takes attributes of any name */
} program;

/* Fails as xmlref_selector_new does. The program must be freed either way. */
bool xmlref_compile_paths(program *compiled, const xmlref_query *query, xmlref_buffer *complaint);
void xmlref_free_program(program *compiled);

/* Whether the path can be followed only once an element's end has been seen. */
static inline bool needs_content(const path *from)
{
    return !from->first || from->first->kind != ATTRIBUTE || from->first->any_depth;
}

#endif
