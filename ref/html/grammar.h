/* A grammar in memory. statements.c reads its lines; grammar.c checks the whole and works out the
 * sets that let the parser place a token in constant time. */
#ifndef XMLREF_HTML_GRAMMAR_H
#define XMLREF_HTML_GRAMMAR_H

#include "support/array.h"
#include "xmlref/html.h"
#include "xmlref/table.h"

enum { LONGEST_NAME = 64, MOST_SUPPLIES = 64, MOST_LISTED = 256 };

/* Text is in GROUP_INLINE, and alone in GROUP_TEXT. */
enum { GROUP_TEXT = 1, GROUP_INLINE = 2, GROUP_BLOCK = 4, GROUP_HEAD = 8, GROUP_ANYWHERE = 16 };

/* No type is in this. Among an element's children it stands for all that its parent holds. */
enum { GROUP_OF_PARENT = 32 };

/* The first two types. Their names are for messages, and no tag can have them. */
enum { TEXT_TYPE, UNKNOWN_TYPE };

/* The flows that change how the input after a start tag is read. */
typedef enum reading { READ_MARKUP, READ_EMPTY, READ_VOID, READ_CDATA, READ_RCDATA } reading;

typedef uint64_t supply_set; /* a bit for each of the grammar's `supplies` */

typedef struct grammar_line {
    size_t text, line;
} grammar_line;

/* Whole groups, and a run of the grammar's `listed`. */
typedef struct type_set {
    unsigned groups;
    size_t first, count;
} type_set;

/* Which tags cannot end an element from inside it: none, those of a set, or all but those. */
typedef enum scope_kind { NO_SCOPE, SCOPE_FOR, SCOPE_EXCEPT_FOR } scope_kind;

typedef struct element_type {
    xmlref_string name;
    size_t number;
    unsigned groups; /* that it belongs to */
    unsigned flags;  /* of its events */
    type_set children;
    reading reading;
    size_t part; /* its place among the root's parts, from 1, or 0 */
    scope_kind scope;
    type_set scoped;
    bool defined;
    bool answers_stray_end; /* an end tag with no start tag makes an empty element */
    type_set alike;         /* its end tag may end any of these */
    type_set rivals;        /* its start tag ends any of these */
    bool foreign, drops_line_break, never_nests, refuses_unknown;
    bool final;         /* the root or its last part: once that has ended, nothing has a place */
    supply_set inside;  /* what may be supplied as its child */
    supply_set towards; /* what may be supplied before it, and leads to a place for it */
    grammar_line where; /* of its content, or else of its first mention */
} element_type;

/* A line that lets a start tag be supplied. */
typedef struct supply {
    size_t type;
    type_set before, parents; /* no parents means any */
    bool last_resort;
    grammar_line where;
} supply;

struct xmlref_html_grammar {
    xmlref_table names; /* an entry's number is its type's */
    xmlref_buffer types, listed;
    supply supplies[MOST_SUPPLIES];
    size_t supply_count;
    supply_set last_resorts;
    size_t root; /* 0 until one is named */
    type_set parts;
    grammar_line root_line, latest_line;
    xmlref_html_mistake mistake;
    xmlref_html_grammar
        *with_doctype; /* the grammar for such pages, if any line is only for them */
};

/* Adds the lines of one text. These two return false after setting the grammar's `mistake`. */
bool xmlref_html_read_statements(xmlref_html_grammar *grammar, xmlref_string text);
bool xmlref_html_refuse(xmlref_html_grammar *grammar, grammar_line where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Makes `with_doctype` as a copy of the grammar so far. Returns false if an allocation fails. */
bool xmlref_html_branch(xmlref_html_grammar *grammar);

/* The number of the type with this name, which is added if new; XMLREF_ABSENT if that fails. */
size_t xmlref_html_mention(xmlref_html_grammar *grammar, xmlref_string name);

static inline element_type *type_numbered(const xmlref_html_grammar *grammar, size_t number)
{
    return ITEMS(&grammar->types, element_type) + number;
}

static inline element_type *listed_type(const xmlref_html_grammar *grammar, type_set set, size_t i)
{
    return type_numbered(grammar, ITEMS(&grammar->listed, size_t)[set.first + i]);
}

static inline bool set_has(const xmlref_html_grammar *grammar, type_set set,
                           const element_type *type)
{
    if (set.groups & type->groups)
        return true;
    for (size_t i = 0; i < set.count; i++)
        if (listed_type(grammar, set, i) == type)
            return true;
    return false;
}

static inline bool holds(const xmlref_html_grammar *grammar, const element_type *parent,
                         const element_type *child)
{
    return set_has(grammar, parent->children, child) &&
           !(parent->refuses_unknown && child->number == UNKNOWN_TYPE);
}

static inline bool is_scope_for(const xmlref_html_grammar *grammar, const element_type *open,
                                const element_type *tag)
{
    return open->scope && set_has(grammar, open->scoped, tag) == (open->scope == SCOPE_FOR);
}

/* Whether the child can go in the parent, at once or after one of the `allowed` start tags. */
static inline bool can_reach(const xmlref_html_grammar *grammar, const element_type *parent,
                             const element_type *child, supply_set allowed)
{
    return (parent->inside & child->towards & allowed) || holds(grammar, parent, child);
}

#endif
