/* What holds for every HTML document, for the unit tests and the fuzz targets. */
#ifndef XMLREF_HTML_PROPERTIES_H
#define XMLREF_HTML_PROPERTIES_H

#include "trial.h"
#include "xmlref/html.h"

/* Each buffer is closed by an uncounted NUL. */
typedef struct html_record {
    xmlref_buffer trace, xml; /* from the core's writers */
    xmlref_buffer annotated, as_xml;
    xmlref_rule rule; /* of the error; XMLREF_RULE_COUNT if there was none */
    xmlref_position position;
    size_t supplied, ignored, allocations, leaked;
    uint64_t work;
} html_record;

/* With no grammar, the parser reads the default with the trial's allocator. */
html_record run_html_trial(const trial *setup, xmlref_html_grammar *grammar);
void free_html_record(html_record *result);

/* Returns NULL, or the first of these claims that is false: pieces and a failed allocation change
 * nothing; the events are an XML document's; the work is linear; and, if `is_default` says that
 * the grammar is the default, the XML needs no more tags. */
const char *broken_html_property(const trial *setup, xmlref_html_grammar *grammar, bool is_default);

#endif
