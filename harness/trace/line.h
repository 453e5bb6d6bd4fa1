/* The syntax of one line of a trace. */
#ifndef ASSAY_LINE_H
#define ASSAY_LINE_H

#include "xmlref/buffer.h"

typedef enum assay_keyword {
    LINE_START,
    LINE_END,
    LINE_TEXT,
    LINE_ATTRIBUTE,
    LINE_DEFAULTED,
    LINE_SPACE,
    LINE_START_CDATA,
    LINE_END_CDATA,
    LINE_COMMENT,
    LINE_PI,
    LINE_SKIPPED,
    LINE_SKIPPED_PARAMETER,
    LINE_XML,
    LINE_DOCTYPE,
    LINE_END_DOCTYPE,
    LINE_ELEMENT_DECL,
    LINE_ATTRIBUTE_DECL,
    LINE_ENTITY_DECL,
    LINE_PARAMETER_DECL,
    LINE_NOTATION_DECL,
    LINE_KEYWORD_COUNT
} assay_keyword;

enum { LINE_MOST_FIELDS = 5 };

typedef struct assay_trace_line {
    assay_keyword keyword;
    xmlref_string fields[LINE_MOST_FIELDS];
} assay_trace_line;

/* Takes the next line that is not empty off `trace`. */
bool assay_next_line(xmlref_string *trace, xmlref_string *line);

/* Reads a line, given without its line feed. Returns NULL, or what is wrong. A field points into
 * the line, or if it has escapes into `strings`, which must have room for as many bytes as the
 * line has. With NULL for that, the line itself is overwritten. */
const char *assay_read_line(xmlref_string text, assay_trace_line *line, xmlref_buffer *strings);

/* Puts UTF-8 for the escapes of characters beyond ASCII, but for the last few bytes. The text may
 * end anywhere in a line. Returns its new length. */
size_t assay_shorten_escapes(char *text, size_t length);

#endif
