/* A JSON library would refuse a lone surrogate or an ill-formed byte. Here they are a parser's
 * wrong answer, which has to reach the comparison. */
#include "trace/line.h"

#define KEYWORD(text)                                                                              \
    {                                                                                              \
        text, sizeof(text) - 1                                                                     \
    }

static const struct {
    xmlref_string name;
    int least, most; /* fields that cannot be null, and fields in all */
} keywords[LINE_KEYWORD_COUNT] = {
    [LINE_START] = {KEYWORD("start"), 1, 2},
    [LINE_END] = {KEYWORD("end"), 1, 1},
    [LINE_TEXT] = {KEYWORD("text"), 1, 1},
    [LINE_ATTRIBUTE] = {KEYWORD("attribute"), 2, 3},
    [LINE_DEFAULTED] = {KEYWORD("defaulted"), 2, 3},
    [LINE_SPACE] = {KEYWORD("space"), 1, 1},
    [LINE_START_CDATA] = {KEYWORD("start-cdata"), 0, 0},
    [LINE_END_CDATA] = {KEYWORD("end-cdata"), 0, 0},
    [LINE_COMMENT] = {KEYWORD("comment"), 1, 1},
    [LINE_PI] = {KEYWORD("pi"), 1, 2},
    [LINE_SKIPPED] = {KEYWORD("skipped"), 1, 1},
    [LINE_SKIPPED_PARAMETER] = {KEYWORD("skipped-parameter"), 1, 1},
    [LINE_XML] = {KEYWORD("xml"), 0, 3},
    [LINE_DOCTYPE] = {KEYWORD("doctype"), 0, 3},
    [LINE_END_DOCTYPE] = {KEYWORD("end-doctype"), 0, 0},
    [LINE_ELEMENT_DECL] = {KEYWORD("element-decl"), 2, 2},
    [LINE_ATTRIBUTE_DECL] = {KEYWORD("attribute-decl"), 3, 5},
    [LINE_ENTITY_DECL] = {KEYWORD("entity-decl"), 1, 5},
    [LINE_PARAMETER_DECL] = {KEYWORD("parameter-decl"), 1, 4},
    [LINE_NOTATION_DECL] = {KEYWORD("notation-decl"), 1, 3},
};

/* The value of the escape \uXXXX at `p`, or -1. */
static int32_t read_unit(const char *p, const char *end)
{
    int32_t unit = 0;
    if (end - p < 6 || p[0] != '\\' || p[1] != 'u')
        return -1;
    for (int i = 2; i < 6; i++) {
        int letter = p[i] | 0x20;
        if (p[i] >= '0' && p[i] <= '9')
            unit = unit * 16 + p[i] - '0';
        else if (letter >= 'a' && letter <= 'f')
            unit = unit * 16 + letter - 'a' + 10;
        else
            return -1;
    }
    return unit;
}

/* Appends the character of the escape at `p`, and returns its end, or NULL. */
static const char *read_escape(const char *p, const char *end, xmlref_buffer *out)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = end - p > 1 ? memchr(letters, p[1], sizeof letters - 1) : NULL;
    if (letter) {
        out->data[out->length++] = meanings[letter - letters];
        return p + 2;
    }
    int32_t unit = read_unit(p, end);
    if (unit < 0)
        return NULL;
    p += 6;
    int32_t low = unit >> 10 == 0xD800 >> 10 ? read_unit(p, end) : 0;
    if (low > 0 && low >> 10 == 0xDC00 >> 10) {
        unit = 0x10000 + ((unit & 0x3FF) << 10) + (low & 0x3FF);
        p += 6;
    }
    xmlref_buffer_append_character(out, (uint32_t)unit);
    return p;
}

/* A buffer that is written over what is being read, and so never grows. */
static xmlref_buffer overwriting(const char *start, size_t length)
{
    return (xmlref_buffer){.data = (char *)start, .length = length, .capacity = SIZE_MAX};
}

size_t assay_shorten_escapes(char *text, size_t length)
{
    enum { LONGEST_ESCAPE = 12 };
    xmlref_buffer out = overwriting(text, 0);
    for (const char *p = text, *end = text + length; p < end;) {
        if (end - p >= LONGEST_ESCAPE && read_unit(p, end) >= 0x80) {
            p = read_escape(p, end, &out);
            continue;
        }
        if (*p == '\\' && end - p > 1)
            out.data[out.length++] = *p++;
        out.data[out.length++] = *p++;
    }
    return out.length;
}

/* Reads from after the opening quote. Returns the place after the closing one, or NULL. */
static const char *read_string(const char *p, const char *end, xmlref_string *field,
                               xmlref_buffer *strings)
{
    const char *start = p;
    while (p < end && *p != '"' && *p != '\\')
        p++;
    *field = (xmlref_string){start, (size_t)(p - start)};
    if (p < end && *p == '\\') {
        xmlref_buffer own = overwriting(start, field->length);
        size_t before = strings ? strings->length : 0;
        if (strings)
            xmlref_buffer_append_string(strings, *field);
        else
            strings = &own;
        while (p && p < end && *p != '"') {
            if (*p == '\\')
                p = read_escape(p, end, strings);
            else
                strings->data[strings->length++] = *p++;
        }
        *field = (xmlref_string){strings->data + before, strings->length - before};
    }
    return p && p < end ? p + 1 : NULL;
}

bool assay_next_line(xmlref_string *trace, xmlref_string *line)
{
    for (line->length = 0; trace->length && !line->length;) {
        const char *end = memchr(trace->data, '\n', trace->length);
        *line = (xmlref_string){trace->data, end ? (size_t)(end - trace->data) : trace->length};
        size_t used = line->length + (end != NULL);
        *trace = (xmlref_string){trace->data + used, trace->length - used};
    }
    return line->length > 0;
}

const char *assay_read_line(xmlref_string text, assay_trace_line *line, xmlref_buffer *strings)
{
    const char *end = text.data + text.length, *p = text.data;
    while (p < end && *p != ' ')
        p++;
    xmlref_string name = {text.data, (size_t)(p - text.data)};
    *line = (assay_trace_line){0};
    while (!xmlref_string_equal(name, keywords[line->keyword].name))
        if (++line->keyword == LINE_KEYWORD_COUNT)
            return "it does not begin with a keyword of the trace";
    for (int count = 0; p < end; count++) {
        if (*p++ != ' ')
            return "its fields are not separated by single spaces";
        if (count == keywords[line->keyword].most)
            return "it has too many fields";
        if (end - p >= 4 && memcmp(p, "null", 4) == 0)
            p += 4;
        else if (p == end || *p != '"' ||
                 !(p = read_string(p + 1, end, &line->fields[count], strings)))
            return "a field is neither a JSON string nor null";
    }
    for (int i = 0; i < keywords[line->keyword].least; i++)
        if (!line->fields[i].data)
            return "a field that it needs is missing or null";
    return NULL;
}
