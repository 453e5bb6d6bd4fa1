/* Paths in the subset of XPath, compiled. */
#ifndef XMLREF_PATH_H
#define XMLREF_PATH_H

#include "xmlref/select.h"
#include "xmlref/table.h"

/* A local name is its entry's number in the program's `names`, and a namespace in its `uris`. It is
 * XMLREF_ABSENT if no path has it, or else: */
#define ANY_NAME (SIZE_MAX - 1)
#define NO_NAMESPACE (SIZE_MAX - 2)

#define FROM_THE_TOP SIZE_MAX /* as `up`, for an absolute path */

enum { MOST_COUNTERS = 8 }; /* predicates of one step that use the position */

/* The last two stand for an entity that was not read. */
typedef enum node_kind { ELEMENT, ATTRIBUTE, TEXT, UNREAD_TEXT, UNREAD_MARKUP } node_kind;

/* What is worked out while the tree stands still, and is forgotten when it changes. */
typedef struct memo {
    xmlref_buffer slots;
    uint64_t round; /* the tree's, when they were made */
    struct memo *next;
} memo;

/* It goes `up` from its context to its anchor, and takes its steps from there. */
typedef struct path {
    size_t up;
    struct step *first, *last;
    struct step *context;    /* the one that matches its context; NULL for the document */
    struct path *next_start; /* in the list of those with the same anchor */
    bool valued;             /* its nodes' text is used, and not only their presence */
    bool in_upward;          /* it is in a predicate of a path that goes up */
    memo listings;
} path;

typedef struct step {
    struct step *next, *previous, *next_in_program;
    path *owner;
    node_kind kind;
    bool any_depth; /* it follows "//" */
    size_t local, uri;
    struct expression *predicates;
    size_t first_counter, counter_count; /* the first counts among all of its path's */
    path *starts;                        /* the paths whose anchor is a node that it matches */
    memo findings;

    /* What the selector notes as it reads. */
    uint64_t listed_for;
    size_t listed_at;
    bool found;
    size_t missed_start, missed_length;
} step;

typedef enum operation {
    OR,
    AND,
    NOT,
    COMPARISON,
    CONTAINS,
    STARTS_WITH, /* those so far give a truth value */
    NODES,
    STRING,
    NORMALIZE_SPACE,
    NUMBER, /* this and the rest give a number */
    POSITION,
    LAST_POSITION
} operation;

/* How two values can stand to each other. Strings that differ are UNORDERED, and so is NaN. */
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

typedef struct expression {
    operation does;
    struct expression *operands, *next; /* `next` is the next operand, or the next predicate */
    path route;                         /* NODES */
    xmlref_string text;                 /* STRING and NUMBER */
    uint32_t less;                      /* LAST_POSITION: what is subtracted from it */
    unsigned orders;                    /* COMPARISON: those for which it is true */
    bool numeric;                       /* likewise: it compares numbers */
    bool positional;                    /* a predicate that uses the position */
    memo room[2];                       /* for its result, or for where its string occurs */
} expression;

/* All that it points to is in `blocks`, or in the query. */
typedef struct program {
    path loop;
    expression **fields;
    step *steps;
    memo *memos;
    path *document_starts, *any_starts; /* the latter may have any element as their anchor */
    xmlref_table names, uris;
    bool any_attribute; /* some step takes attributes of any name */
    xmlref_buffer blocks;
} program;

/* Fails as xmlref_selector_new does. The program must be freed either way, and must not move. */
bool xmlref_compile_paths(program *compiled, const xmlref_query *query, xmlref_buffer *complaint);
void xmlref_free_program(program *compiled);

/* Whether what the step matches can lie in an element's content, and not only in its tag. */
static inline bool needs_content(const step *next)
{
    return next->kind != ATTRIBUTE || next->any_depth;
}

static inline bool gives_truth(const expression *of)
{
    return of->does <= STARTS_WITH;
}

#endif
