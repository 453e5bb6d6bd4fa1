/* Which local files a document may read. */
#ifndef XMLREF_FETCH_FILES_H
#define XMLREF_FETCH_FILES_H

#include "fetch.h"

/* Folders of zeros allow no file. All paths are free of symbolic links, and end with a slash. */
typedef struct folders {
    xmlref_buffer home;    /* the document's own, against which names are resolved; or empty */
    xmlref_buffer allowed; /* a list */
} folders;

/* Returns false, with the reason appended to `problem`, if a folder cannot be found. */
bool xmlref_folders_init(folders *places, const xmlref_fetch_settings *settings,
                         xmlref_buffer *problem);
void xmlref_folders_free(folders *places);

/* Appends the real path of a regular file to `path`. Returns NULL, or the reason why it may not be
 * read. Where `places` is NULL the user has named the file, and it may be anywhere. */
const char *xmlref_confine(const folders *places, const char *name, xmlref_buffer *path);

/* Gives what is left of an open file to `take`, in pieces, until that returns false. Returns 0, or
 * the error's number. */
int xmlref_read_pieces(int file, bool (*take)(void *user, xmlref_string bytes), void *user);

/* The same for a file that xmlref_confine has passed. */
int xmlref_read_file(const char *path, bool (*take)(void *user, xmlref_string bytes), void *user);

xmlref_resolution xmlref_resolve_confined(const folders *places, xmlref_request *entity);

#endif
