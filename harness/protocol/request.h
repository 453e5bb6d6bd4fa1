/* What a parser is asked, and how it can answer. docs/adapters.md defines the protocol. */
#ifndef ASSAY_REQUEST_H
#define ASSAY_REQUEST_H

#include "protocol/frame.h"

#define ASSAY_PROTOCOL_VERSION "1"
#define ASSAY_DOCUMENT_NAME "document.xml"

typedef enum assay_mode { ASSAY_STRICT, ASSAY_VALID, ASSAY_LIBERAL, ASSAY_HTML } assay_mode;

typedef enum assay_outcome {
    /* What an adapter can say. */
    ASSAY_ACCEPT,
    ASSAY_NOT_WELL_FORMED,
    ASSAY_NAMESPACE_ERROR,
    ASSAY_INVALID,
    ASSAY_UNSUPPORTED,
    ASSAY_LIMIT,
    ASSAY_CONTINUED,
    ASSAY_CRASH,
    /* What the runner sees in place of an answer, as it may a crash. */
    ASSAY_TIMEOUT,
    ASSAY_FLOOD,
    ASSAY_PROTOCOL,
    /* What judging finds wrong with an answer whose verdict is right. */
    ASSAY_WRONG_EVENTS,
    ASSAY_LOST_TEXT,
    ASSAY_UNEARNED,
    ASSAY_SUPERLINEAR,
    /* And with what a library writes. */
    ASSAY_BECAME_MARKUP,
    ASSAY_WROTE_ILL_FORMED,
    ASSAY_CHANGED_MEANING,
    ASSAY_UNSTABLE,
    ASSAY_OUTCOME_COUNT
} assay_outcome;

/* Both end with NULL. */
extern const char *const assay_mode_names[], *const assay_outcome_names[];

/* The index of `name` in such a list, or -1. */
int assay_find_name(const char *const *names, xmlref_string name);

typedef struct assay_entity {
    const char *name; /* its path, relative to the document */
    xmlref_string bytes;
} assay_entity;

/* Everything is borrowed. With zeros for all but `document`, it asks for a plain, strict parse. */
typedef struct assay_request {
    const char *id;
    assay_mode mode;
    const char *off;          /* the choices to switch off, separated by spaces */
    const char *content_type; /* the value of an HTTP Content-Type header */
    const char *chunks;       /* sizes of pieces; the last repeats, and 0 is all the rest */
    const char *units;        /* the same in UTF-16 code units */
    const char *unset;        /* the handlers to leave unset, separated by spaces */
    const char *after_error;  /* "watch" to see whether data is passed on after a fatal error */
    xmlref_string before;     /* a document for the same parser object to read first */
    const char *write;        /* answer with XML, in this encoding or the "default" one */
    const char *build;        /* "events" or "namespaces": the document is a trace to build */
    bool verdict_only;        /* the trace will not be read, so none need be made */
    const assay_entity *entities;
    size_t entity_count;
    xmlref_string document;
} assay_request;

/* Stores any frame but `case`, `entity-name`, `entity` and `document`. The frame is whole and in
 * writable memory. Returns false if it is unknown, or names an unknown mode. */
bool assay_request_store(assay_request *request, const assay_frame *frame);

void assay_request_write(xmlref_buffer *out, const assay_request *request);

/* Reads a request from writable memory, and moves `input` past it if it is whole. The request
 * points into that memory and into `entities`. */
assay_frame_status assay_request_read(xmlref_string *input, assay_request *request,
                                      xmlref_buffer *entities);

/* The entity that `system_id` names when the entity named `base` declares it, or NULL. */
const assay_entity *assay_find_entity(const assay_request *request, const char *base,
                                      const char *system_id);

/* Cuts bytes by a schedule. Set the first two fields, or three; `last` says when the end has been
 * taken. */
typedef struct assay_pieces {
    xmlref_string rest;
    const char *chunks;
    bool in_units; /* the bytes are UTF-8, and the sizes count its UTF-16 code units */
    size_t size;
    bool last;
} assay_pieces;

xmlref_string assay_next_piece(assay_pieces *pieces);

#endif
