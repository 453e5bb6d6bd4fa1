/* Parts of strings, and comparisons that ignore the case of ASCII letters. */
#ifndef XMLREF_SUPPORT_WORDS_H
#define XMLREF_SUPPORT_WORDS_H

#include "unicode.h"

static inline xmlref_string span(const char *start, const char *end)
{
    return (xmlref_string){start, (size_t)(end - start)};
}

/* Takes from the start of `rest` all that comes before one of the `stops`, or a NUL. */
static inline xmlref_string take_until(xmlref_string *rest, const char *stops)
{
    const char *start = rest->data;
    while (rest->length && !strchr(stops, *rest->data))
        advance(rest, 1);
    return span(start, rest->data);
}

/* Less the spaces and control characters at its ends. */
static inline xmlref_string trimmed(xmlref_string text)
{
    while (text.length && (uint8_t)*text.data <= ' ')
        advance(&text, 1);
    while (text.length && (uint8_t)text.data[text.length - 1] <= ' ')
        text.length--;
    return text;
}

static inline bool begins_with(xmlref_string text, const char *start)
{
    for (size_t i = 0; start[i]; i++)
        if (i == text.length || to_lower(text.data[i]) != to_lower(start[i]))
            return false;
    return true;
}

static inline bool is_word(xmlref_string text, const char *word)
{
    return text.length == strlen(word) && begins_with(text, word);
}

/* The list ends with NULL. */
static inline bool is_one_of(xmlref_string text, const char *const *words)
{
    while (*words && !is_word(text, *words))
        words++;
    return *words;
}

#endif
