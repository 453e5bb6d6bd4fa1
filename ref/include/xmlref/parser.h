/* The reference parser: a streaming pull parser for XML 1.0 and 1.1, with namespaces.
 *
 *     xmlref_parser *parser = xmlref_parser_new(NULL);
 *     xmlref_feed(parser, bytes, length, true);
 *     const xmlref_event *event;
 *     while ((event = xmlref_next(parser))->type > XMLREF_ERROR)
 *         use(event);
 *     if (event->type == XMLREF_ERROR)
 *         puts(xmlref_error(parser)->message);
 *     xmlref_parser_free(parser);
 *
 * However the input is cut into pieces, the events are the same but for where text is divided, and
 * so is the error. Parsers share nothing, so each may have its own thread. */
#ifndef XMLREF_PARSER_H
#define XMLREF_PARSER_H

#include "event.h"
#include "rules.h"

XMLREF_BEGIN_API

typedef struct xmlref_parser xmlref_parser;

/* Lines and columns count from 1, columns in characters. What lies in an internal entity is placed
 * at the reference to it. */
typedef struct xmlref_position {
    const char *source; /* the options' `name`, or the name that the resolver gave an entity */
    uint64_t line, column;
} xmlref_position;

/* An error, a repair or a validity error. */
typedef struct xmlref_problem {
    xmlref_rule rule;
    const char *message; /* one line of UTF-8, with no control characters */
    xmlref_position position;
    /* The rest is not set for a repair. */
    xmlref_position began; /* of the unclosed construct; `line` is 0 if there is none */
    xmlref_string excerpt; /* the source line, or the part of a long one around the position */
    size_t excerpt_offset; /* of the position, in bytes from the start of `excerpt` */
} xmlref_problem;

/* The parser's request for an external entity, and the resolver's answer. */
typedef struct xmlref_request {
    const char *system_id; /* as written */
    const char *public_id; /* or NULL */
    const char *base;      /* the name of the entity that holds the declaration */
    bool parameter;        /* a parameter entity or the external subset */
    xmlref_buffer *bytes;  /* append all of the entity's bytes here */
    xmlref_buffer *name;   /* append its name here, or for XMLREF_FAILED, the reason */
    bool subset;           /* the external subset */
    xmlref_parser *lender; /* set this for XMLREF_LENT */
} xmlref_request;

typedef enum xmlref_resolution {
    XMLREF_LOADED,
    XMLREF_DECLINED, /* leave the entity unread, as a non-validating parser may */
    XMLREF_FAILED,   /* stop the parse with XMLREF_RULE_ENTITY_UNREADABLE */
    /* For the external subset only: `lender` has read it, as far as XMLREF_END_DOCTYPE, and it is
     * not read again. No events show its declarations. Its general entities follow those of the
     * internal subset, and its attribute definitions are the only ones that apply. The lender must
     * outlive the borrower, and serves one at a time. */
    XMLREF_LENT
} xmlref_resolution;

/* A limit of 0 takes its default. */
typedef struct xmlref_limits {
    size_t depth;      /* of elements, of entities and of content models: 10,000 */
    size_t token;      /* bytes of UTF-8 in one tag, comment, PI or declaration: 64 MiB */
    size_t attributes; /* on one element: 100,000 */
    size_t expansion;  /* bytes from entities and defaults for each byte of input, once they come
                          to 8 MiB: 100 */
} xmlref_limits;

