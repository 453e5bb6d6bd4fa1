/* The parser under test: a persistent adapter or a plain command, behind one way of asking. */
#ifndef ASSAY_PARSER_H
#define ASSAY_PARSER_H

#include "protocol/request.h"
#include "support/memory.h"

typedef struct parser_settings {
    char **arguments; /* ends with NULL */
    bool adapter;
    size_t jobs;    /* processes at once; 0 for one on each processor */
    double timeout; /* seconds for one answer; 0 for the default */
} parser_settings;

typedef struct question {
    assay_request request;
    const char *path;     /* where the document already lies, with its entities, or NULL */
    size_t expected_size; /* of the answer, if known, so that a long one is not taken for a flood */
    bool known_to_hang;   /* so that it is not waited for as long */
} question;

/* For ASSAY_ACCEPT, `content` is an adapter's trace or a command's output. Otherwise it is the
 * parser's message or what went wrong. It lives until the receiver returns. */
typedef struct reply {
    assay_outcome outcome;
    xmlref_string content;
} reply;

/* Questions are numbered from 0. One may be prepared more than once. Each gets one reply, in no
 * fixed order, until `receive` returns false, after which the parser can only be closed. */
typedef struct interview {
    size_t count;
    void (*prepare)(void *user, size_t number, question *out);
    bool (*receive)(void *user, size_t number, reply answer);
    void *user;
} interview;

typedef struct tested_parser {
    parser_settings settings;
    const char *profile; /* from an adapter's greeting */
    struct worker *workers;
} tested_parser;

/* Starts the parser and tries it on `<a/>`. Exits, showing its standard error, if that fails. An
 * adapter's name with no slash is first looked for among the built-in ones. */
void parser_open(tested_parser *parser, parser_settings settings);

void parser_ask(tested_parser *parser, const interview *questions);

/* Lets adapters end by themselves. Returns false, having said so, if one then fails, as a leak
 * checker makes it do. */
bool parser_close(tested_parser *parser);

#endif
