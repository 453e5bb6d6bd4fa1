/* What the reference says is right for any input, under the choices of another parser's profile. */
#ifndef ASSAY_REFERENCE_H
#define ASSAY_REFERENCE_H

#include "run/profile.h"
#include "xmlref/output.h"
#include "xmlref/parser.h"

typedef struct asked_input {
    test_suite *suite; /* for its features */
    const parser_profile *profile;
    bool command; /* the parser is one, and so cannot be told that an entity is absent */
    const assay_request *request;
    bool wary; /* it is a random input, so the ruling has the needs of doubts.h too */
} asked_input;

/* The makings of a case. Its strings last until the program ends. */
typedef struct ruling {
    assay_outcome verdict; /* ASSAY_LIMIT if the reference cannot tell */
    const char *rule;      /* for a rejection */
    const char *message;   /* and why, with the place */
    const char *needs;     /* the features and choices on which the verdict and the trace rest */
    size_t data_size; /* roughly; entities, defaults and URIs can make it far exceed the input's */
} ruling;

ruling reference_rule(const asked_input *input);

/* Appends the trace of an input that reference_rule accepts. */
void reference_trace(const asked_input *input, xmlref_buffer *trace);

/* For the events of such an input, which xmlref_next gives. It must not move. */
typedef struct reference_reader {
    asked_input input;
    xmlref_parser *parser;
    xmlref_buffer needs;
    struct doubts *doubts; /* or NULL */
    bool uses_entities;
} reference_reader;

void reference_start(reference_reader *reader, const asked_input *input);
void reference_end(reference_reader *reader);

/* It lasts until the program ends. */
const char *describe_place(xmlref_position place);

#endif
