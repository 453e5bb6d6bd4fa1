/* Scanning a block of bytes at a time. This is the only file that knows about vectors.
 *
 * It uses the compiler's own vector types, so it builds for any processor; `lanes` has the one
 * machine instruction. The scan_* functions read text that is closed by a NUL and followed by
 * SCAN_PADDING readable bytes. All of them stop at the NUL, so none needs a length. */
#ifndef XMLREF_SCAN_H
#define XMLREF_SCAN_H

#include "characters.h"

#if defined(__SSE2__) && !defined(XMLREF_PORTABLE)
#include <immintrin.h>
#endif

#if defined(__AVX2__) && !defined(XMLREF_PORTABLE)
#define BLOCK 32
#else
#define BLOCK 16
#endif
enum { SCAN_PADDING = 64 };

/* Bytes are signed here, so all that is not ASCII is below zero. A comparison of blocks gives -1 in
 * each lane where it holds. */
typedef signed char block __attribute__((vector_size(BLOCK)));
typedef unsigned char unsigned_block __attribute__((vector_size(BLOCK)));
#define BYTE(value) ((signed char)((value)-0x100))

static inline block load(const char *p)
{
    block bytes;
    memcpy(&bytes, p, sizeof bytes);
    return bytes;
}

/* One bit for each lane that is below zero. */
static inline uint32_t lanes(block bytes)
{
#if BLOCK == 32
    return (uint32_t)_mm256_movemask_epi8((__m256i)bytes);
#elif defined(__SSE2__) && !defined(XMLREF_PORTABLE)
    return (uint32_t)_mm_movemask_epi8((__m128i)bytes);
#else
    uint32_t bits = 0;
    for (int i = 0; i < BLOCK; i++)
        bits |= (uint32_t)(bytes[i] < 0) << i;
    return bits;
#endif
}

static inline size_t first_lane(uint32_t bits)
{
    return (unsigned)__builtin_ctz(bits);
}

/* Adding moves `first` to the lowest signed value, so that one comparison tests the range. */
static inline block between(block bytes, unsigned char first, unsigned char last)
{
    block moved = (block)((unsigned_block)bytes + (unsigned char)(0x80 - first));
    return moved < (signed char)(last - first - 0x7F);
}

static inline const char *scan_to_any(const char *p, char a, char b, char c)
{
    for (;; p += BLOCK) {
        block bytes = load(p);
        uint32_t stops = lanes((bytes == (signed char)a) | (bytes == (signed char)b) |
                               (bytes == (signed char)c) | (bytes == 0));
        if (stops)
            return p + first_lane(stops);
    }
}

static inline const char *scan_to(const char *p, char a)
{
    return scan_to_any(p, a, a, a);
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

static inline const char *scan_space(const char *p)
{
    for (;; p += BLOCK) {
        block bytes = load(p);
        uint32_t stops = lanes(~((bytes == ' ') | between(bytes, '\t', '\n') | (bytes == '\r')));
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

/* Copies a name, and some of the padding after it. */
static inline void copy_name(char *to, const char *from, size_t length)
{
    memcpy(to, from, 32);
    if (length > 32)
        memcpy(to, from, length + BLOCK);
}

/* The functions below run once over all of the input, so scan.c is built for each width of vector
 * and the widest that the processor has is used. Those that copy may write a block too many. */
typedef struct scanner {
    /* Copies whole characters for as long as they are well-formed UTF-8 and legal, writing CR LF as
     * LF, and moves `out` past them. It may stop early. Returns the number of bytes read. */
    size_t (*copy_checked)(char **out, const char *in, size_t length, bool xml11);
    /* Copy for as long as the code units are ASCII, and return how many were. */
    size_t (*copy_ascii)(char *out, const char *in, size_t count);
    size_t (*copy_ascii16)(char *out, const char *in, size_t count, bool big_endian);
    size_t (*count_line_feeds)(const char *p, size_t length);
    size_t (*count_characters)(const char *p, size_t length);
} scanner;

extern const scanner xmlref_scanner, xmlref_scanner_avx2;

static inline const scanner *widest_scanner(void)
{
#ifdef XMLREF_HAVE_AVX2
    if (__builtin_cpu_supports("avx2"))
        return &xmlref_scanner_avx2;
#endif
    return &xmlref_scanner;
}

#endif
