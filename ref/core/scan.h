/* Scanning text a block of bytes at a time. The text is closed by a NUL and followed by
 * SCAN_PADDING readable bytes. Every scan stops at the NUL, so none needs a length. */
#ifndef XMLREF_SCAN_H
#define XMLREF_SCAN_H

#include "characters.h"
#include "support/vector.h"

static inline const char *scan_to_any(const char *p, char a, char b, char c)
{
    for (;; p += BLOCK) {
        uint32_t stops = lanes_with(p, a, b, c);
        if (stops)
            return p + first_lane(stops);
    }
}

static inline const char *scan_to(const char *p, char a)
{
    return scan_to_any(p, a, a, a);
}

/* To '<', '&' or ']'. The first looks only as far as the padding allows. If it finds none of them
 * there, it returns `p`. */
static inline const char *scan_short_text(const char *p)
{
#pragma GCC unroll 4
    for (size_t done = 0; done < SCAN_PADDING; done += BLOCK) {
        block bytes = load(p + done);
        uint32_t stops = lanes((bytes == '<') | (bytes == '&') | (bytes == ']'));
        if (stops)
            return p + done + first_lane(stops);
    }
    return p;
}

static inline const char *scan_text(const char *p)
{
    return widest_scanner()->find_any(p, '<', '&', ']');
}

/* To the first place where `a` is followed by `b`. */
static inline const char *scan_to_pair(const char *p, char a, char b)
{
    for (;; p += BLOCK) {
        block bytes = load(p);
        uint32_t stops =
            lanes(((bytes == (signed char)a) & (load(p + 1) == (signed char)b)) | (bytes == 0));
        if (stops)
            return p + first_lane(stops);
    }
}

/* To the first place where two of this byte are followed by '>'. */
static inline const char *scan_to_close(const char *p, char twice)
{
    for (p = scan_to_pair(p, twice, twice); *p && p[2] != '>';)
        p = scan_to_pair(p + 1, twice, twice);
    return p;
}

/* Over the part of an attribute value that normalisation leaves as it is. */
static inline const char *scan_value(const char *p, char quote)
{
    for (;; p += BLOCK) {
        block bytes = load(p);
        uint32_t stops = lanes((bytes == (signed char)quote) | (bytes == '<') | (bytes == '&') |
                               between(bytes, 0, 0x1F));
        if (stops)
            return p + first_lane(stops);
    }
}

static inline const char *scan_printable_ascii(const char *p)
{
    for (;; p += BLOCK) {
        uint32_t stops = lanes(~between(load(p), ' ', '~'));
        if (stops)
            return p + first_lane(stops);
    }
}

/* Over the name characters of ASCII, but for the colon. */
static inline const char *scan_ascii_name(const char *p)
{
    for (;; p += BLOCK) {
        block bytes = load(p);
        block name = between(bytes | 0x20, 'a', 'z') | (between(bytes, '-', '9') & (bytes != '/')) |
                     (bytes == '_');
        uint32_t stops = lanes(~name);
        if (stops)
            return p + first_lane(stops);
    }
}

/* How many bytes of the first block are the same. */
static inline size_t same_start(const char *a, const char *b)
{
    return (size_t)__builtin_ctzll(~(uint64_t)lanes(load(a) == load(b)));
}

/* Whether two names are the same. Both are followed by padding. */
static inline bool same_name(const char *a, const char *b, size_t length)
{
    size_t same = same_start(a, b);
    for (size_t done = BLOCK; __builtin_expect(same < length, 0) && same == done; done += BLOCK)
        same += same_start(a + done, b + done);
    return same >= length;
}

#endif
