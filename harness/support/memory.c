#include "support/memory.h"

#include <stdlib.h>

#include "support/failure.h"

static void *resize_or_exit(void *user, void *block, size_t size)
{
    (void)user;
    void *resized = xmlref_resize(NULL, block, size);
    if (size && !resized)
        give_up("out of memory");
    return resized;
}

const xmlref_allocator exiting_allocator = {resize_or_exit, NULL};

void *allocate(size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    if (!block)
        give_up("out of memory");
    return block;
}

const char *buffer_text(xmlref_buffer *buffer)
{
    xmlref_buffer_reserve(buffer, 1);
    buffer->data[buffer->length] = '\0';
    return buffer->data;
}

/* Kept blocks stay reachable, so that a leak checker reports only real leaks. */
static xmlref_buffer blocks = {.allocator = &exiting_allocator};

size_t kept_mark(void)
{
    return COUNT(&blocks, void *);
}

void free_kept_since(size_t mark)
{
    for (size_t i = mark; i < kept_mark(); i++)
        free(ITEMS(&blocks, void *)[i]);
    blocks.length = mark * sizeof(void *);
}

void free_kept(void)
{
    free_kept_since(0);
}

void *keep_buffer(xmlref_buffer *buffer)
{
    buffer_text(buffer);
    void *block = resize_or_exit(NULL, buffer->data, buffer->length + 1);
    PUSH(&blocks, block);
    *buffer = BUFFER;
    return block;
}

char *keep(xmlref_string bytes)
{
    xmlref_buffer copy = BUFFER;
    xmlref_buffer_append_string(&copy, bytes);
    return keep_buffer(&copy);
}

char *keep_format(const char *format, ...)
{
    xmlref_buffer text = BUFFER;
    va_list arguments;
    va_start(arguments, format);
    xmlref_buffer_vformat(&text, format, arguments);
    va_end(arguments);
    return keep_buffer(&text);
}

size_t *table_slot(xmlref_table *table, xmlref_string key)
{
    size_t entry = xmlref_table_find(table, key);
    if (entry == XMLREF_ABSENT && !xmlref_table_add(table, key, 0))
        give_up("out of memory");
    return xmlref_table_value(table, entry == XMLREF_ABSENT ? table->count - 1 : entry);
}

size_t table_get(xmlref_table *table, xmlref_string key)
{
    size_t entry = xmlref_table_find(table, key);
    return entry == XMLREF_ABSENT ? entry : *xmlref_table_value(table, entry);
}
