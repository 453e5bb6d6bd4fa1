/* Turning bytes in one encoding into UTF-8. Nothing here knows about XML. */
#ifndef XMLREF_TRANSCODE_H
#define XMLREF_TRANSCODE_H

#include <iconv.h>

#include "encodings.h"
#include "vector.h"

/* A converter of zeros, with its memo's allocator set, is closed. */
typedef struct converter {
    const encoding *encoding;
    byte_order order;
    iconv_t descriptor;
    xmlref_buffer memo; /* iconv's answers so far */
} converter;

typedef enum conversion {
    CONVERTED,  /* as much as there was, or as there was room for */
    INCOMPLETE, /* the input ends inside a character */
    ILLEGAL,
    NO_MEMORY
} conversion;

/* Whether the build did not find its iconv to convert this encoding rightly. */
bool xmlref_is_refused(const encoding *chosen);

/* Returns ILLEGAL if this system's iconv lacks the encoding, or gets it wrong. The converter is
 * then unchanged. */
conversion xmlref_converter_open(converter *from, const encoding *chosen, byte_order order);
void xmlref_converter_close(converter *from);

/* Converts from `in` to `out`, and advances both. Not for UTF-8 itself. It writes about `room`
 * bytes, and may scribble on SCAN_PADDING bytes more. */
conversion xmlref_convert(converter *from, xmlref_string *in, char **out, size_t room);

/* The character that one byte stands for alone, or U+FFFD. */
uint32_t xmlref_convert_byte(converter *from, char byte);

static inline size_t unit_size(encoding_family family)
{
    return family == FAMILY_32 ? 4 : family == FAMILY_16 ? 2 : 1;
}

static inline uint32_t read_unit(const char *p, size_t size, byte_order order)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < size; i++)
        unit = unit << 8 | (uint8_t)p[i ^ order];
    return unit;
}

#endif
