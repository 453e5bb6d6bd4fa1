/* Rows from a stream of events, chosen by paths in the subset of XPath that the manual states. */
#ifndef XMLREF_SELECT_H
#define XMLREF_SELECT_H

#include "parser.h"

XMLREF_BEGIN_API

typedef struct xmlref_binding {
    xmlref_string prefix, uri;
} xmlref_binding;

/* What a query points to must outlive its selector. */
typedef struct xmlref_query {
    const char *loop;          /* each node that it matches is a row */
    const char *const *fields; /* relative to the row */
    size_t field_count;
    const xmlref_binding *bindings;
    size_t binding_count;
    bool no_namespaces; /* as the parser has it: a colon is part of a name */
    size_t most_held;   /* bytes of the document to keep at one time; 0 for 256 MiB */
    const xmlref_allocator *allocator;

    /* Gets each row, in document order. A value is the string value of the field's first node, or
     * is absent if there is none. It lives until the call returns. */
    void (*row)(void *user, const xmlref_string *values);
    void *user;

    /* May be NULL. For each field, whether xmlref_selector_matches is to have all its nodes. */
    const bool *all_matches;

    /* Without this, an entity that was not read is passed over. Otherwise it is asked about each
     * one that could matter. If it returns true, having set the entity's place, no row is given
     * that the entity's content might change. */
    bool (*is_unread)(void *user, xmlref_string name, xmlref_position *place);
} xmlref_query;

typedef struct xmlref_selector xmlref_selector;

/* A selector serves one document. Returns NULL for a path outside the subset, and then appends the
 * reason to `complaint`; also when it cannot allocate, and then appends nothing. */
xmlref_selector *xmlref_selector_new(const xmlref_query *query, xmlref_buffer *complaint);
void xmlref_selector_free(xmlref_selector *selector);

typedef enum xmlref_selection {
    XMLREF_SELECTING,
    XMLREF_HOLDS_TOO_MUCH,
    XMLREF_SELECTOR_OUT_OF_MEMORY,
    XMLREF_LACKS_ENTITY /* see `is_unread` */
} xmlref_selection;

/* Takes each event, XMLREF_END_DOCUMENT included. After a failure, further calls say the same.
 * Rows come in batches, before the document is known to be well-formed. XMLREF_NEED_INPUT brings
 * out those that are ready, unless much is being held. */
xmlref_selection xmlref_select(xmlref_selector *selector, const xmlref_event *event);

/* During `row`: the values of all the nodes of a field for which `all_matches` is set. */
const xmlref_string *xmlref_selector_matches(const xmlref_selector *selector, size_t field,
                                             size_t *count);

/* After XMLREF_LACKS_ENTITY: the entity's name, which lives as long as the selector, and its place.
 */
xmlref_string xmlref_selector_lacking(const xmlref_selector *selector, xmlref_position *place);

/* How many rows so far had no node for this field, if it is a path to an attribute. */
size_t xmlref_selector_bare(const xmlref_selector *selector, size_t field);

/* How many had more than one node, of which they took the first. */
size_t xmlref_selector_crowded(const xmlref_selector *selector, size_t field);

/* Whether a name without a prefix found nothing because the elements of that name are in a
 * namespace. If so, it sets both strings, which last until the selector is next called. */
bool xmlref_selector_missed(const xmlref_selector *selector, xmlref_string *name,
                            xmlref_string *uri);

XMLREF_END_API
#endif
