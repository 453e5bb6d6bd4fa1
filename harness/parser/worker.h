/* One process of a parser, as the two kinds of parser and the loop that drives them share it. */
#ifndef ASSAY_WORKER_H
#define ASSAY_WORKER_H

#include "parser/parser.h"
#include "parser/process.h"

/* An adapter is sent requests ahead of its answers, so that neither side waits for the other. */
enum { WINDOW = 128, WINDOW_BYTES = 256 * 1024 };

typedef struct pending {
    size_t number, size, most_output;
    const char *id;
    bool known_to_hang;
} pending;

typedef struct worker {
    process child;
    bool greeted;
    pending queue[WINDOW]; /* a ring of the questions sent, oldest first */
    size_t first, count, bytes;
    double deadline; /* for the oldest */
    xmlref_buffer outgoing, incoming;
    size_t sent, used;    /* of those two */
    xmlref_buffer errors; /* the start of what it has written to standard error of late */
    xmlref_buffer message;
} worker;

/* Takes the reply to the oldest question from what an adapter has written. Returns false if there
 * is none yet. After ASSAY_PROTOCOL or ASSAY_FLOOD nothing more of its output can be trusted. */
bool adapter_take_reply(tested_parser *parser, worker *w, reply *out);

/* Writes a question's files and starts a command on them. */
void command_start(tested_parser *parser, worker *w, const question *asked);

/* What a command's exit status says. */
assay_outcome command_outcome(int status);

#endif
