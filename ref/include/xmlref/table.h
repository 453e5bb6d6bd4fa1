/* The hash table that every layer uses: from strings to numbers, kept as a stack.
 *
 * Entries are numbered from 0 in the order added. A later entry hides an earlier one with the same
 * key until it is removed, which is what scoped names need. The hash function has a secret key, so
 * input cannot be chosen to collide. */
#ifndef XMLREF_TABLE_H
#define XMLREF_TABLE_H

#include "buffer.h"

XMLREF_BEGIN_API

#define XMLREF_ABSENT SIZE_MAX

typedef struct xmlref_table_entry {
    size_t key_start, key_length, value;
    uint32_t hash, next;
} xmlref_table_entry;

/* A table of zeros is empty and ready for use. Callers may read `count` and set `allocator`. */
typedef struct xmlref_table {
    size_t count;
    const xmlref_allocator *allocator;
    xmlref_buffer entries, keys;
    struct xmlref_table_index *index;
} xmlref_table;

/* Copies the key. Returns false, with the table unchanged, when it cannot allocate. */
bool xmlref_table_add(xmlref_table *table, xmlref_string key, size_t value);

/* The number of the latest entry with this key, or XMLREF_ABSENT. It updates a cache, so threads
 * cannot share a table even to read it. */
size_t xmlref_table_find(xmlref_table *table, xmlref_string key);

/* Removes all but the first `count` entries. */
void xmlref_table_truncate(xmlref_table *table, size_t count);

void xmlref_table_free(xmlref_table *table);

/* An entry's value and key. Both stay in place until the next xmlref_table_add. */
static inline size_t *xmlref_table_value(const xmlref_table *table, size_t entry)
{
    return &((xmlref_table_entry *)(void *)table->entries.data)[entry].value;
}

static inline xmlref_string xmlref_table_key(const xmlref_table *table, size_t entry)
{
    const xmlref_table_entry *found =
        (const xmlref_table_entry *)(void *)table->entries.data + entry;
    xmlref_string key = {table->keys.data + found->key_start, found->key_length};
    return key;
}

XMLREF_END_API
#endif
