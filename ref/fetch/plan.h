/* A document as a tree of the requests in it, with the XML that lies between them. */
#ifndef XMLREF_FETCH_PLAN_H
#define XMLREF_FETCH_PLAN_H

#include "request.h"
#include "xmlref/output.h"

/* A <parse> element, an element with async="false", or a whole document. */
typedef struct node {
    request *asked; /* NULL for all but <parse> */
    struct node *parent, *first_child, *last_child, *next;
    struct node *around;    /* the nearest request around it in its own document, or NULL */
    struct node *generator; /* the request that fetched the document it is in, or NULL */

    /* Its output is `content`, into which each child's goes at the child's `offset`. */
    xmlref_buffer content;
    size_t offset, written;

    xmlref_buffer tag; /* its start tag, unclosed, for when the element is kept */
    xmlref_buffer final_url, cookies;
    bool is_root;        /* it stands for the document element of the output */
    bool in_namespace;   /* a default namespace may be in scope */
    bool declares;       /* it declares a namespace */
    bool within_request; /* its cookies go on to another request */
    bool kept;           /* the element stays in the output */

    /* It may start when `waiting` comes to 0: that counts its children, and the last element with
     * async="false" before it, whose list of waiters it is in. */
    size_t waiting, held;
    struct node *first_waiter, *next_waiter, *next_ready;
    bool has_run, done, opened;
} node;

void xmlref_node_adopt(node *parent, node *child);
/* Frees the node and all that is below it. */
void xmlref_node_free(node *top);

/* A plan takes the events of one document. */
typedef struct plan {
    /* Set these, and the rest to zeros, before xmlref_plan_begin. */
    bool finds_requests;
    bool fragment; /* only the document element is wanted, to go into another document */
    bool xml11;    /* for a fragment, whether it is to be written as XML 1.1 */
    node *generator;
    const char *base, *only_origin;
    const request *defaults;
    const folders *allowed;

    node *top, *first_ready; /* the caller takes these at the end, or leaves them to be freed */
    size_t node_count, request_count;
    xmlref_buffer text; /* written since the last node began or ended */
    size_t flushed;     /* bytes written before that */

    node *current, *last_ready;
    xmlref_writer *writer;
    xmlref_buffer frames, attributes;
    size_t parameter_depth;
    bool parameter_has_value;
    bool failed;
} plan;

/* These return false when they cannot allocate. `parser`, which gives positions, may be NULL. */
bool xmlref_plan_begin(plan *draft);
bool xmlref_plan_add(plan *draft, xmlref_parser *parser, const xmlref_event *event);
void xmlref_plan_free(plan *draft);

/* Appends ` name="value"` to a tag. A URL in the value loses its credentials. */
void xmlref_append_attribute(xmlref_buffer *tag, xmlref_string name, xmlref_string value,
                             bool xml11);

#endif
