/* Classes of ASCII characters, and UTF-8 that is already known to be well-formed. */
#ifndef XMLREF_UNICODE_H
#define XMLREF_UNICODE_H

#include "xmlref/buffer.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

static inline bool in_range(uint32_t c, uint32_t first, uint32_t last)
{
    return c - first <= last - first;
}

static inline bool is_quote(char c)
{
    return c == '"' || c == '\'';
}

static inline bool is_letter(uint32_t c)
{
    return in_range(c | 0x20, 'a', 'z');
}

static inline bool is_digit(uint32_t c)
{
    return in_range(c, '0', '9');
}

/* The value of a hexadecimal digit, or 16 for any other character. */
static inline unsigned hex_value(char c)
{
    uint32_t byte = (uint8_t)c;
    return is_digit(byte)                    ? byte - '0'
           : in_range(byte | 0x20, 'a', 'f') ? (byte | 0x20) - 'a' + 10
                                             : 16;
}

/* Unlike tolower, the same in every locale. */
static inline char to_lower(char c)
{
    return is_letter((uint8_t)c) ? (char)(c | 0x20) : c;
}

/* Whether a terminal shows it in its place, and neither obeys it nor reorders text for it. */
static inline bool is_printable(uint32_t c)
{
    return c >= ' ' && !in_range(c, 0x7F, 0x9F) && !in_range(c, 0x2028, 0x202E) &&
           !in_range(c, 0x2066, 0x2069);
}

static inline uint32_t join_surrogates(uint32_t high, uint32_t low)
{
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

static inline bool is_continuation(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* Reads the character at `p`, and returns the end of it. */
static inline const char *get_utf8(const char *p, uint32_t *c)
{
    const uint8_t *byte = (const uint8_t *)p;
    if (byte[0] < 0x80) {
        *c = byte[0];
        return p + 1;
    }
    if (byte[0] < 0xE0) {
        *c = (byte[0] & 0x1Fu) << 6 | (byte[1] & 0x3Fu);
        return p + 2;
    }
    *c = (byte[0] & 0x0Fu) << 12 | (byte[1] & 0x3Fu) << 6 | (byte[2] & 0x3Fu);
    if (byte[0] < 0xF0)
        return p + 3;
    *c = *c << 6 | (byte[3] & 0x3Fu);
    return p + 4;
}

/* Writes up to four bytes, and returns the end of them. */
static inline char *put_utf8(char *out, uint32_t c)
{
    if (c < 0x80) {
        *out++ = (char)c;
        return out;
    }
    if (c < 0x800) {
        *out++ = (char)(0xC0 | c >> 6);
    } else {
        if (c < 0x10000) {
            *out++ = (char)(0xE0 | c >> 12);
        } else {
            *out++ = (char)(0xF0 | c >> 18);
            *out++ = (char)(0x80 | (c >> 12 & 0x3F));
        }
        *out++ = (char)(0x80 | (c >> 6 & 0x3F));
    }
    *out++ = (char)(0x80 | (c & 0x3F));
    return out;
}

static inline void advance(xmlref_string *string, size_t count)
{
    string->data += count;
    string->length -= count;
}

#endif
