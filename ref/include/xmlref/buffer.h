/* Strings, the allocation hook, and the growing byte buffer that every layer uses. */
#ifndef XMLREF_BUFFER_H
#define XMLREF_BUFFER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "version.h"

XMLREF_BEGIN_API

/* Borrowed bytes, not closed by a NUL. `data` is NULL for a value that is absent, which differs
 * from one that is empty. */
typedef struct xmlref_string {
    const char *data;
    size_t length;
} xmlref_string;

/* `resize` behaves as realloc does, and frees the block when `size` is 0. Wherever a pointer to an
 * allocator is NULL, the C library is used. */
typedef struct xmlref_allocator {
    void *(*resize)(void *user, void *block, size_t size);
    void *user;
} xmlref_allocator;

void *xmlref_resize(const xmlref_allocator *allocator, void *block, size_t size);

/* A buffer of zeros is empty and ready for use. A call that cannot allocate returns false, leaves
 * the contents as they were and sets `failed`, so a writer may check once, at its end. */
typedef struct xmlref_buffer {
    char *data;
    size_t length, capacity;
    const xmlref_allocator *allocator;
    bool failed;
} xmlref_buffer;

bool xmlref_buffer_grow(xmlref_buffer *buffer, size_t more);
bool xmlref_buffer_append_character(xmlref_buffer *buffer, uint32_t code_point); /* as UTF-8 */

/* These two append, and leave a NUL after the text that `length` does not count. */
bool xmlref_buffer_format(xmlref_buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
bool xmlref_buffer_vformat(xmlref_buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Makes room for `more` bytes after `length`. Afterwards `data` is not NULL. */
static inline bool xmlref_buffer_reserve(xmlref_buffer *buffer, size_t more)
{
    if (buffer->capacity - buffer->length <= more && !xmlref_buffer_grow(buffer, more))
        return false;
    if (!buffer->data)
        __builtin_unreachable();
    return true;
}

static inline bool xmlref_buffer_append(xmlref_buffer *buffer, const void *bytes, size_t length)
{
    if (!xmlref_buffer_reserve(buffer, length))
        return false;
    if (length)
        memcpy(buffer->data + buffer->length, bytes, length);
    buffer->length += length;
    return true;
}

static inline bool xmlref_buffer_append_text(xmlref_buffer *buffer, const char *text)
{
    return xmlref_buffer_append(buffer, text, strlen(text));
}

static inline bool xmlref_buffer_append_string(xmlref_buffer *buffer, xmlref_string string)
{
    return xmlref_buffer_append(buffer, string.data, string.length);
}

/* Frees the bytes, and leaves the buffer empty and ready for use. */
static inline void xmlref_buffer_free(xmlref_buffer *buffer)
{
    if (buffer->data)
        xmlref_resize(buffer->allocator, buffer->data, 0);
    buffer->data = NULL;
    buffer->length = buffer->capacity = 0;
    buffer->failed = false;
}

/* The contents, until the buffer next changes. Never absent. */
static inline xmlref_string xmlref_buffer_string(const xmlref_buffer *buffer)
{
    xmlref_string string = {buffer->data ? buffer->data : "", buffer->length};
    return string;
}

/* A C string as a string; NULL gives an absent one. */
static inline xmlref_string xmlref_string_of(const char *text)
{
    xmlref_string string = {text, text ? strlen(text) : 0};
    return string;
}

static inline bool xmlref_string_equal(xmlref_string a, xmlref_string b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool xmlref_string_is(xmlref_string string, const char *text)
{
    return xmlref_string_equal(string, xmlref_string_of(text));
}

/* Orders as memcmp does, which for UTF-8 is by code point. */
int xmlref_string_compare(xmlref_string a, xmlref_string b);

/* Reads one UTF-8 character of the `available` bytes, at least one. Returns its length, or 0 if
 * the bytes are a good start but too few, or -1 if they are ill-formed. */
int xmlref_utf8_read(const char *bytes, size_t available, uint32_t *code_point);

XMLREF_END_API
#endif
