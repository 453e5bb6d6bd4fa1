#include "transcode.h"

#include <errno.h>

/* What a byte, or a pair of bytes, stands for. Rows of 256 make up the memo: the first for single
 * bytes, then one for each byte that has been seen to begin a pair. */
typedef struct answer {
    char utf8[4];
    uint8_t length; /* of utf8; 0 until iconv has given a character */
    uint8_t unused;
    uint16_t row; /* for a byte that begins a longer sequence */
} answer;
enum { ROW_SIZE = 256 * sizeof(answer), LONGEST_SEQUENCE = 4 };

static bool add_row(converter *from)
{
    if (!xmlref_buffer_reserve(&from->memo, ROW_SIZE))
        return false;
    memset(from->memo.data + from->memo.length, 0, ROW_SIZE);
    from->memo.length += ROW_SIZE;
    return true;
}

static bool uses_iconv(const encoding *chosen)
{
    return chosen && chosen->form >= FORM_STATELESS;
}

/* cmake/Iconv.cmake lists the encodings that it did not find right, each between spaces. */
bool xmlref_is_refused(const encoding *chosen)
{
#ifdef XMLREF_REFUSED
    for (const char *p = XMLREF_REFUSED; (p = strstr(p + 1, chosen->name));)
        if (p[-1] == ' ' && p[strlen(chosen->name)] == ' ')
            return true;
#endif
    (void)chosen;
    return false;
}

conversion xmlref_converter_open(converter *from, const encoding *chosen, byte_order order)
{
    converter opened = {chosen, order, NULL, {.allocator = from->memo.allocator}};
    if (uses_iconv(chosen)) {
        if (xmlref_is_refused(chosen))
            return ILLEGAL;
        opened.descriptor =
            iconv_open("UTF-8", chosen->converter ? chosen->converter : chosen->name);
        if ((intptr_t)opened.descriptor == -1)
            return errno == EINVAL ? ILLEGAL : NO_MEMORY;
        if (!add_row(&opened)) {
            iconv_close(opened.descriptor);
            return NO_MEMORY;
        }
    }
    xmlref_converter_close(from);
    *from = opened;
    return CONVERTED;
}

void xmlref_converter_close(converter *from)
{
    if (uses_iconv(from->encoding)) {
        iconv_close(from->descriptor);
        xmlref_buffer_free(&from->memo);
    }
    from->encoding = NULL;
}

static conversion call_iconv(converter *from, xmlref_string *in, char **out, size_t room)
{
    char *bytes = (char *)in->data;
    size_t result = iconv(from->descriptor, &bytes, &in->length, out, &room);
    in->data = bytes;
    if (result != (size_t)-1 || errno == E2BIG)
        return CONVERTED;
    return errno == EINVAL ? INCOMPLETE : ILLEGAL;
}

/* Converts one sequence alone, then flushes. That keeps glibc from composing a letter with the
 * accent after it, as it does in windows-1255 and windows-1258. */
static conversion ask(converter *from, xmlref_string sequence, char **out)
{
    size_t room = SCAN_PADDING / 2;
    conversion result = call_iconv(from, &sequence, out, room);
    iconv(from->descriptor, NULL, NULL, out, &room);
    return result;
}

static answer *memo(converter *from, size_t row, char byte)
{
    return (answer *)(void *)from->memo.data + row * 256 + (uint8_t)byte;
}

/* GNU libiconv gives six signs of Windows-31J the characters that they have in Shift_JIS. These are
 * Microsoft's, after the byte 81. Returns 0 for any other sequence. */
static uint32_t microsoft_sign(const converter *from, const char *pair)
{
    static const char seconds[6] = {'\x60', '\x61', '\x7C', '\x91', '\x92', '\xCA'};
    static const uint32_t signs[] = {0xFF5E, 0x2225, 0xFF0D, 0xFFE0, 0xFFE1, 0xFFE2};
    const char *found = *pair == '\x81' ? memchr(seconds, pair[1], sizeof seconds) : NULL;
    return found && strcmp(from->encoding->name, "Windows-31J") == 0 ? signs[found - seconds] : 0;
}

/* Converts a character that is not in the memo, and adds it if it fits there. */
static conversion learn(converter *from, xmlref_string *in, char **out)
{
    char *start = *out;
    size_t length = 0;
    conversion result = INCOMPLETE;
    while (result == INCOMPLETE && length < in->length)
        result = ++length > LONGEST_SEQUENCE ? ILLEGAL
                                             : ask(from, (xmlref_string){in->data, length}, out);
    if (result != CONVERTED)
        return result;
    /* glibc alone reads such a byte as a C1 control, which would hide text in the wider encoding.
     */
    if (length == 1 && from->encoding->wider && in_range((uint8_t)*in->data, 0x80, 0x9F) &&
        *start == '\xC2') {
        *out = start;
        return ILLEGAL;
    }
    if (length == 2 && microsoft_sign(from, in->data))
        *out = put_utf8(start, microsoft_sign(from, in->data));
    if (length == 2 && !memo(from, 0, in->data[0])->row) {
        if (!add_row(from))
            return NO_MEMORY;
        memo(from, 0, in->data[0])->row = (uint16_t)(from->memo.length / ROW_SIZE - 1);
    }
    if (length <= 2 && *out - start <= 4) {
        answer *known =
            memo(from, length == 2 ? memo(from, 0, in->data[0])->row : 0, in->data[length - 1]);
        known->length = (uint8_t)(*out - start);
        memcpy(known->utf8, start, known->length);
    }
    advance(in, length);
    return CONVERTED;
}

