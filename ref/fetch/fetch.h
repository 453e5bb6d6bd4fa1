/* Fetching URLs, and replacing <parse> elements with their results. This layer alone needs libcurl.
 * The manual's pages on fetch and expand say what the options mean and what is refused.
 *
 * libcurl can raise SIGPIPE, which the caller should ignore. */
#ifndef XMLREF_FETCH_H
#define XMLREF_FETCH_H

#include <stdatomic.h>

#include "xmlref/parser.h"

typedef enum xmlref_fetch_option {
#define XMLREF_FETCH_OPTION(symbol, name, argument, traits, help) XMLREF_FETCH_##symbol,
#include "options.def"
#undef XMLREF_FETCH_OPTION
    XMLREF_FETCH_OPTION_COUNT
} xmlref_fetch_option;

/* How one request ended. Its strings hold no password, and live until the callback returns. */
typedef struct xmlref_outcome {
    const char *source;       /* the URL or file name as written; NULL for inline text */
    const char *final_url;    /* where redirects led, less the query; NULL if there were none */
    xmlref_position position; /* of the element; `line` is 0 if there is none */
    const char *status;       /* words, separated by spaces */
    const char *message;      /* why it failed, or NULL */
    const char *warnings;     /* lines, each closed by a line feed */
    bool failed, too_large;
    long http_status; /* 0 if there is none */
    uint64_t body_length, depth, repairs;
    uint64_t start_time, end_time, parsing_time; /* milliseconds; the first two since the start */
} xmlref_outcome;

/* Settings of zeros are the safe defaults. What they point to must outlive their use. */
typedef struct xmlref_fetch_settings {
    /* The request to make, if XMLREF_FETCH_URL is set; and the defaults of every <parse> element.
     * A switch is "true" or "false", and headers are separated by line feeds. Credentials go to the
     * origin of the URL, or else of the base URL, and to no other. */
    const char *values[XMLREF_FETCH_OPTION_COUNT];
    const char *const *parameters; /* of the request to make: "name=value", closed by NULL */

    /* The file that is being expanded, whose folder it may read. NULL if it has none. */
    const char *document;
    const char *const *folders; /* others that it may read, closed by NULL */
    const char *cache_folder;   /* by default xmlref in $XDG_CACHE_HOME or ~/.cache */

    size_t parallel;     /* requests at once: 16 */
    size_t follow_depth; /* generations of fetched documents whose <parse> elements are run */

    /* May be NULL. Once a signal handler has set it, the requests that are left fail within a
     * second, and are written and reported as any others. */
    const atomic_int *interrupted;

    /* For results: only the limits, `no_namespaces` and `rfc3023` are used. */
    xmlref_options parser;

    /* Never called at the same time, but from any thread. `write` takes the output, and returns
     * false to stop the work. `report` hears of the requests in the order of their end tags. */
    bool (*write)(void *user, xmlref_string bytes);
    void (*report)(void *user, const xmlref_outcome *outcome);
    void *user;
} xmlref_fetch_settings;

typedef struct xmlref_expansion xmlref_expansion;

/* Returns NULL, with the reason appended to `problem`, if a setting is wrong or memory is short. */
xmlref_expansion *xmlref_expansion_new(const xmlref_fetch_settings *settings,
                                       xmlref_buffer *problem);
void xmlref_expansion_free(xmlref_expansion *job);

/* When the settings have no URL, takes each event of the document to expand. Nothing is fetched
 * yet. Returns false when it cannot allocate. */
bool xmlref_expansion_add(xmlref_expansion *job, xmlref_parser *parser, const xmlref_event *event);

/* A resolver for that document, whose `user` is the job. It reads only what the document may. */
xmlref_resolution xmlref_expansion_resolve(void *job, xmlref_request *entity);

/* Makes the requests and writes the output; once, and for a document only after its last event.
 * Returns false if `write` did, or memory ran out. A request that fails is only reported. */
bool xmlref_expansion_run(xmlref_expansion *job);

/* Takes a body in pieces, of which the first is empty. `url` is where redirects led, less the
 * query. It and `content_type` may be NULL, and live until the request has been reported. Returns
 * false to stop the transfer. */
typedef bool xmlref_receiver(void *user, const char *url, const char *content_type,
                             xmlref_string bytes);

/* In place of xmlref_expansion_run: makes the request, and gives its body unparsed to `receive`,
 * with the settings' `user`. The body is whole only if the outcome then reported has not failed. */
void xmlref_expansion_download(xmlref_expansion *job, xmlref_receiver *receive);

/* Appends a URL, which may be malformed, less its credentials, and closes it with an uncounted NUL.
 * Any parameter may be a secret, so all their values are masked, and the fragment. */
void xmlref_redact_url(xmlref_buffer *out, const char *url);

#endif
