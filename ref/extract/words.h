/* Small comparisons that the readers of feeds and of paths share. */
#ifndef XMLREF_WORDS_H
#define XMLREF_WORDS_H

#include "core/characters.h"

#define XML_NAMESPACE "http://www.w3.org/XML/1998/namespace"

static inline xmlref_string from_to(const char *start, const char *end)
{
    return (xmlref_string){start, (size_t)(end - start)};
}

static inline xmlref_string trimmed(xmlref_string text)
{
    for (; text.length && is_space(*text.data); text.length--)
        text.data++;
    while (text.length && is_space(text.data[text.length - 1]))
        text.length--;
    return text;
}

/* These three ignore the text's letter case. What they look for is given in lower case. */
static inline bool begins_with(xmlref_string text, const char *start)
{
    for (size_t i = 0; start[i]; i++)
        if (i == text.length || to_lower(text.data[i]) != start[i])
            return false;
    return true;
}

static inline bool is_word(xmlref_string text, const char *word)
{
    return begins_with(text, word) && text.length == strlen(word);
}

/* The list ends with NULL. */
static inline bool is_one_of(xmlref_string text, const char *const *words)
{
    while (*words && !is_word(text, *words))
        words++;
    return *words;
}

#endif
