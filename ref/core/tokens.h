/* Keywords, white space and names: section 2.3. */
#ifndef XMLREF_TOKENS_H
#define XMLREF_TOKENS_H

#include "scan.h"
#include "support/words.h"

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
/* For a function that would cost its callers a stack frame, and one that must cost them no call. */
#define APART __attribute__((noinline))
#define INLINE inline __attribute__((always_inline))

/* Safe at any place, as the NUL differs from the word and padding follows it. */
static inline bool looking_at(const char *p, const char *word)
{
    return memcmp(p, word, strlen(word)) == 0;
}

/* The word is in lower case. */
static inline bool looking_at_any_case(const char *p, const char *word)
{
    for (; *word; p++, word++)
        if (to_lower(*p) != *word)
            return false;
    return true;
}

/* Over spaces and tabs. Like names, they are read without vectors: they repeat, so the branches are
 * predicted, and those cost less than the wait for a vector's answer. */
static inline const char *skip_blanks(const char *p)
{
    while (looking_at(p, "    "))
        p += 4;
    while (*p == ' ' || *p == '\t')
        p++;
    return p;
}

/* S?, where [3] S ::= (#x20 | #x9 | #xD | #xA)+ */
static inline const char *skip_space(const char *p)
{
    if (likely(*p == ' ' && (uint8_t)p[1] > ' '))
        return p + 1;
    while ((uint8_t)*p <= ' ' && is_space(*p))
        p = skip_blanks(p + 1);
    return p;
}

/* [5] Name ::= NameStartChar (NameChar)*. A production tests the first part with this, and reads
 * the whole with one of the next two. */
static inline bool starts_name(const char *p)
{
    uint32_t c;
    if (likely((signed char)*p >= 0))
        return ASCII_NAMES[(uint8_t)*p] & NAME_START;
    get_utf8(p, &c);
    return is_name_start_char(c);
}

/* (NameChar)*. Moves `local` to after each colon. */
static inline const char *skip_name_chars(const char *p, const char **local)
{
    for (;;) {
        size_t byte;
#pragma GCC unroll 8
        while (ASCII_NAMES[byte = (uint8_t)*p] & NAME_REST)
            p++;
        if (likely(byte < 0x80 && byte != ':'))
            return p;
        if (byte == ':')
            *local = ++p;
        for (uint32_t c; (signed char)*p < 0;) {
            const char *next = get_utf8(p, &c);
            if (!is_name_char(c))
                return p;
            p = next;
        }
    }
}

static inline xmlref_string name_at(const char *p)
{
    const char *local;
    return span(p, skip_name_chars(p, &local));
}

static inline bool has_colon(xmlref_string name)
{
    return memchr(name.data, ':', name.length);
}

#endif
