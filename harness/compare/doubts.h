/* A random input wanders into every corner in which the specification leaves a choice, makes
 * something an error that a parser may or may not report, or can be read in two ways. These
 * functions follow the reference through an input, and add a need for each such corner. Where no
 * feature covers it, the need is one that no profile meets, so that the input is not judged. */
#ifndef ASSAY_DOUBTS_H
#define ASSAY_DOUBTS_H

#include "compare/reference.h"

typedef struct doubts {
    const asked_input *input;
    xmlref_buffer *needs;
    xmlref_table names; /* with flags for what the DTD has said of each */
    size_t depth;
    bool in_dtd, read_external, has_parameters, standalone, large;
} doubts;

void doubts_start(doubts *d, const asked_input *input, xmlref_buffer *needs);
void doubt_event(doubts *d, const xmlref_event *event);

/* An external entity is wanted. `read` is NULL if it stays unread, and `chosen` is whether the
 * parser has the `choice` of reading its kind. */
void doubt_entity(doubts *d, const assay_entity *read, const char *choice, bool chosen);

/* The reference has gone on after an error. */
void doubt_error(doubts *d);

/* `problem` is the fatal error, or NULL. */
void doubts_end(doubts *d, const xmlref_problem *problem);

/* Appends a word and a space to a list of needs, unless the list has it. */
void add_need(xmlref_buffer *needs, const char *prefix, xmlref_string name);

bool is_predefined(xmlref_string entity);

#endif
