/* Allocation, the byte buffer, and UTF-8 one character at a time. */
#include "xmlref/buffer.h"

#include <stdio.h>
#include <stdlib.h>

#include "unicode.h"

void *xmlref_resize(const xmlref_allocator *allocator, void *block, size_t size)
{
    if (!block && !size)
        return NULL;
    if (allocator)
        return allocator->resize(allocator->user, block, size);
    if (size)
        return block ? realloc(block, size) : malloc(size);
    free(block);
    return NULL;
}

bool xmlref_buffer_grow(xmlref_buffer *buffer, size_t more)
{
    enum { SMALLEST = 512 };
    char *data = NULL;
    size_t capacity = buffer->length + more + 1;
    if (more < SIZE_MAX / 2 - buffer->length) {
        size_t ample = buffer->capacity ? buffer->capacity + buffer->capacity / 2 : SMALLEST;
        capacity = capacity > ample ? capacity : ample;
        data = xmlref_resize(buffer->allocator, buffer->data, capacity);
    }
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

bool xmlref_buffer_append_character(xmlref_buffer *buffer, uint32_t code_point)
{
    char bytes[4];
    return xmlref_buffer_append(buffer, bytes, (size_t)(put_utf8(bytes, code_point) - bytes));
}

bool xmlref_buffer_vformat(xmlref_buffer *buffer, const char *format, va_list arguments)
{
    for (size_t needed = 0; xmlref_buffer_reserve(buffer, needed);) {
        size_t room = buffer->capacity - buffer->length;
        va_list copy;
        va_copy(copy, arguments);
        needed = (size_t)vsnprintf(buffer->data + buffer->length, room, format, copy);
        va_end(copy);
        if (needed < room) {
            buffer->length += needed;
            return true;
        }
    }
    return false;
}

bool xmlref_buffer_format(xmlref_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool done = xmlref_buffer_vformat(buffer, format, arguments);
    va_end(arguments);
    return done;
}

int xmlref_string_compare(xmlref_string a, xmlref_string b)
{
    size_t common = a.length < b.length ? a.length : b.length;
    int order = common ? memcmp(a.data, b.data, common) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

/* Unicode, table 3-7: the lead byte narrows the range of the second, which rules out overlong
 * forms, surrogates and anything above U+10FFFF. */
int xmlref_utf8_read(const char *bytes, size_t available, uint32_t *code_point)
{
    uint8_t lead = (uint8_t)bytes[0];
    *code_point = lead;
    if (lead < 0x80)
        return 1;
    if (lead < 0xC2 || lead > 0xF4)
        return -1;
    int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    uint8_t lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    *code_point &= 0x7Fu >> length;
    for (int i = 1; i < length; i++, lowest = 0x80, highest = 0xBF) {
        if ((size_t)i == available)
            return 0;
        uint8_t byte = (uint8_t)bytes[i];
        if (byte < lowest || byte > highest)
            return -1;
        *code_point = *code_point << 6 | (byte & 0x3Fu);
    }
    return length;
}
