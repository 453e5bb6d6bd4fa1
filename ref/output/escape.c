/* The escapers: one loop, and for each format a test and a replacement. */
#include "escape.h"

#include "core/characters.h"

typedef bool is_plain_function(uint32_t c);
typedef void replace_function(xmlref_buffer *out, uint32_t c);

/* What every format keeps, which is most of most text: printable ASCII but for " % & < > and \. */
__extension__ static const bool ALWAYS_PLAIN[256] = {
    [' '] = true,          ['!'] = true, ['#'] = true,         ['$'] = true,
    ['\'' ... ';'] = true, ['='] = true, ['?' ... '['] = true, [']' ... '~'] = true};

/* Inlined, so that each format gets a loop of its own with no calls in it. */
static inline __attribute__((always_inline)) void escape(xmlref_buffer *out, xmlref_string text,
                                                         is_plain_function *is_plain,
                                                         replace_function *replace)
{
    if (!text.length)
        return;
    const char *run = text.data, *end = run + text.length;
    for (const char *p = run;;) {
        while (p < end && ALWAYS_PLAIN[(uint8_t)*p])
            p++;
        if (p == end)
            break;
        uint32_t c = (uint8_t)*p;
        int length = c < 0x80 ? 1 : xmlref_utf8_read(p, (size_t)(end - p), &c);
        if (length > 0 && is_plain(c)) {
            p += length;
            continue;
        }
        xmlref_buffer_append(out, run, (size_t)(p - run));
        replace(out, length > 0 ? c : REPLACEMENT_CHARACTER);
        run = p += length > 0 ? length : 1;
    }
    xmlref_buffer_append(out, run, (size_t)(end - run));
}

static bool is_plain_in_json(uint32_t c)
{
    return in_range(c, ' ', '~') && c != '"' && c != '\\';
}

static void append_json_unit(xmlref_buffer *out, uint32_t unit)
{
    static const char digits[] = "0123456789abcdef";
    char escaped[] = {'\\',
                      'u',
                      digits[unit >> 12],
                      digits[unit >> 8 & 15],
                      digits[unit >> 4 & 15],
                      digits[unit & 15]};
    xmlref_buffer_append(out, escaped, sizeof escaped);
}

static void replace_in_json(xmlref_buffer *out, uint32_t c)
{
    static const char letters[0x80] = {['"'] = '"',  ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f',
                                       ['\n'] = 'n', ['\r'] = 'r',  ['\t'] = 't'};
    if (c < 0x80 && letters[c]) {
        xmlref_buffer_append(out, (char[]){'\\', letters[c]}, 2);
    } else if (c < 0x10000) {
        append_json_unit(out, c);
    } else {
        append_json_unit(out, 0xD800 + ((c - 0x10000) >> 10));
        append_json_unit(out, 0xDC00 + (c & 0x3FF));
    }
}

void xmlref_escape_json_inside(xmlref_buffer *out, xmlref_string text)
{
    escape(out, text, is_plain_in_json, replace_in_json);
}

void xmlref_escape_json(xmlref_buffer *out, xmlref_string text)
{
    if (!text.data) {
        xmlref_buffer_append_text(out, "null");
        return;
    }
    xmlref_buffer_append_text(out, "\"");
    xmlref_escape_json_inside(out, text);
    xmlref_buffer_append_text(out, "\"");
}

static inline bool is_plain_in_text(uint32_t c)
{
    return is_char(c, false) && c != '<' && c != '>' && c != '&' && c != '\r';
}

static inline bool is_plain_in_value(uint32_t c)
{
    return is_plain_in_text(c) && c != '"' && c != '\t' && c != '\n';
}

/* XML 1.1 would refuse these characters, or read them as line ends. */
static inline bool needs_reference_in_xml11(uint32_t c)
{
    return in_range(c, 0x7F, 0x9F) || c == 0x2028;
}

static bool is_plain_in_text11(uint32_t c)
{
    return is_plain_in_text(c) && !needs_reference_in_xml11(c);
}

static bool is_plain_in_value11(uint32_t c)
{
    return is_plain_in_value(c) && !needs_reference_in_xml11(c);
}

static bool is_plain_in_entity_value(uint32_t c)
{
    return c != '%' && c != '&' && c != '"' && c != '\r' && is_char(c, false) &&
           !needs_reference_in_xml11(c);
}

static void replace_with_number(xmlref_buffer *out, uint32_t c)
{
    char reference[sizeof "&#1114111;"], *end = reference + sizeof reference, *p = end;
    *--p = ';';
    do
        *--p = (char)('0' + c % 10);
    while (c /= 10);
    *--p = '#';
    *--p = '&';
    xmlref_buffer_append(out, p, (size_t)(end - p));
}

static void replace_in_markup(xmlref_buffer *out, uint32_t c, bool xml11)
{
    if (c == '<' || c == '>' || c == '&' || c == '"')
        xmlref_buffer_append_text(out, c == '<'   ? "&lt;"
                                       : c == '>' ? "&gt;"
                                       : c == '&' ? "&amp;"
                                                  : "&quot;");
    else if (is_char(c, xml11) && c != REPLACEMENT_CHARACTER)
        replace_with_number(out, c);
    else
        xmlref_buffer_append_character(out, REPLACEMENT_CHARACTER);
}

static void replace_in_xml10(xmlref_buffer *out, uint32_t c)
{
    replace_in_markup(out, c, false);
}

static void replace_in_xml11(xmlref_buffer *out, uint32_t c)
{
    replace_in_markup(out, c, true);
}

void xmlref_escape_text(xmlref_buffer *out, xmlref_string text)
{
    escape(out, text, is_plain_in_text, replace_in_xml10);
}

void xmlref_escape_value(xmlref_buffer *out, xmlref_string text)
{
    escape(out, text, is_plain_in_value, replace_in_xml10);
}

void xmlref_escape_text11(xmlref_buffer *out, xmlref_string text)
{
    escape(out, text, is_plain_in_text11, replace_in_xml11);
}

void xmlref_escape_value11(xmlref_buffer *out, xmlref_string text)
{
    escape(out, text, is_plain_in_value11, replace_in_xml11);
}

void xmlref_escape_entity_value(xmlref_buffer *out, xmlref_string text)
{
    escape(out, text, is_plain_in_entity_value, replace_with_number);
}

static void replace_with_placeholder(xmlref_buffer *out, uint32_t c)
{
    (void)c;
    xmlref_buffer_append_character(out, REPLACEMENT_CHARACTER);
}

void xmlref_escape_terminal(xmlref_buffer *out, xmlref_string text)
{
    escape(out, text, is_printable, replace_with_placeholder);
}
