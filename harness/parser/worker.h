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
    spool *overflow;
} pending;

/* A reply that is not yet delivered. */
typedef struct held_reply {
    bool present;
    size_t number;
    assay_outcome outcome;
    xmlref_buffer content;
} held_reply;

typedef struct worker {
    process child;
    bool greeted;
    xmlref_buffer garbled; /* the mistake that its output is, unless it is about to crash */
    pending queue[WINDOW]; /* a ring of the questions sent, oldest first */
    size_t first, count, bytes;
    double deadline; /* for the oldest */
    xmlref_buffer outgoing, incoming;
    size_t used;          /* of `incoming` */
    xmlref_buffer errors; /* the start and end of what it has written to standard error of late */
    xmlref_buffer message;
    held_reply last;    /* its latest answer, until it has shown that it survived that */
    held_reply mistake; /* how it failed, while the question before that is tried by itself */
} worker;

/* What every parser accepts. */
#define TRIAL_REQUEST ((assay_request){.id = "trial", .document = {"<a/>", 4}})

void worker_init(worker *w);
void worker_free(worker *w);

/* Sends what there is to send. Otherwise as process_listen. */
double worker_listen(worker *w, double deadline);

/* Keeps `w->errors` short, after a wait. */
void worker_trim_errors(worker *w);

/* Stops the process, and puts how it ended in `w->message`. */
ending worker_stop(worker *w);

/* Completes `w->message` with what the process wrote to standard error. */
reply worker_explain(worker *w, assay_outcome outcome);

/* Takes the reply to the oldest question from what an adapter has written. Returns false if there
 * is none yet. After ASSAY_PROTOCOL or ASSAY_FLOOD nothing more of its output can be trusted. */
bool adapter_take_reply(tested_parser *parser, worker *w, reply *out);

/* Moves what has come of an accepting answer to the spool, but for its last byte. */
void adapter_spill(worker *w, spool *overflow);

/* Writes a question's files and starts a command on them. */
void command_start(tested_parser *parser, worker *w, const question *asked);

/* What a command's exit status says. */
assay_outcome command_outcome(ending how);

#endif
