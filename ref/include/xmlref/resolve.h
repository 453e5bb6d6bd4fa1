/* Loading external entities from local files. */
#ifndef XMLREF_RESOLVE_H
#define XMLREF_RESOLVE_H

#include "parser.h"

XMLREF_BEGIN_API

/* Appends to `path` the file that a system identifier names when the file `base` declares it, with
 * percent escapes decoded and `.` and `..` folded, and closes it with an uncounted NUL. Returns
 * false for a URL that is not a local file. It does not look at the file system. */
bool xmlref_resolve_path(const char *base, const char *system_id, xmlref_buffer *path);

/* A resolver for xmlref_options that reads regular files and never the network. It reads any file
 * that the process may, so give it only documents that you trust. `user` is not used. */
xmlref_resolution xmlref_resolve_file(void *user, xmlref_request *request);

XMLREF_END_API
#endif
