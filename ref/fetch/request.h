/* One request: its options, where they came from, and how it ended. */
#ifndef XMLREF_FETCH_REQUEST_H
#define XMLREF_FETCH_REQUEST_H

#include "files.h"
#include "text.h"
#include "traits.h"
#include "url.h"

/* The status words, in the order in which they are written. */
enum {
    STATUS_FAILED = 1 << 0,
    STATUS_MALFORMED_URL = 1 << 1,
    STATUS_URL_ENCODING_ERROR = 1 << 2,
    STATUS_CONNECTION_FAILED = 1 << 3,
    STATUS_DNS_TIMEOUT = 1 << 4,
    STATUS_TIMEOUT = 1 << 5,
    STATUS_TOO_DEEP = 1 << 6,
    STATUS_REDIRECTED = 1 << 7,
    STATUS_NOT_REDIRECTED = 1 << 8,
    STATUS_HTTP_ERROR = 1 << 9,
    STATUS_PARTIALLY_FETCHED = 1 << 10,
    STATUS_FETCHED = 1 << 11,
    STATUS_CACHED = 1 << 12,
    STATUS_BASE64_DECODING_FAILED = 1 << 13,
    STATUS_CONTENT_ENCODING_ERROR = 1 << 14,
    STATUS_PARSING_FAILED = 1 << 15,
    STATUS_PARSED = 1 << 16,
    STATUS_PROCESSED = 1 << 17
};

/* A request of zeros has no options. */
typedef struct request {
    const char *values[OPTION(OPTION_COUNT)]; /* its own, or borrowed from a request around it */
    uint64_t own;                             /* a bit for each value that it owns */
    uint64_t refused;                         /* and for each that is wrong */
    xmlref_buffer parameters;                 /* a list of names and values, alternating */
    xmlref_buffer text;                       /* inline */

    address target;         /* of `url` or `uri`; empty if it has neither */
    address base;           /* of `base-url`, likewise */
    address reached;        /* where its result came from, if the elements in that are run */
    const char *origin;     /* the one to which its credentials belong, or NULL */
    const char *inner_base; /* for the URLs of the elements inside it, or NULL */

    /* Set in an element of a fetched document, which is not trusted. */
    const char *only_origin;
    size_t generation;

    unsigned status;
    xmlref_buffer message, warnings;
    xmlref_outcome outcome; /* less its strings */
} request;

/* Gives the request a value of its own. */
void xmlref_request_set(request *asked, xmlref_fetch_option option, xmlref_string value);

/* The same for an attribute, which a document wrote and which therefore may be refused. Returns
 * whether the attribute is fit to be copied to the output. */
bool xmlref_request_take(request *asked, const xmlref_attribute *attribute, const folders *allowed);

/* Once its own values are set: resolves its URL against `base`, fills in values from `parent` and
 * `defaults`, any of which may be NULL, and checks them all. What is wrong makes it fail. The
 * defaults are the caller's, and those that are BINDING overrule a looser value of its own. */
void xmlref_request_prepare(request *asked, const char *base, const request *parent,
                            const request *defaults);

void xmlref_request_free(request *asked);

bool xmlref_request_switch(const request *asked, xmlref_fetch_option option);
bool xmlref_request_chose(const request *asked, xmlref_fetch_option option, const char *choice);
/* Returns UINT64_MAX for no limit. */
uint64_t xmlref_request_limit(const request *asked, xmlref_fetch_option option);
/* The minor number of the oldest version of TLS 1 that it accepts. */
int xmlref_request_oldest_tls(const request *asked);
/* Its URL or file name as written, or NULL for inline text. */
const char *xmlref_request_source(const request *asked);

/* Adds the status, and keeps the first message. Returns false. */
bool xmlref_request_fail(request *asked, unsigned status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool xmlref_request_out_of_memory(request *asked);
/* If the settings' flag is there and set, makes the request fail and returns true. */
bool xmlref_request_interrupted(request *asked, const atomic_int *flag);
void xmlref_request_warn(request *asked, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void xmlref_request_append_status(const request *asked, xmlref_buffer *out);
void xmlref_request_report(request *asked, const char *final_url,
                           const xmlref_fetch_settings *settings);

/* A clock that never goes back, in milliseconds. */
uint64_t xmlref_milliseconds(void);

#endif
