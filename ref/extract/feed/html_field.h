/* Reading the HTML in a field, for its text and to write it anew. */
#ifndef XMLREF_HTML_FIELD_H
#define XMLREF_HTML_FIELD_H

#include "allowed.h"
#include "markup.h"
#include "readable.h"
#include "xmlref/html.h"

typedef struct html_field {
    xmlref_string source;
    notation written;
    html_kind kind;
    prose *text; /* either of these may be NULL */
    const rebuilding *html;
} html_field;

typedef enum html_outcome { HTML_READ, HTML_PAST_LIMIT, HTML_OUT_OF_MEMORY } html_outcome;

/* Makes the grammar if it is NULL. The caller frees it. */
html_outcome xmlref_read_html_field(const html_field *field, xmlref_html_grammar **grammar,
                                    const xmlref_allocator *allocator);

#endif
