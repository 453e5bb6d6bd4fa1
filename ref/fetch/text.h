/* Small helpers for the C strings that libcurl deals in. */
#ifndef XMLREF_FETCH_TEXT_H
#define XMLREF_FETCH_TEXT_H

#include <strings.h>

#include "support/words.h"

/* The contents as a C string, until the buffer next changes. Empty if an allocation has failed. */
static inline const char *text_of(xmlref_buffer *buffer)
{
    if (!buffer->data || buffer->failed || !xmlref_buffer_reserve(buffer, 0))
        return "";
    buffer->data[buffer->length] = '\0';
    return buffer->data;
}

/* Lists of strings are kept in a buffer, each closed by a NUL. */
static inline void append_item(xmlref_buffer *list, xmlref_string item)
{
    xmlref_buffer_append_string(list, item);
    xmlref_buffer_append(list, "", 1);
}

/* The item after `item`, or the first if that is NULL. Returns NULL at the end. */
static inline const char *next_item(const xmlref_buffer *list, const char *item)
{
    if (!list->length || list->failed)
        return NULL;
    item = item ? item + strlen(item) + 1 : list->data;
    return item < list->data + list->length ? item : NULL;
}

/* These two ignore the case of ASCII letters. */

static inline bool starts_with(const char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

/* Whether the word is in a list whose members are separated by spaces or bars. */
static inline bool is_listed(const char *list, xmlref_string word)
{
    for (size_t length; *(list += strspn(list, " |")); list += length) {
        length = strcspn(list, " |");
        if (length == word.length && strncasecmp(list, word.data, length) == 0)
            return true;
    }
    return false;
}

/* The value of the first header of this name in a list of "Name: value", or NULL. */
static inline const char *find_header(const xmlref_buffer *headers, const char *name)
{
    for (const char *line = NULL; (line = next_item(headers, line));) {
        const char *end = starts_with(line, name) ? line + strlen(name) : "";
        if (*end == ':')
            return end + 1 + strspn(end + 1, " \t");
    }
    return NULL;
}

#endif
