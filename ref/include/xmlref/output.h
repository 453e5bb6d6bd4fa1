/* Writers that turn events into text: the trace, the canonical form, and XML. */
#ifndef XMLREF_OUTPUT_H
#define XMLREF_OUTPUT_H

#include "event.h"

XMLREF_BEGIN_API

typedef enum xmlref_format {
    XMLREF_TRACE,               /* one line an event, as the manual's trace page defines it */
    XMLREF_CANONICAL,           /* James Clark's first canonical form */
    XMLREF_CANONICAL_NOTATIONS, /* the same with notations, as in the W3C suite's outputs */
    XMLREF_XML                  /* a well-formed document in UTF-8 */
} xmlref_format;

typedef struct xmlref_writer xmlref_writer;

/* The writer appends to `out`, with whose allocator it allocates, and which the caller may empty
 * between calls. Returns NULL when it cannot allocate. */
xmlref_writer *xmlref_writer_new(xmlref_format format, xmlref_buffer *out);
void xmlref_writer_free(xmlref_writer *writer);

/* Writes one event; XMLREF_END_DOCUMENT or XMLREF_ERROR finishes the output. Returns false when an
 * allocation has failed. The canonical forms cannot show an unread entity and leave it out, so
 * their callers look for one first, with xmlref_unread_entity.
 *
 * XMLREF_XML also returns false, and writes nothing more, at an event that XML cannot express: a
 * bad name or identifier, an attribute given twice, or a comment, PI or CDATA section that holds
 * what it may not. A parser gives no such event. A program that builds its own must give them in an
 * order that a parser could, and answers for versions, content models and attribute types. */
bool xmlref_write(xmlref_writer *writer, const xmlref_event *event);

/* The name of a general entity whose content the event lacks, or an absent string. */
xmlref_string xmlref_unread_entity(const xmlref_event *event);

/* The escapers, one for each format. The text is UTF-8; an ill-formed byte is shown as U+FFFD. */

/* A JSON string in ASCII, with its quotes; `null` for an absent string. */
void xmlref_escape_json(xmlref_buffer *out, xmlref_string text);
/* Character data, or the inside of a value in double quotes, for XML or HTML. A character that
 * XML 1.0 forbids becomes U+FFFD. */
void xmlref_escape_text(xmlref_buffer *out, xmlref_string text);
void xmlref_escape_value(xmlref_buffer *out, xmlref_string text);
/* Text for a terminal: each control or bidirectional formatting character becomes U+FFFD. */
void xmlref_escape_terminal(xmlref_buffer *out, xmlref_string text);

XMLREF_END_API
#endif
