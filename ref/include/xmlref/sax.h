/* Callbacks over the pull parser. */
#ifndef XMLREF_SAX_H
#define XMLREF_SAX_H

#include "parser.h"

XMLREF_BEGIN_API

/* Any handler may be NULL. One that returns false stops the parse. What it is given lives until it
 * returns, and it must not call xmlref_sax_parse or xmlref_sax_free. */
typedef struct xmlref_handlers {
    /* Namespace declarations are among the attributes. */
    bool (*start_element)(void *user, const xmlref_event *tag);
    bool (*end_element)(void *user, const xmlref_event *tag);
    /* A run of character data, CDATA sections included, may come in any pieces. */
    bool (*text)(void *user, xmlref_string text);
    bool (*pi)(void *user, xmlref_string target, xmlref_string data);
    bool (*comment)(void *user, xmlref_string text);
    /* Before the start of the element that declares it, and after its end. The default namespace
     * has an empty prefix. */
    bool (*start_namespace)(void *user, xmlref_string prefix, xmlref_string uri);
    bool (*end_namespace)(void *user, xmlref_string prefix);
    /* A reference to an entity that was not read. Without this handler it is the text `&name;`. */
    bool (*skipped_entity)(void *user, xmlref_string name);

    /* ASCII letters in the names of elements and attributes, and in prefixes, become capitals. */
    bool fold_case;
    /* A run between tags, comments or PIs that is all white space is left out. Other runs keep all
     * of theirs, so white space is held in memory until its run is known. */
    bool skip_white;

    void *reserved[8]; /* leave them zero: later handlers take their place */
} xmlref_handlers;

typedef enum xmlref_sax_status {
    XMLREF_SAX_OK,      /* so far; after the last piece, the document is well-formed */
    XMLREF_SAX_STOPPED, /* by a handler */
    XMLREF_SAX_ERROR,   /* see xmlref_error */
    XMLREF_SAX_OUT_OF_MEMORY
} xmlref_sax_status;

typedef struct xmlref_sax xmlref_sax;

/* `handlers` and `options` are copied; `options` may be NULL. Returns NULL when it cannot allocate.
 */
xmlref_sax *xmlref_sax_new(const xmlref_handlers *handlers, void *user,
                           const xmlref_options *options);
void xmlref_sax_free(xmlref_sax *sax);

/* Parses the next piece, which need not outlive the call. After any status but XMLREF_SAX_OK,
 * further calls say the same. */
xmlref_sax_status xmlref_sax_parse(xmlref_sax *sax, const void *bytes, size_t length, bool last);

/* The parser within, for xmlref_error, xmlref_locate and xmlref_encoding. */
xmlref_parser *xmlref_sax_parser(const xmlref_sax *sax);

XMLREF_END_API
#endif
