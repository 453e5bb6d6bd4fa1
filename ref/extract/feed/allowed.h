/* HTML rebuilt from its events, with only the elements, attributes and URL schemes of a short list.
 *
 * No byte of the source's markup is copied: names come from the list, and text and values are
 * escaped. No element on it has raw text or a foreign parser. So a browser that builds another tree
 * from the result still finds nothing in it that is not on the list. */
#ifndef XMLREF_ALLOWED_H
#define XMLREF_ALLOWED_H

#include "sink.h"
#include "xmlref/event.h"

typedef struct rebuilding {
    sink to;
    xmlref_string base;  /* for relative links */
    xmlref_buffer *link; /* room for one */
} rebuilding;

/* The tag of an element that is not on the list is left out, and its content stays. */
void xmlref_rebuild_tag(const rebuilding *job, const xmlref_event *tag);
void xmlref_rebuild_text(const rebuilding *job, xmlref_string text);

/* Readable text as HTML. */
void xmlref_write_paragraphs(const sink *to, xmlref_string text);

#endif
