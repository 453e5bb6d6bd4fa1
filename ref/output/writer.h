/* What the writers of the four formats share. */
#ifndef XMLREF_WRITER_H
#define XMLREF_WRITER_H

#include "escape.h"

struct xmlref_writer {
    xmlref_format format;
    xmlref_buffer *out;
    xmlref_buffer sorted; /* pointers to an element's attributes */
    xmlref_buffer held;   /* canonical: notation declarations, each closed by a NUL */
    xmlref_buffer doctype_name;
    size_t depth;
    bool xml11, standalone;
    bool in_text;      /* trace: a text line awaits its closing quote */
    bool in_start_tag; /* XML: the latest tag awaits its '>' or '/>' */
    bool refused;      /* XML: an event could not be written */
    int brackets;      /* XML: how many ']' end the CDATA section so far, up to two */
    bool in_doctype, in_subset, in_cdata;
    bool skipped_parameter; /* XML: a reference to an unread parameter entity has been written */
    bool may_skip;          /* XML: the DTD as written makes an undeclared entity well-formed */
};

void xmlref_write_trace(xmlref_writer *writer, const xmlref_event *event);
void xmlref_write_canonical(xmlref_writer *writer, const xmlref_event *event);
void xmlref_write_xml(xmlref_writer *writer, const xmlref_event *event);

bool xmlref_is_writable(xmlref_writer *writer, const xmlref_event *event);

/* For qsort: two pointers to attributes, by name. */
int xmlref_compare_attributes(const void *a, const void *b);

/* The event's attributes in order of name, closed by NULL. */
const xmlref_attribute *const *xmlref_sorted_attributes(xmlref_writer *writer,
                                                        const xmlref_event *event);

/* A DOCTYPE that the option `external_subset` has supplied has no name, but must be written with
 * one. */
static inline xmlref_string doctype_name(const xmlref_event *event)
{
    return event->name.data ? event->name : xmlref_string_of("document");
}

static inline void put(xmlref_writer *writer, const char *text)
{
    xmlref_buffer_append_text(writer->out, text);
}

/* Writes the string between two pieces of markup. */
static inline void put_between(xmlref_writer *writer, const char *before, xmlref_string string,
                               const char *after)
{
    put(writer, before);
    xmlref_buffer_append_string(writer->out, string);
    put(writer, after);
}

static inline void put_value(xmlref_writer *writer, xmlref_string value)
{
    (writer->xml11 ? xmlref_escape_value11 : xmlref_escape_value)(writer->out, value);
}

#endif
