/* From a body to a plan, by way of the parser that the request names. */
#ifndef XMLREF_FETCH_PARSE_BODY_H
#define XMLREF_FETCH_PARSE_BODY_H

#include "plan.h"
#include "xmlref/feed.h"
#include "xmlref/html.h"

enum { MOST_FOLLOWED = 1000 /* requests that fetched documents may make, in all */ };

typedef struct body_parser {
    /* Set these, with the rest as zeros, and the settings of `result`. */
    request *asked;
    xmlref_options options;
    const char *url; /* for a feed's relative links, or NULL */
    plan result;
    bool cut_short;     /* the body lacks its end, so faults from here on are repaired */
    bool may_be_cut;    /* that may become true after the first piece */
    uint64_t most_text; /* limit on the bytes of XML held */

    xmlref_parser *parser;
    xmlref_html *html;
    xmlref_feed_reader *feed;
    uint64_t feed_text; /* bytes that the feed reader has been given, and may be holding */
    xmlref_buffer first_repair;
    bool began, newer; /* newer: the body is XML 1.1, and is going into XML 1.0 */
} body_parser;

/* Parses the next piece. Returns false once the request has failed in its parsing. */
bool xmlref_parse_body_piece(body_parser *job, xmlref_string bytes, bool last);
void xmlref_body_parser_free(body_parser *job);

#endif
