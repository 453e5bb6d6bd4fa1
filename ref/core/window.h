/* Waiting for input, which window.c alone decides. */
#ifndef XMLREF_WINDOW_H
#define XMLREF_WINDOW_H

#include "state.h"

/* How far past a token a policy may look without that counting as part of it. */
enum { LOOKAHEAD = 4096 };

/* Whether more may yet be added to the text being read. */
bool xmlref_more_may_come(const xmlref_parser *parser);

/* Whether what stands at `p` is too near the end of the input so far to be judged. */
bool xmlref_starved(const xmlref_parser *parser, const char *p);

/* For a token that no delimiter closes: passes on its end, unless more input could lengthen it. */
const char *xmlref_undelimited(const xmlref_parser *parser, const char *end);

/* These take steps until there is an event. The first goes on from one that has ended at `end`, and
 * the second is for a parser that is not RUNNING. */
const xmlref_event *xmlref_go_on(xmlref_parser *parser, const char *end);
const xmlref_event *xmlref_start_again(xmlref_parser *parser);

static inline const char *take_step(xmlref_parser *parser, step_function *step)
{
    parser->event.type = XMLREF_NEED_INPUT;
    parser->attempt.faults = parser->attempt.expanded = 0;
    return step(parser, parser->token = parser->cursor);
}

static inline const xmlref_event *finish_step(xmlref_parser *parser, const char *end)
{
    if (unlikely(!end || end >= parser->watch || parser->event.type == XMLREF_NEED_INPUT))
        return xmlref_go_on(parser, end);
    parser->cursor = end;
    return &parser->event;
}

#endif
