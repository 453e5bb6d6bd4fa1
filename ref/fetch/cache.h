/* Saved responses, in files that later releases must read. A file's name is a SHA-256 of the
 * method, URL, body, headers, cookies, credentials, proxy and TLS options. It is written under
 * another name and then renamed. A reader passes over fields that it does not know.
 *
 *     xmlref-cache 1
 *     length 00000000000000000004
 *     created 1798882800
 *     status 200
 *     redirects 0
 *     sets-cookies 0
 *     type-only 1
 *     url https://example.org/data.xml
 *     header Content-Type: text/xml
 *
 *     <a/>
 */
#ifndef XMLREF_FETCH_CACHE_H
#define XMLREF_FETCH_CACHE_H

#include <stdio.h>

#include "transfer.h"

/* What is known of a response besides its body. None of it is secret. */
typedef struct response {
    long http_status;
    xmlref_buffer url;     /* after redirects, less the query */
    xmlref_buffer headers; /* a list of "Name: value", less cookies */
    uint64_t redirects;
    bool sets_cookies;
    bool type_only; /* of the headers, only Content-Type is kept */
} response;

/* An entry of zeros is not in use. */
typedef struct cache_entry {
    xmlref_buffer path, draft_path;
    FILE *draft;
    uint64_t length; /* of the body in the draft */
} cache_entry;

/* Names the entry after everything that could change the answer. If the folder cannot be made, or
 * is not private, it warns and leaves the entry out of use. */
void xmlref_cache_find(cache_entry *entry, const char *folder, request *asked, const outgoing *sent,
                       const xmlref_buffer *cookies);

/* Returns a file at the start of the body, or -1 if there is no whole entry that is young enough.
 */
int xmlref_cache_open(cache_entry *entry, uint64_t max_age, response *answer);

/* An entry is written as a draft, which replaces the old one only when it is kept. */
void xmlref_cache_begin(cache_entry *entry, request *asked, response *answer);
void xmlref_cache_append(cache_entry *entry, xmlref_string bytes);
void xmlref_cache_close(cache_entry *entry, request *asked, bool keep);

#endif
