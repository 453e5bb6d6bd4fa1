/* A liberal HTML parser whose knowledge of elements is a grammar file. It is not a WHATWG parser.
 *
 *     xmlref_html *parser = xmlref_html_new(NULL, NULL);
 *     xmlref_html_feed(parser, bytes, length, true);
 *     const xmlref_event *event;
 *     while ((event = xmlref_html_next(parser))->type > XMLREF_ERROR)
 *         use(event);
 *     xmlref_html_free(parser);
 *
 * Any bytes give the events of one well-formed, namespace-well-formed XML document: elements with
 * names in lower case (but for SVG's), text, comments, PIs and a DOCTYPE. However the input is cut
 * into pieces, the events are the same but for where text is divided.
 *
 * The encoding is the first known of the options' `encoding`, a byte order mark, the HTTP charset,
 * a <meta> in the first 8 MiB, an XML declaration, and UTF-8. Past 8 KiB, a <meta> does not count
 * if the page has shown itself to be UTF-8. ISO-8859-1 and -9 are read as Windows-1252 and -1254.
 * Illegal bytes and control characters are repaired as in liberal XML, with no report.
 *
 * In a name, a character that XML forbids becomes '_', as does the colon of an undeclared prefix.
 * An attribute's quotes and value are optional, and of two with one name the first is kept. <x/> is
 * an empty element, whatever its name. An unknown tag starts the body, unless <head> is written and
 * there is no DOCTYPE.
 *
 * All of HTML's references are known. The ';' may be missing from a number, and from a name of
 * HTML 3.2. Any other '&' is text, as are a CDATA section and a tag that the end cuts off.
 *
 * In a comment "--" becomes "- -", and one that is never closed runs to the end. Any other <!...>,
 * and a <?...> that is no PI, is a comment. No DTD is read. White space and comments go anywhere,
 * but white space outside the root is dropped. */
#ifndef XMLREF_HTML_H
#define XMLREF_HTML_H

#include "parser.h"

XMLREF_BEGIN_API

/* Flags of events. */
enum {
    XMLREF_HTML_SUPPLIED = 1 << 16, /* start or end: the input lacks this tag */
    XMLREF_HTML_IGNORED = 1 << 17,  /* comment: a tag that has no place; the text is the tag */
    XMLREF_HTML_LINE_DROPPED =
        1 << 23, /* start: the line break after this tag is not in the text */
    /* The rest are on both the start and the end, and say what the grammar says of the element. */
    XMLREF_HTML_VOID = 1 << 18,        /* it has no content and no end tag */
    XMLREF_HTML_RAW = 1 << 19,         /* its text has no references, as a script's; also on text */
    XMLREF_HTML_KEEPS_SPACE = 1 << 20, /* its white space matters */
    XMLREF_HTML_INLINE = 1 << 21,      /* it may stand in a line of text */
    XMLREF_HTML_FRAME = 1 << 22        /* it is the root or one of the root's parts */
};

typedef struct xmlref_html_grammar xmlref_html_grammar;

typedef struct xmlref_html_mistake {
    size_t text; /* which of the texts, from 0 */
    size_t line; /* from 1; 0 when an allocation failed */
    char message[256];
} xmlref_html_mistake;

/* The text of the default grammar, which is static. */
xmlref_string xmlref_html_default_grammar(void);

/* Reads the texts in order, so that each adds to or overrides those before it; with none, it reads
 * the default. They need not outlive the call. On failure it returns NULL and fills in `mistake`,
 * unless that is NULL. Any number of parsers may share a grammar, but only on one thread. */
xmlref_html_grammar *xmlref_html_grammar_new(const xmlref_string *texts, size_t count,
                                             const xmlref_allocator *allocator,
                                             xmlref_html_mistake *mistake);
void xmlref_html_grammar_free(xmlref_html_grammar *grammar);

typedef struct xmlref_html xmlref_html;

/* Of `options`, which may be NULL, it uses the name, the limits, the allocator, `no_namespaces` and
 * what is known of the encoding; `report` hears of a charset that is not supported. The grammar
 * must outlive the parser. Without one the parser reads the default for itself, which takes longer
 * than a short document does. Returns NULL when it cannot allocate. */
xmlref_html *xmlref_html_new(const xmlref_options *options, xmlref_html_grammar *grammar);
void xmlref_html_free(xmlref_html *parser);

/* These five behave as their namesakes in parser.h. The only errors are a limit, a failed
 * allocation, and an `encoding` option that is not supported. The first event may wait for 8 KiB of
 * input, in which a <meta> can name the encoding, or for 8 MiB if nothing has shown the encoding.
 */
void xmlref_html_feed(xmlref_html *parser, const void *bytes, size_t length, bool last);
const xmlref_event *xmlref_html_next(xmlref_html *parser);
const xmlref_problem *xmlref_html_error(const xmlref_html *parser);
const char *xmlref_html_encoding(const xmlref_html *parser, xmlref_evidence *evidence);
uint64_t xmlref_html_work(const xmlref_html *parser);

typedef enum xmlref_html_format {
    XMLREF_HTML_INDENTED,
    XMLREF_HTML_ANNOTATED, /* indented, with a comment at each supplied or ignored tag */
    XMLREF_HTML_AS_XML     /* with no white space or comments added */
} xmlref_html_format;

typedef struct xmlref_html_writer xmlref_html_writer;

/* These behave as their namesakes in output.h, and take the events of xmlref_html_next. The output
 * is UTF-8, and a <meta> that names another encoding is changed to say so. */
xmlref_html_writer *xmlref_html_writer_new(xmlref_html_format format, xmlref_buffer *out);
void xmlref_html_writer_free(xmlref_html_writer *writer);
bool xmlref_html_write(xmlref_html_writer *writer, const xmlref_event *event);

XMLREF_END_API
#endif
