/* Files. A function here that fails says why and exits. */
#ifndef ASSAY_FILES_H
#define ASSAY_FILES_H

#include "support/memory.h"

/* Appends a file's bytes; "-" is standard input. */
void read_file(const char *path, xmlref_buffer *bytes);

/* Makes the folders of the path as needed; "-" is standard output. */
void write_file(const char *path, xmlref_string bytes);

/* Whatever happens, the file holds either its old bytes or all of the new ones. */
void replace_file(const char *path, xmlref_string bytes);

/* Does not follow links, and ignores failures. */
void remove_tree(const char *path);

/* The installed data and adapters, found from the executable so that the tree can be moved. */
const char *data_path(const char *name);
const char *adapter_path(const char *name);

#endif
