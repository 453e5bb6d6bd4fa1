/* Blocks of bytes, in the compiler's own vector types, so that they build for any processor.
 * `lanes` has the one machine instruction. */
#ifndef XMLREF_VECTOR_H
#define XMLREF_VECTOR_H

#include "unicode.h"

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

static inline void store_block(char *p, block bytes)
{
    memcpy(p, &bytes, sizeof bytes);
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
    return (size_t)__builtin_ctzll(bits);
}

/* Adding moves `first` to the lowest signed value, so that one comparison tests the range. */
static inline block between(block bytes, unsigned char first, unsigned char last)
{
    block moved = (block)((unsigned_block)bytes + (unsigned char)(0x80 - first));
    return moved < (signed char)(last - first - 0x7F);
}

/* The lanes at `p` that hold one of these bytes, or a NUL. */
static inline uint32_t lanes_with(const char *p, char a, char b, char c)
{
    block bytes = load(p);
    return lanes((bytes == (signed char)a) | (bytes == (signed char)b) | (bytes == (signed char)c) |
                 (bytes == 0));
}

/* The functions below run once over all of the input, so vector.c is built for each width of vector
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
    /* The first of these bytes, or the NUL that closes the padded text. */
    const char *(*find_any)(const char *p, char a, char b, char c);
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
