/* Getting a request's bytes: from a server by way of its redirects, from the cache, or from a file.
 */
#ifndef XMLREF_FETCH_RETRIEVE_H
#define XMLREF_FETCH_RETRIEVE_H

#include "cache.h"
#include "gzip/unpack.h"

typedef struct retrieval {
    request *asked;
    const folders *allowed; /* NULL if the user has named the file */
    const char *cache_folder;
    connections **kept;
    xmlref_buffer *cookies;
    bool cookies_wanted; /* by a later request, so that a saved response cannot stand in */
    const atomic_int *interrupted;
    xmlref_receiver *receive;
    void *user;

    response answer;
    xmlref_buffer base;       /* for the body's relative URLs: the answer's, with nothing masked */
    const char *content_type; /* the option, or else the header, or NULL */
    bool began;               /* the receiver has been called */
    bool stopped;             /* and has returned false */
    unpacker body;
    uint64_t packed_length;
    cache_entry entry;
} retrieval;

/* Any failure is the request's. */
void xmlref_retrieve(retrieval *job);

/* Saves the response if it is wanted in the cache and the request, parsing too, has not failed. */
void xmlref_retrieval_settle(retrieval *job);
void xmlref_retrieval_free(retrieval *job);

/* If a Refresh header's value, or the start of an HTML page, sends the reader on to a URL without
 * a long wait, appends that URL and returns true. */
bool xmlref_refresh_target(xmlref_string value, xmlref_buffer *url);
bool xmlref_meta_refresh_target(xmlref_string page, const xmlref_options *options,
                                xmlref_buffer *url);

#endif
