/* One exchange with a server: what is sent, and the one place where the network is used. */
#ifndef XMLREF_FETCH_TRANSFER_H
#define XMLREF_FETCH_TRANSFER_H

#include "request.h"

typedef enum http_verb { VERB_GET, VERB_HEAD, VERB_POST } http_verb;

/* What a request sends first. */
typedef struct outgoing {
    http_verb verb;
    xmlref_buffer url, body;
    xmlref_buffer headers; /* a list of "Name: value" */
    const char *body_type;
    bool soap;
} outgoing;

/* Works out the message from the method and the parameters, or makes the request fail. */
bool xmlref_compose(request *asked, outgoing *out);
void xmlref_outgoing_free(outgoing *out);

typedef struct exchange {
    request *asked; /* gives the options, and takes any failure */
    const outgoing *sent;
    const address *place;
    http_verb verb;
    bool at_home;           /* this is the origin to which the credentials belong */
    uint64_t time_left;     /* in milliseconds, or UINT64_MAX */
    xmlref_buffer *cookies; /* a list of "origin proxy\ncookie", read and updated */
    const atomic_int *interrupted;

    /* Takes the body, after which the fields below are set. Returning false is no failure. */
    bool (*take)(void *user, xmlref_string bytes);
    void *user;

    long http_status;       /* 0 if the answer was not HTTP */
    xmlref_buffer *headers; /* a list of "Name: value" */
    bool sets_cookies;
    bool lacks_ntlm; /* the server asks for it, and libcurl was built without it */
} exchange;

/* A thread's open connections, kept from one request to the next. NULL at first. */
typedef struct connections connections;

/* Follows no redirect. */
void xmlref_transfer(connections **kept, exchange *hop);
void xmlref_connections_free(connections *kept);

#endif
