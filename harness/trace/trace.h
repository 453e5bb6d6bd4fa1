/* Reading traces: projecting one onto the facets that a parser reports, and writing what is left in
 * normal form or as canonical XML. docs/trace.md defines both. */
#ifndef ASSAY_TRACE_H
#define ASSAY_TRACE_H

#include "xmlref/output.h"
#include "xmlref/table.h"

/* In the order of assay_facet_names. */
enum {
    ASSAY_EXPANDED_NAMES = 1 << 0,
    ASSAY_DEFAULTED = 1 << 1,
    ASSAY_CDATA = 1 << 2,
    ASSAY_COMMENTS = 1 << 3,
    ASSAY_DTD_COMMENTS = 1 << 4,
    ASSAY_PIS = 1 << 5,
    ASSAY_DTD_PIS = 1 << 6,
    ASSAY_SKIPPED = 1 << 7,
    ASSAY_SKIPPED_PARAMETER = 1 << 8,
    ASSAY_XML_DECL = 1 << 9,
    ASSAY_DOCTYPE = 1 << 10,
    ASSAY_ELEMENT_DECLS = 1 << 11,
    ASSAY_ATTRIBUTE_DECLS = 1 << 12,
    ASSAY_ENTITY_DECLS = 1 << 13,
    ASSAY_NOTATION_DECLS = 1 << 14,
    ASSAY_ELEMENT_SPACE = 1 << 15,
    ASSAY_NAMED_FACETS = (1 << 16) - 1,
    /* Nearly every parser has these, so a profile names them only if the parser hides them. */
    ASSAY_PREFIXES = 1 << 16,
    ASSAY_NAMESPACE_DECLARATIONS = 1 << 17,
    ASSAY_USUAL_FACETS = ASSAY_PREFIXES | ASSAY_NAMESPACE_DECLARATIONS,
    ASSAY_ALL_FACETS = ASSAY_NAMED_FACETS | ASSAY_USUAL_FACETS,
    /* These take away what every parser reports, for a case that leaves a handler unset. */
    ASSAY_NO_TEXT = 1 << 18,
    ASSAY_NO_STARTS = 1 << 19,
    ASSAY_NO_ENDS = 1 << 20
};

/* How many entities `kept_references` tells apart. */
enum { ASSAY_KEPT_BITS = 4 };

/* The named facets; it ends with NULL. */
extern const char *const assay_facet_names[];

/* Working memory. Start with zeros, use it for any number of traces, and free it at the end. */
typedef struct assay_reader {
    xmlref_string bad_line; /* after a failure: the line, or an absent string for want of memory */
    const char *mistake;    /* and what is wrong with it */
    /* Without the facet `skipped`, the references to unread entities that become text: a bit for
     * each name in order of first use, of which the last is for all later names too. */
    unsigned kept_references;
    xmlref_table skipped; /* those names so far, up to ASSAY_KEPT_BITS of them */
    unsigned facets;
    xmlref_format format;
    size_t depth;
    bool in_dtd;
    bool overwrites; /* the lines that it reads, so that a long one is not in memory twice */
    xmlref_buffer strings, attributes, projected, scratch, space;
    xmlref_table declared;
} assay_reader;

void assay_reader_free(assay_reader *reader);

/* Replaces the contents of `out` with the trace, reduced to `facets`, in `format`. Two parsers
 * agree when their traces give the same bytes as XMLREF_TRACE with the facets that they share. */
bool assay_normalise(assay_reader *reader, xmlref_string trace, unsigned facets,
                     xmlref_format format, xmlref_buffer *out);

/* Adds a `space` line to the trace that `writer` is writing to `out`. */
void assay_write_space(xmlref_writer *writer, xmlref_buffer *out, xmlref_string space);

/* Replaces the contents of `out` with all of the trace's character data. */
bool assay_character_data(assay_reader *reader, xmlref_string trace, xmlref_buffer *out);

/* The steps of assay_normalise, for a trace that is not held whole, or for a parser's events. */

/* The flag of a text event that was a `space` line. */
enum { ASSAY_SPACE_LINE = 1 << 30 };

void assay_begin(assay_reader *reader, unsigned facets, xmlref_format format);

/* Takes an event's lines off `trace`, or gives XMLREF_END_DOCUMENT if there are none. It sets only
 * the members that the event's type has, and they last until the next call. */
bool assay_read_event(assay_reader *reader, xmlref_string *trace, xmlref_event *event);

/* Whether the next line is an attribute's, so that the trace cannot be cut before it. */
bool assay_is_at_attribute(xmlref_string trace);

/* Reduces the event to the facets, until the next call. Returns false if nothing is left of it. */
bool assay_project(assay_reader *reader, xmlref_event *event);

/* Whether two projected events have the same lines. It may reorder their attributes. */
bool assay_same_event(const xmlref_event *a, const xmlref_event *b);

bool assay_has_failed(const assay_reader *reader);

#endif
