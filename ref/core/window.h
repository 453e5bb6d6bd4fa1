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

#endif