/* Outside EBCDIC, a byte below 0x80 that begins a character is ASCII. So in Shift_JIS, 5C and 7E
 * are a backslash and a tilde, whatever iconv makes of them. */
static conversion convert_stateless(converter *from, xmlref_string *in, char **out,
                                    const char *limit)
{
    const scanner *scan = widest_scanner();
    bool ascii = from->encoding->family == FAMILY_ASCII;
    xmlref_string rest = *in;
    char *to = *out;
    conversion result = CONVERTED;
    while (rest.length && to < limit && result == CONVERTED) {
        if (ascii && (uint8_t)*rest.data < 0x80) {
            size_t room = (size_t)(limit - to);
            size_t count = scan->copy_ascii(to, rest.data, rest.length < room ? rest.length : room);
            to += count;
            advance(&rest, count);
            continue;
        }
        if (from->encoding->form == FORM_ASCII) {
            result = ILLEGAL;
            break;
        }
        const answer *known = memo(from, 0, rest.data[0]);
        bool pair = known->row && rest.length > 1;
        if (pair)
            known = memo(from, known->row, rest.data[1]);
        if (known->length) {
            memcpy(to, known->utf8, sizeof known->utf8);
            to += known->length;
            advance(&rest, 1 + pair);
        } else {
            *in = rest;
            *out = to;
            result = learn(from, in, out);
            rest = *in;
            to = *out;
        }
    }
    *in = rest;
    *out = to;
    return result;
}

/* Inlined for each size and order, which makes reading a code unit one load. */
static inline __attribute__((always_inline)) conversion convert_units(xmlref_string *in, char **out,
                                                                      const char *limit,
                                                                      size_t size, byte_order order,
                                                                      bool pairs)
{
    const scanner *scan = widest_scanner();
    const char *p = in->data, *end = p + in->length;
    char *to = *out;
    conversion result = CONVERTED;
    while (to < limit && (size_t)(end - p) >= size) {
        uint32_t c = read_unit(p, size, order);
        /* One space between words of another script is not worth a call. */
        if (size == 2 && c < 0x80 && end - p >= 4 && read_unit(p + 2, size, order) < 0x80) {
            size_t units = (size_t)(end - p) / 2, room = (size_t)(limit - to);
            size_t count =
                scan->copy_ascii16(to, p, units < room ? units : room, order == ORDER_1234);
            to += count;
            p += 2 * count;
            if (count)
                continue;
        }
        if (pairs && in_range(c, 0xD800, 0xDBFF)) {
            uint32_t low = end - p < 4 ? 0 : read_unit(p + 2, size, order);
            if (!in_range(low, 0xDC00, 0xDFFF)) {
                result = end - p < 4 ? INCOMPLETE : ILLEGAL;
                break;
            }
            c = join_surrogates(c, low);
            p += 2;
        } else if (in_range(c, 0xD800, 0xDFFF) || c > 0x10FFFF) {
            result = ILLEGAL;
            break;
        }
        to = put_utf8(to, c);
        p += size;
    }
    advance(in, (size_t)(p - in->data));
    *out = to;
    return in->length && in->length < size ? INCOMPLETE : result;
}

conversion xmlref_convert(converter *from, xmlref_string *in, char **out, size_t room)
{
    const char *limit = *out + room;
    encoding_form form = from->encoding->form;
    if (form == FORM_STATEFUL)
        return call_iconv(from, in, out, room);
    if (form == FORM_UTF32)
        return convert_units(in, out, limit, 4, from->order, false);
    if (from->encoding->family != FAMILY_16)
        return convert_stateless(from, in, out, limit);
    if (from->order == ORDER_1234)
        return convert_units(in, out, limit, 2, ORDER_1234, form == FORM_UTF16);
    return convert_units(in, out, limit, 2, ORDER_2143, form == FORM_UTF16);
}

uint32_t xmlref_convert_byte(converter *from, char byte)
{
    char utf8[1 + SCAN_PADDING] = "", *out = utf8;
    uint32_t c = REPLACEMENT_CHARACTER;
    if (xmlref_convert(from, &(xmlref_string){&byte, 1}, &out, 1) == CONVERTED)
        get_utf8(utf8, &c);
    return c;
}
