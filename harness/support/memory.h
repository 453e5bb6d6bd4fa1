/* The runner's memory. It exits when there is none, so no caller has to check. */
#ifndef ASSAY_MEMORY_H
#define ASSAY_MEMORY_H

#include "support/array.h"
#include "xmlref/table.h"

extern const xmlref_allocator exiting_allocator;

/* Initialisers of a buffer and a table that cannot fail. */
#define BUFFER ((xmlref_buffer){.allocator = &exiting_allocator})
#define TABLE ((xmlref_table){.allocator = &exiting_allocator})

/* Appends to a buffer that is used as an array. */
#define PUSH(buffer, item) xmlref_buffer_append(buffer, &(item), sizeof(item))

/* Zeroed memory for the caller to free. */
void *allocate(size_t count, size_t size);

/* These give memory that lasts until the program ends, for what a command needs all along. The
 * bytes are followed by a NUL. keep_buffer takes the buffer's block, and leaves it empty. */
char *keep(xmlref_string bytes);
char *keep_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
void *keep_buffer(xmlref_buffer *buffer);

/* Frees all that has been kept, for a fuzz target that reads again and again. */
void free_kept(void);

/* For a loop that has no end: frees only what has been kept since the mark was taken. */
size_t kept_mark(void);
void free_kept_since(size_t mark);

/* The buffer's contents as a C string, until it next changes. */
const char *buffer_text(xmlref_buffer *buffer);

/* The value under `key`, which is added with the value 0 if it is new. */
size_t *table_slot(xmlref_table *table, xmlref_string key);

/* The value under `key`, or XMLREF_ABSENT. */
size_t table_get(xmlref_table *table, xmlref_string key);

/* For qsort. */
static inline int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

#endif
