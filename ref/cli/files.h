/* From a command's operands to the list of documents that they name. */
#ifndef XMLREF_FILES_H
#define XMLREF_FILES_H

#include "options.h"

typedef struct listed_file {
    char *path;
    int error; /* why the walk could not read this file or folder, as an errno; or 0 */
} listed_file;

typedef struct file_list {
    xmlref_buffer globs; /* of `const char *` */
    const char *match;

    listed_file *files;
    size_t count;
    bool walked; /* some operand is a folder */
} file_list;

/* The entries of a table of options that choose among a folder's files. */
// clang-format off
#define FILE_LIST_OPTIONS(files)                                                                   \
    {"glob", "PATTERN", "take a folder's files with such names, in any letter case",               \
     .list = &(files).globs},                                                                      \
    {"match", "REGEX", "take a folder's files whose names this expression matches",                \
     .text = &(files).match}
// clang-format on

/* Lists the operands in their order, with each folder replaced by its matching files in the order
 * of their names' bytes. Any other operand is listed as it is, whether or not it exists. Returns
 * EXIT_USAGE, having said why, if a folder has no matching file; otherwise 0. */
int list_files(file_list *list, char *const *operands, int count);
void free_file_list(file_list *list);

/* Appends the diagnostic for an entry that has an `error`, and returns the exit status. */
int describe_unlisted(xmlref_buffer *messages, const listed_file *file);

#endif
