/* Files. A function here that returns false has said why, through fail(). */
#ifndef ASSAY_FILES_H
#define ASSAY_FILES_H

#include "support/failure.h"
#include "support/memory.h"

/* Appends a file's bytes; "-" is standard input. */
bool load_file(const char *path, xmlref_buffer *bytes);

/* Makes the folders of the path as needed; "-" is standard output. */
bool save_file(const char *path, xmlref_string bytes);

/* Gives a file, which is made if need be, to `change`, and replaces it with what that appends to
 * `out`. Other processes that do the same take turns. Whatever happens, the file holds either its
 * old bytes or all of the new ones, and a link stays a link. */
bool change_file(const char *path,
                 bool (*change)(void *user, xmlref_string old, xmlref_buffer *out), void *user);

/* Whether two paths are equal, or lead to one regular file. */
bool is_same_file(const char *a, const char *b);

typedef enum file_kind { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_OTHER } file_kind;

/* Says nothing through fail(). A link that is not followed is FILE_OTHER. */
file_kind kind_of_file(const char *path, bool follow);

/* Gives `visit` the path of each entry, in the order of their names' bytes. */
bool list_folder(const char *folder, void (*visit)(void *user, const char *path), void *user);

/* Makes a new one among the system's temporary files, or returns NULL. */
const char *make_temporary_folder(void);

/* Does not follow links, and ignores failures. */
void remove_tree(const char *path);

/* The file of this program, with links resolved. */
const char *own_path(void);

/* The installed data and adapters, found from the executable so that the tree can be moved. */
const char *data_path(const char *name);
const char *adapter_path(const char *name);

#endif
