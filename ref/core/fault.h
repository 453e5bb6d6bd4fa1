/* What happens when a step cannot go on as written: it waits, fails or repairs. */
#ifndef XMLREF_FAULT_H
#define XMLREF_FAULT_H

#include "state.h"

#define FORMATTED __attribute__((cold, format(printf, 4, 5)))

/* Whether more may yet be added to the text being read. */
bool xmlref_more_may_come(const xmlref_parser *parser);

/* Whether what stands at `p` is too near the end of the input so far to be judged. */
bool xmlref_starved(const xmlref_parser *parser, const char *p);

/* The one place that decides whether an error stops the parse. Returns true in liberal mode, and
 * the caller then makes the rule's repair; if false, the caller returns NULL. */
bool xmlref_fault(xmlref_parser *parser, xmlref_rule rule, const char *at, const char *format,
                  ...) FORMATTED;

/* The same for a fault of syntax. It is also false when the parser is starved at `p`. */
bool xmlref_expected(xmlref_parser *parser, xmlref_rule rule, const char *p, const char *what)
    __attribute__((cold));

/* The same for a '<!' that no keyword follows, which may only have been cut short. */
bool xmlref_bad_keyword(xmlref_parser *parser, xmlref_rule rule, const char *p,
                        const char *message);

/* Stops in either mode, for a limit or the like. Returns NULL. */
const char *xmlref_stop(xmlref_parser *parser, xmlref_rule rule, const char *at, const char *format,
                        ...) FORMATTED;
const char *xmlref_out_of_memory(xmlref_parser *parser) __attribute__((cold));

/* Reports a validity error if the options ask for them. Returns false for want of memory. */
bool xmlref_invalid(xmlref_parser *parser, xmlref_rule rule, const char *at, const char *format,
                    ...) FORMATTED;

/* If the parse has just stopped at this rule, says where the unclosed construct began. Returns
 * NULL. */
const char *xmlref_began_at(xmlref_parser *parser, xmlref_rule rule, const opening *start);

static inline const char *began(xmlref_parser *parser, xmlref_rule rule, const char *at)
{
    return xmlref_began_at(parser, rule, &(opening){.at = at});
}

/* Reports the flaws before `p`. Returns false if the parse stops at one. */
bool xmlref_report_flaws(xmlref_parser *parser, const char *p);
bool xmlref_check_token(xmlref_parser *parser, const char *end);
void xmlref_set_watch(xmlref_parser *parser);

xmlref_position xmlref_position_of(xmlref_parser *parser, const char *p);

/* How far past a token a repair may look without counting as part of it. */
enum { LOOKAHEAD = 4096 };

static inline bool within_limit(xmlref_parser *parser, const char *end)
{
    return (size_t)(end - parser->token) <= parser->options.limits.token ||
           xmlref_check_token(parser, end);
}

/* Called when a token's syntax is complete, before acting on it. */
static inline bool reached(xmlref_parser *parser, const char *end)
{
    return likely(end <= parser->watch) || xmlref_check_token(parser, end);
}

static inline bool append(xmlref_parser *parser, xmlref_buffer *buffer, const void *bytes,
                          size_t length)
{
    return xmlref_buffer_append(buffer, bytes, length) || xmlref_out_of_memory(parser);
}

static inline bool append_string(xmlref_parser *parser, xmlref_buffer *buffer, xmlref_string string)
{
    return append(parser, buffer, string.data, string.length);
}

static inline bool reserve(xmlref_parser *parser, xmlref_buffer *buffer, size_t more)
{
    return xmlref_buffer_reserve(buffer, more) || xmlref_out_of_memory(parser);
}

static inline bool add(xmlref_parser *parser, xmlref_table *table, xmlref_string key, size_t value)
{
    table->allocator = parser->options.allocator;
    return xmlref_table_add(table, key, value) || xmlref_out_of_memory(parser);
}

/* For a token that is repaired as a whole. Takes the answer of xmlref_fault or xmlref_expected and
 * returns NULL, which passes up to the function that asks must_repair. */
static inline const char *abandon(xmlref_parser *parser, bool repair)
{
    parser->broken = repair;
    return NULL;
}

static inline const char *reject(xmlref_parser *parser, xmlref_rule rule, const char *p,
                                 const char *what)
{
    return abandon(parser, xmlref_expected(parser, rule, p, what));
}

static inline bool must_repair(xmlref_parser *parser)
{
    bool broken = parser->broken;
    parser->broken = false;
    return broken;
}

#endif
