/* What a document means, with all that is only spelling taken out. */
#ifndef ASSAY_MEANING_H
#define ASSAY_MEANING_H

#include "support/memory.h"
#include "trace/line.h"
#include "trace/trace.h"

/* Reads bytes with the reference. Returns NULL, or if they are ill-formed the kind of fault in
 * words, which last until the program ends. The message then takes the place of the trace. */
const char *read_with_reference(xmlref_string bytes, bool namespaces, xmlref_buffer *trace);

/* Replaces `out` with a trace reduced to `facets`. Namespace declarations that change nothing are
 * left out. Of the DTD, only general entities, notations and the types of attributes are kept, and
 * they are sorted. Returns false if the trace cannot be read. */
bool write_meaning(assay_reader *reader, xmlref_string trace, unsigned facets, xmlref_buffer *out);

/* Reads the lines of a trace in normal form, one at a time. */
typedef struct line_walk {
    xmlref_string rest, text;
    assay_trace_line line;
    xmlref_buffer strings;
} line_walk;

line_walk walk_lines(xmlref_string trace);
bool walk_next(line_walk *walk);
void walk_free(line_walk *walk);

/* The prefix that an attribute line declares, empty for the default namespace, or else absent. */
xmlref_string declared_prefix(const assay_trace_line *line);

#endif
