/* Character references, read as browsers read them. */
#include "state.h"
#include "support/html_entities.h"

enum { LONGEST_REFERENCE = 40, TOO_LARGE = 0x110000, LONGEST_RUN = 380 };

static const char *numeric(xmlref_html *parser, const char *p, xmlref_string *text)
{
    unsigned base = to_lower(p[2]) == 'x' ? 16 : 10;
    const char *first = p + (base == 16 ? 3 : 2), *end = first;
    uint32_t c = 0;
    for (unsigned digit; (digit = hex_value(*end)) < base; end++) {
        if (end - p == LONGEST_REFERENCE)
            return NULL;
        c = c < TOO_LARGE ? c * base + digit : TOO_LARGE;
    }
    if (end == first)
        return NULL;
    if (in_range(c, 0x80, 0x9F))
        c = xmlref_html_character(c);
    else if (!is_char(c, false))
        c = c == '\f' || c == '\v' ? ' ' : REPLACEMENT_CHARACTER;
    *text = span(parser->character, put_utf8(parser->character, c));
    return end + (*end == ';');
}

/* A page repeats a few entities, and searching the whole table would take most of its time. */
static inline xmlref_string find_entity(xmlref_html *parser, xmlref_string name, uint64_t number)
{
    if (!name.length || name.length > sizeof number)
        return xmlref_html_entity(name);
    recent_entity *recent =
        &parser->recent_entities[number * 0x9E3779B97F4A7C15 >> (64 - RECENT_ENTITY_BITS)];
    if (recent->name != number)
        *recent = (recent_entity){number, xmlref_html_entity(name)};
    return recent->text;
}

static inline const char *named(xmlref_html *parser, const char *p, bool in_value,
                                xmlref_string *text)
{
    const char *end = p + 1;
    uint64_t number = 0;
    while (end - p < LONGEST_REFERENCE && (is_letter((uint8_t)*end) || is_digit((uint8_t)*end)))
        number = number << 8 | (uint8_t)*end++;
    xmlref_string name = span(p + 1, end);
    *text = find_entity(parser, name, number);
    if (!text->data)
        return NULL;
    if (*end == ';')
        return end + 1;
    /* In `?a=1&copy=2` it is a parameter of the URL. */
    return xmlref_html_may_lack_semicolon(name, *text) && !(in_value && *end == '=') ? end : NULL;
}

static inline const char *reference(xmlref_html *parser, const char *p, bool in_value,
                                    xmlref_string *text)
{
    const char *end = p[1] == '#' ? numeric(parser, p, text) : named(parser, p, in_value, text);
    if (end)
        return end;
    *text = span(p, p + 1);
    return p + 1;
}

/* One event for a run of references costs much less than one for each. */
const char *xmlref_html_references(xmlref_html *parser, const char *p, bool more,
                                   xmlref_string *text)
{
    parser->scratch.length = 0;
    if (!xmlref_buffer_reserve(&parser->scratch, LONGEST_RUN + 2 * SCAN_PADDING))
        return xmlref_html_out_of_memory(parser);
    char *start = parser->scratch.data, *out = start;
    do {
        xmlref_string one;
        p = reference(parser, p, false, &one);
        for (size_t i = 0; i < one.length; i++)
            *out++ = one.data[i];
        size_t plain = (size_t)(scan_to_any(p, '<', '&', '&') - p);
        if (!more || (size_t)(out - start) + plain > LONGEST_RUN)
            break;
        memcpy(out, p, SCAN_PADDING / 2); /* a fixed size costs no call */
        if (plain > SCAN_PADDING / 2)
            memcpy(out, p, plain);
        out += plain;
        p += plain;
    } while (*p == '&' && !is_near_end(parser, p));
    *text = span(start, out);
    return p;
}

xmlref_string xmlref_html_expand(xmlref_html *parser, xmlref_string value)
{
    xmlref_buffer *out = &parser->scratch;
    size_t start = out->length;
    const char *p = value.data, *end = p + value.length;
    for (const char *ampersand; (ampersand = memchr(p, '&', (size_t)(end - p)));) {
        xmlref_string text;
        xmlref_buffer_append_string(out, span(p, ampersand));
        p = reference(parser, ampersand, true, &text);
        xmlref_buffer_append_string(out, text);
    }
    xmlref_buffer_append_string(out, span(p, end));
    return span(out->data + start, out->data + out->length);
}
