/* The passes over whole blocks of input. See `scanner` in vector.h. */
#include "vector.h"

enum { LOOKAHEAD = 4 };

static inline block continuations(block bytes)
{
    return bytes < BYTE(0xC0);
}

/* The first bytes of characters that are ill-formed by table 3-7 of Unicode, or are U+FFFE or
 * U+FFFF, or are followed by a continuation byte too many. Looking ahead alone, it needs no state.
 */
static inline block bad_sequences(const char *p)
{
    block first = load(p), second = load(p + 1), third = load(p + 2);
    block two = between(first, 0xC0, 0xFF), three = between(first, 0xE0, 0xFF),
          four = between(first, 0xF0, 0xFF);
    block wrong_length = (~continuations(first) & (two ^ continuations(second))) |
                         (two & (three ^ continuations(third))) |
                         (three & (four ^ continuations(load(p + 3)))) |
                         (four & continuations(load(p + 4)));
    block low = second < BYTE(0xA0), lowest = second < BYTE(0x90);
    return wrong_length | between(first, 0xC0, 0xC1) | between(first, 0xF5, 0xFF) |
           ((first == BYTE(0xE0)) & low) | ((first == BYTE(0xED)) & ~low) |
           ((first == BYTE(0xF0)) & lowest) | ((first == BYTE(0xF4)) & ~lowest) |
           ((first == BYTE(0xEF)) & (second == BYTE(0xBF)) & (third > BYTE(0xBD)));
}

/* Below zero for each byte that is not ASCII, or is a control other than a tab or a line feed. */
static inline block unusual(block bytes)
{
    return ((block)((unsigned_block)bytes - ' ') ^ between(bytes, '\t', '\n')) | bytes;
}

static inline uint32_t not_plain(const char *p, bool xml11)
{
    block bytes = load(p), stops = unusual(bytes) & ~bytes;
    if (lanes(bytes | load(p + 1)))
        stops |= bad_sequences(p);
    /* The restricted characters and the line ends of XML 1.1 begin with these. */
    if (xml11)
        stops |= (bytes == 0x7F) | (bytes == BYTE(0xC2)) | (bytes == BYTE(0xE2));
    return lanes(stops);
}

static size_t copy_checked(char **out, const char *in, size_t length, bool xml11)
{
    char tail[5 * BLOCK + 2 * LOOKAHEAD], *to = *out;
    const char *p = in, *limit = in + length;
    size_t before = 0;
    if (!length || is_continuation(*in))
        return 0;
    for (;;) {
        for (; !xml11 && limit - p >= 2 * BLOCK + LOOKAHEAD; p += BLOCK, to += BLOCK) {
            store_block(to, load(p));
            if (lanes(unusual(load(p)) | load(p + 1)))
                break;
        }
        /* The last bytes are read from a copy, where zeros stop the loop. */
        if (limit - p < 2 * BLOCK + LOOKAHEAD) {
            before = (size_t)(p - in);
            memset(tail, 0, sizeof tail);
            p = in = memcpy(tail, p, (size_t)(limit - p));
            limit = tail + sizeof tail;
        }
        uint32_t stops = not_plain(p, xml11);
        store_block(to, load(p));
        if (__builtin_expect(!stops, 1)) {
            p += BLOCK;
            to += BLOCK;
            continue;
        }
        /* Each CR before an LF is written over, and the next block is where it would have been. */
        uint32_t pairs = lanes((load(p) == '\r') & (load(p + 1) == '\n'));
        for (; stops & -stops & pairs; stops &= stops - 1, to--)
            store_block(to + first_lane(stops), load(p + first_lane(stops) + 1));
        size_t done = stops ? first_lane(stops) : BLOCK;
        p += done;
        to += done;
        if (stops)
            break;
    }
    *out = to;
    return before + (size_t)(p - in);
}

static size_t copy_ascii(char *out, const char *in, size_t count)
{
    size_t done = 0;
    for (; count - done >= BLOCK; done += BLOCK) {
        uint32_t stops = lanes(load(in + done));
        store_block(out + done, load(in + done));
        if (stops)
            return done + first_lane(stops);
    }
    for (; done < count && (uint8_t)in[done] < 0x80; done++)
        out[done] = in[done];
    return done;
}

static size_t copy_ascii16(char *out, const char *in, size_t count, bool big_endian)
{
    typedef uint16_t units __attribute__((vector_size(2 * BLOCK)));
    bool swapped = big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    size_t done = 0;
    for (; count - done >= BLOCK; done += BLOCK) {
        units words;
        memcpy(&words, in + 2 * done, sizeof words);
        block low = __builtin_convertvector(words, block),
              high = __builtin_convertvector(words >> 8, block);
        block ascii = swapped ? high : low, zero = swapped ? low : high;
        uint32_t stops = lanes(ascii | (zero != 0));
        store_block(out + done, ascii);
        if (stops)
            return done + first_lane(stops);
    }
    return done;
}

static inline size_t count_between(const char *p, size_t length, unsigned char first,
                                   unsigned char last)
{
    const char *end = p + length;
    size_t total = 0;
    while (end - p >= 2 * BLOCK) {
        size_t pairs = (size_t)(end - p) / (2 * BLOCK);
        unsigned_block counts = {0};
        for (pairs = pairs < UINT8_MAX / 2 ? pairs : UINT8_MAX / 2; pairs--; p += 2 * BLOCK)
            counts -= (unsigned_block)(between(load(p), first, last) +
                                       between(load(p + BLOCK), first, last));
        for (int i = 0; i < BLOCK; i++)
            total += counts[i];
    }
    for (; p < end; p++)
        total += in_range((uint8_t)*p, first, last);
    return total;
}

static size_t count_line_feeds(const char *p, size_t length)
{
    return count_between(p, length, '\n', '\n');
}

static size_t count_characters(const char *p, size_t length)
{
    return length - count_between(p, length, 0x80, 0xBF);
}

static const char *find_any(const char *p, char a, char b, char c)
{
    uint32_t stops;
    while (!(stops = lanes_with(p, a, b, c)))
        p += BLOCK;
    return p + first_lane(stops);
}

#ifndef SCANNER
#define SCANNER xmlref_scanner
#endif
const scanner SCANNER = {copy_checked,     copy_ascii,       copy_ascii16,
                         count_line_feeds, count_characters, find_any};
