/* URLs: libcurl parses them; here they are escaped, resolved and compared. */
#ifndef XMLREF_FETCH_URL_H
#define XMLREF_FETCH_URL_H

#include "xmlref/buffer.h"

/* An address of zeros is empty. */
typedef struct address {
    char *url;    /* absolute, with no credentials and no fragment */
    char *origin; /* "scheme://host:port"; NULL for a file, which shares an origin with nothing */
    char *path;   /* of a file, decoded; otherwise NULL */
    char *user, *password; /* as the URL gave them, decoded; or NULL */
} address;

/* Resolves a reference against `base`, which may be NULL, into an empty address. Only http, https,
 * ftp, ftps and file will do. Returns NULL, or a reason that does not quote the URL. */
const char *xmlref_address_parse(address *out, const char *base, const char *reference);
/* The same, always through libcurl. */
const char *xmlref_address_parse_any(address *out, const char *base, const char *reference);
void xmlref_address_free(address *place);

/* These two append text with percent escapes, having converted it to the encoding `label` unless
 * that is NULL, and return NULL or the reason for failing. The first escapes only what a URL cannot
 * hold; the second is for a name or a value in a query. */
const char *xmlref_escape_url(xmlref_buffer *out, const char *url, const char *label);
const char *xmlref_escape_parameter(xmlref_buffer *out, const char *text, const char *label);

static inline bool same_origin(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

static inline bool is_http(const address *place)
{
    return place->origin && strncmp(place->origin, "http", 4) == 0;
}

/* What follows "scheme://" or "//", or else all of the text. */
static inline const char *after_scheme(const char *url)
{
    const char *p = url + strcspn(url, ":/?#@");
    p += *p == ':';
    return strncmp(p, "//", 2) == 0 && (p == url || p[-1] == ':') ? p + 2 : url;
}

#endif
