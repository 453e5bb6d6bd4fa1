/* URI references: RFC 3986. */
#ifndef XMLREF_URI_H
#define XMLREF_URI_H

#include "xmlref/buffer.h"

/* Each part keeps its delimiter, as in "http:" "//host" "/path" "?query" "#fragment", so an empty
 * part is an absent one. */
typedef struct uri {
    xmlref_string scheme, authority, path, query, fragment;
} uri;

uri xmlref_split_uri(xmlref_string text);

/* Appends the target of the reference. A base that is itself relative gives a result that can be
 * resolved again. Neither may lie in `out`. */
void xmlref_resolve_uri(xmlref_buffer *out, uri base, uri reference);

/* Folds '.' and '..' in the path that runs from `start` to the end of the buffer. A relative path
 * keeps any '..' that leads out of it. */
void xmlref_remove_dot_segments(xmlref_buffer *path, size_t start);

/* A path as far as its last slash. */
static inline xmlref_string uri_folder(xmlref_string path)
{
    while (path.length && path.data[path.length - 1] != '/')
        path.length--;
    return path;
}

#endif
