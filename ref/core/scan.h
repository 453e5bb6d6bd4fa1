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

/* To '<', '&' or ']'. The first looks at two blocks only, and may return NULL. */
static inline const char *scan_short_text(const char *p)
{
    for (int i = 0; i < 2; i++, p += BLOCK) {
        uint32_t stops = lanes_with(p, '<', '&', ']');
        if (stops)
            return p + first_lane(stops);
    }
    return NULL;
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

/* Whether two names are the same. Both are followed by padding. */
static inline bool same_name(const char *a, const char *b, size_t length)
{
    for (size_t done = 0;; done += BLOCK) {
        uint32_t differences = lanes(load(a + done) != load(b + done));
        if (differences)
            return done + first_lane(differences) >= length;
        if (done + BLOCK >= length)
            return true;
    }
}

enum { SHORT_NAME = 32 };

/* Copies a name, and some of the padding after it. */
static inline void copy_name(char *to, const char *from, size_t length)
{
    memcpy(to, from, SHORT_NAME);
    if (length > SHORT_NAME)
        memcpy(to, from, length + BLOCK);
}

#endif
