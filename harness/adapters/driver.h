/* A driver runs one parser in this process: a request goes in, and an outcome and a trace come out.
 * main.c makes an adapter of one; fuzzers and benchmarks link them directly. No driver reads a file
 * or the network, and an entity that the request lacks is left unread. */
#ifndef ASSAY_DRIVER_H
#define ASSAY_DRIVER_H

#include <stdio.h>

#ifdef __cplusplus
#include "xmlref/buffer.h"
extern "C" {
#endif

#include "protocol/request.h"

/* Start with zeros, use it for any number of requests, and end with assay_answer_free. */
typedef struct assay_answer {
    bool verdict_only; /* set by the caller: the parser reports its events, but no trace is made */
    assay_outcome outcome;
    xmlref_buffer trace;   /* for ASSAY_ACCEPT; not in normal form. Or what a library writes. */
    xmlref_buffer message; /* for the other outcomes, in the parser's words */
    bool after_fatal; /* set by a driver whose parser has reported a fatal error and may go on */
    bool continued;   /* text or a tag was reported after that */
    /* If the caller sets `may_spill`, the start of a long trace is moved to a temporary file. */
    bool may_spill;
    FILE *spilled;
    size_t spilled_length;
} assay_answer;

typedef struct assay_driver {
    const char *profile; /* all of it but the version */
    const char *(*version)(void);
    void (*parse)(const assay_request *request, assay_answer *answer);
    /* May be NULL. Takes the adapter's own arguments, and returns false if they are wrong. */
    bool (*configure)(int count, char **arguments);
} assay_driver;

/* Each is in the library assay_driver_NAME. */
extern const assay_driver assay_ref, assay_expat, assay_libxml2, assay_xerces, assay_pugixml;

void assay_parse(const assay_driver *driver, const assay_request *request, assay_answer *answer);
void assay_answer_free(assay_answer *answer);

/* For drivers: whether to set the handlers that `word` of the frame `unset` names. */
static inline bool assay_wants(const assay_request *request, const char *word)
{
    return !request->unset || !assay_has_word(request->unset, word);
}

/* For drivers: the output encoding that a request for writing names, or NULL for the default. */
static inline const char *assay_output_encoding(const assay_request *request)
{
    return strcmp(request->write, "default") == 0 ? NULL : request->write;
}

/* For drivers: drops all that has been reported, as after the document of the frame `before`. */
void assay_forget(assay_answer *answer);

/* For drivers that write to `trace` themselves: call it between events. */
void assay_spill(assay_answer *answer);

/* For drivers. The first rejection stands, and later ones are ignored. */
void assay_reject(assay_answer *answer, assay_outcome outcome, const char *message);
void assay_line(assay_answer *answer, const char *keyword, const xmlref_string *fields,
                size_t count);

/* For a verdict alone, the fields are not even worked out. */
#define ASSAY_LINE(answer, keyword, ...)                                                           \
    ((answer)->verdict_only                                                                        \
         ? (void)0                                                                                 \
         : assay_line(answer, keyword, (xmlref_string[]){__VA_ARGS__},                             \
                      sizeof((xmlref_string[]){__VA_ARGS__}) / sizeof(xmlref_string)))

#ifdef __cplusplus
}
#endif
#endif