/* Options of zeros are the safe defaults. What they point to must outlive the parser. */
typedef struct xmlref_options {
    const char *name; /* of the document, for positions and as the base of its entities */
    bool no_namespaces;
    xmlref_limits limits;
    const xmlref_allocator *allocator;

    /* What is known of the document's encoding from outside. The order of precedence is `encoding`,
     * a byte order mark, the charset in `content_type`, the encoding declaration, UTF-8. */
    const char *encoding;
    const char *content_type; /* the value of an HTTP Content-Type header */
    bool rfc3023;             /* text/xml without a charset is US-ASCII, as before RFC 7303 */

    /* Without a resolver no external entity is read. See xmlref_resolve_file in resolve.h. */
    xmlref_resolution (*resolve)(void *user, xmlref_request *request);
    void *resolve_user;

    /* Liberal mode repairs every fault in place of stopping at the first, so that only a limit or
     * a failed resolver gives XMLREF_ERROR. Each repair goes to `report`. */
    bool liberal;
    /* Liberal mode looks over a sixteenth of `limits.token` before the root starts, to find a
     * second root or a missing end. With this it does not, and gives each event as its input comes.
     */
    bool no_look_ahead;

    /* For a validator. Adds XMLREF_ENTERED_ENTITY events, and sends to `report` the validity errors
     * that no event shows: badly nested parameter entities, and undeclared entities. */
    bool validity_facts;
    /* The system identifier of an external subset to read in place of any that the document
     * names. A document with no DOCTYPE then gets one whose name is absent. */
    const char *external_subset;

    /* May be NULL. The problem lives until it returns, and it must not call the parser. */
    void (*report)(void *user, const xmlref_problem *problem);
    void *report_user;

    void *reserved[8]; /* leave them zero: later options take their place */
} xmlref_options;

/* `options` is copied, and may be NULL. Returns NULL when it cannot allocate. */
xmlref_parser *xmlref_parser_new(const xmlref_options *options);
void xmlref_parser_free(xmlref_parser *parser);

/* Gives the parser its next piece of input: once at the start, then after each XMLREF_NEED_INPUT.
 * The bytes are borrowed until the next XMLREF_NEED_INPUT. `last` says that no more will come. */
void xmlref_feed(xmlref_parser *parser, const void *bytes, size_t length, bool last);

/* To save time, the parser gathers pieces of a few bytes until a tag ends, and looks again at a
 * long unfinished token only once its size has doubled. It also holds an error back until the
 * source line is whole. A caller who must have every event of the input so far, as on a socket,
 * calls this after xmlref_feed. Each call may cost a pass over the unfinished token. In liberal
 * mode, the end of the root element still waits for what follows it. */
void xmlref_flush(xmlref_parser *parser);

/* Never NULL. The event belongs to the parser. */
const xmlref_event *xmlref_next(xmlref_parser *parser);

/* After XMLREF_ERROR, the reason, which lives as long as the parser. Otherwise NULL. */
const xmlref_problem *xmlref_error(const xmlref_parser *parser);

/* Where the latest event begins. Lines are counted on demand; asking at every event is linear. */
xmlref_position xmlref_locate(xmlref_parser *parser);

/* The same for a place in one of the latest event's strings, if that stands in the source as it is.
 */
xmlref_position xmlref_locate_within(xmlref_parser *parser, const char *p);

/* The source line around that place, as in xmlref_problem, but only as far as it has been fed. It
 * lives until the parser is next called. `p` may be NULL, for where the event begins. */
xmlref_string xmlref_excerpt(xmlref_parser *parser, const char *p, size_t *offset);

/* The length in bytes of the longest Name, or with `nmtoken` Nmtoken, at the start of UTF-8 text.
 */
size_t xmlref_name_length(xmlref_string text, bool nmtoken);

/* A count of the bytes that the parser has passed over, repeats included. Tests use it to show
 * that time is linear without a clock. */
uint64_t xmlref_work(const xmlref_parser *parser);

typedef enum xmlref_evidence {
    XMLREF_BY_CALLER,
    XMLREF_BY_BYTE_ORDER_MARK,
    XMLREF_BY_CHARSET,
    XMLREF_BY_MEDIA_TYPE, /* RFC 3023's default for text/xml */
    XMLREF_BY_DECLARATION,
    XMLREF_BY_FIRST_BYTES, /* they are not UTF-8, and no usable declaration says what they are */
    XMLREF_BY_DEFAULT
} xmlref_evidence;

/* The name of the document's encoding, a static string, and in `evidence`, unless that is NULL,
 * what decided it. Returns NULL while it is undecided, which ends before the first event. In
 * liberal mode a misplaced declaration can still change it until the root element starts. */
const char *xmlref_encoding(const xmlref_parser *parser, xmlref_evidence *evidence);

XMLREF_END_API
#endif
