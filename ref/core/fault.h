/* How a production names a fault, and who decides what follows. */
#ifndef XMLREF_FAULT_H
#define XMLREF_FAULT_H

#include "state.h"

/* Only the rule and the place are always set. */
typedef struct fault {
    xmlref_rule rule;
    const char *at;
    const char *end;     /* of what has been read whole; a flaw before it is reported first */
    const char *depends; /* the fault is real only if enough input has come after this place */
    opening began;       /* of the construct that was not closed */

    /* What was being read */
    const char *from; /* the start of the part at fault */
    const struct reference *reference;
    xmlref_string *value; /* an attribute's, as far as the fault */
    xmlref_string *local; /* the local part of a name in a tag */
    bool flaw;            /* nothing: the fault is in the bytes, and the decoder has got past it */

    /* The message: what was expected, or else a format */
    const char *wanted, *format;
    va_list *arguments;
} fault;

/* The core's own policy makes the first fault the error. Another may stand in for the production
 * that named it, and return what that would have; or it may read the whole token and abandon()
 * the step. So that it can look ahead there, the root element starts and ends through it too. */
typedef struct policy {
    const char *(*fault)(xmlref_parser *parser, const fault *found);
    step_function *start_root, *end_root;
    /* The cursor has come to the parser's `appointment`, between two steps. */
    void (*arrive)(xmlref_parser *parser);
    /* The token is past its limit. Returns true if it has set a step that reads less. May be NULL.
     */
    bool (*overlong)(xmlref_parser *parser);
    size_t patience; /* how many bytes after a flaw are worth waiting for */
} policy;

#define FORMATTED __attribute__((cold, format(printf, 3, 4)))

/* A production returns the result of one of these. */
const char *xmlref_fault(xmlref_parser *parser, fault found, const char *format, ...) FORMATTED;
const char *xmlref_unexpected(xmlref_parser *parser, fault found, const char *wanted)
    __attribute__((cold));
const char *xmlref_expected(xmlref_parser *parser, xmlref_rule rule, const char *at,
                            const char *wanted) __attribute__((cold));
/* For a '<!' that no keyword follows, which may only have been cut short. */
const char *xmlref_bad_keyword(xmlref_parser *parser, xmlref_rule rule, const char *p,
                               const char *message) __attribute__((cold));

/* These stop the parse under any policy, for a limit or the like. They return NULL. */
const char *xmlref_stop(xmlref_parser *parser, fault found, const char *format, ...) FORMATTED;
const char *xmlref_out_of_memory(xmlref_parser *parser) __attribute__((cold));

/* Reports a validity error if the options ask for them. Returns false if the parse stops. */
bool xmlref_invalid(xmlref_parser *parser, fault found, const char *format, ...) FORMATTED;

/* For a policy: make the fault the error, or pass it to the options' `report`. They return NULL and
 * false if the parse stops. */
const char *xmlref_refuse(xmlref_parser *parser, const fault *found);
bool xmlref_report_fault(xmlref_parser *parser, const fault *found);

/* Names the flaws in the token as far as `end`, and holds it to the limit on length. window.c does
 * that after each step; a production does it only before an act that cannot be undone. */
bool xmlref_check_token(xmlref_parser *parser, const char *end);
/* Names the flaws before `p`. Returns false if the parse stops at one. */
bool xmlref_report_flaws(xmlref_parser *parser, const char *p);
void xmlref_set_watch(xmlref_parser *parser);

/* The source in which a place is shown, and the place there. */
source *xmlref_source_of(xmlref_parser *parser, const char **p);

/* These give a buffer or table the parser's allocator, so one of zeros is ready for them. */
static inline bool reserve(xmlref_parser *parser, xmlref_buffer *buffer, size_t more)
{
    buffer->allocator = parser->options.allocator;
    return xmlref_buffer_reserve(buffer, more) || xmlref_out_of_memory(parser);
}

static inline bool append(xmlref_parser *parser, xmlref_buffer *buffer, const void *bytes,
                          size_t length)
{
    return reserve(parser, buffer, length) && xmlref_buffer_append(buffer, bytes, length);
}

static inline bool append_string(xmlref_parser *parser, xmlref_buffer *buffer, xmlref_string string)
{
    return append(parser, buffer, string.data, string.length);
}

static inline bool add(xmlref_parser *parser, xmlref_table *table, xmlref_string key, size_t value)
{
    table->allocator = parser->options.allocator;
    return xmlref_table_add(table, key, value) || xmlref_out_of_memory(parser);
}

#endif
