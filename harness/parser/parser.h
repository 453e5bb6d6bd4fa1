/* The parser under test: a persistent adapter or a plain command, behind one way of asking. */
#ifndef ASSAY_PARSER_H
#define ASSAY_PARSER_H

#include "protocol/request.h"
#include "support/spool.h"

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
    /* If this is set, a long output is moved there as it comes, and the reply has only its end. */
    spool *overflow;
} question;

/* For ASSAY_ACCEPT, `content` is an adapter's trace or a command's output. Otherwise it is the
 * parser's message or what went wrong. It lives until the receiver returns. */
typedef struct reply {
    assay_outcome outcome;
    xmlref_string content;
} reply;

typedef enum process_state {
    PROCESS_WORKING, /* so its timeout begins again */
    PROCESS_IDLE,
    PROCESS_SPENT /* so it is stopped, and the reply is ASSAY_TIMEOUT */
} process_state;

struct process;

/* Questions are numbered from 0. One may be prepared more than once. Each gets one reply, in no
 * fixed order, until `receive` returns false, after which the parser can only be finished. */
typedef struct interview {
    size_t count;
    void (*prepare)(void *user, size_t number, question *out);
    bool (*receive)(void *user, size_t number, reply answer);
    void *user;
} interview;

/* Looks at a process many times a second, and once more if it ends. `user` is the interview's. */
typedef process_state process_observer(void *user, struct process *child);

typedef struct tested_parser {
    parser_settings settings;
    const char *profile; /* from an adapter's greeting */
    const char *failure; /* why a process could not be started, after which none is */
    struct worker *workers;
} tested_parser;

/* Starts the parser and tries it on `<a/>`. If that fails, the message has its standard error and
 * there is nothing to finish. An adapter's name with no slash is first looked for among the
 * built-in ones. */
bool parser_start(tested_parser *parser, parser_settings settings);

/* If a process cannot be started, questions are left with no reply. This then fails, as does
 * parser_finish. */
bool parser_ask(tested_parser *parser, const interview *questions);

/* The same, with only the process that parser_first_process gives. */
bool parser_ask_observed(tested_parser *parser, const interview *questions,
                         process_observer *observe);

/* If it is stopped, the next question starts another. */
struct process *parser_first_process(tested_parser *parser);

/* Lets adapters end by themselves. It fails if one then does, as a leak checker makes it. */
bool parser_finish(tested_parser *parser);

#endif
