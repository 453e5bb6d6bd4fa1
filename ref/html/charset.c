/* Finding the encoding that a page names for itself. The core weighs the other evidence. */
#include <stdio.h>

#include "state.h"

/* Browsers promise to look at 1,024 bytes, but find a later <meta> too, and pages rely on that. */
enum { HEAD_SIZE = 8192, MOST_META_ATTRIBUTES = 16 };

static bool at(xmlref_string text, const char *word)
{
    return begins_with_word(text, xmlref_string_of(word));
}

static void pass_space(xmlref_string *text)
{
    while (text->length && is_space(*text->data))
        advance(text, 1);
}

static xmlref_string take_until(xmlref_string *text, const char *stops)
{
    const char *start = text->data;
    while (text->length && !strchr(stops, *text->data))
        advance(text, 1);
    return span(start, text->data);
}

/* What follows an '=', if one is next. An unquoted value ends at one of the `stops`. */
static xmlref_string take_value(xmlref_string *text, const char *stops)
{
    pass_space(text);
    if (!at(*text, "="))
        return (xmlref_string){0};
    advance(text, 1);
    pass_space(text);
    if (!text->length || !is_quote(*text->data))
        return take_until(text, stops);
    char quote[] = {*text->data, '\0'};
    advance(text, 1);
    xmlref_string value = take_until(text, quote);
    advance(text, text->length > 0);
    return value;
}

/* The bytes are not yet decoded, and have no NUL after them, so tokens.c cannot read them. */
static size_t take_attributes(xmlref_string *text, xmlref_attribute *attributes)
{
    size_t count = 0;
    while (text->length && *text->data != '>') {
        xmlref_string name = take_until(text, " \t\r\n/=>");
        if (!name.length) {
            advance(text, 1);
            continue;
        }
        xmlref_string value = take_value(text, " \t\r\n>");
        if (value.data && count < MOST_META_ATTRIBUTES)
            attributes[count++] = (xmlref_attribute){.name = name, .value = value};
    }
    return text->length ? count : 0;
}

static size_t find_attribute(const xmlref_attribute *attributes, size_t count, const char *name)
{
    size_t i = 0;
    while (i < count && !is_word(attributes[i].name, name))
        i++;
    return i;
}

xmlref_string xmlref_html_meta_charset(const xmlref_attribute *attributes, size_t count,
                                       size_t *index)
{
    if ((*index = find_attribute(attributes, count, "charset")) < count) {
        xmlref_string value = attributes[*index].value;
        pass_space(&value);
        return take_until(&value, " \t\r\n/;");
    }
    size_t header = find_attribute(attributes, count, "http-equiv");
    *index = find_attribute(attributes, count, "content");
    if (header < count && *index < count && is_word(attributes[header].value, "content-type")) {
        for (xmlref_string rest = attributes[*index].value; rest.length; advance(&rest, 1)) {
            if (at(rest, "charset")) {
                advance(&rest, strlen("charset"));
                return take_value(&rest, " \t\r\n;");
            }
        }
    }
    return (xmlref_string){0};
}

static void pass_comment(xmlref_string *text)
{
    const char *close = memmem(text->data, text->length, "-->", 3);
    advance(text, close ? (size_t)(close - text->data) : text->length);
}

/* The label in the first <meta> that has one, or else in the XML declaration. */
static xmlref_string find_label(xmlref_string head)
{
    xmlref_attribute attributes[MOST_META_ATTRIBUTES];
    xmlref_string declared = {0};
    for (const char *open; head.length && (open = memchr(head.data, '<', head.length));) {
        advance(&head, (size_t)(open + 1 - head.data));
        if (at(head, "!--"))
            pass_comment(&head);
        if (!at(head, "meta") && !at(head, "?xml"))
            continue;
        xmlref_string name = take_until(&head, " \t\r\n/>");
        size_t count = take_attributes(&head, attributes), index;
        xmlref_string label = xmlref_html_meta_charset(attributes, count, &index);
        if (label.length && is_word(name, "meta"))
            return label;
        index = find_attribute(attributes, count, "encoding");
        if (index < count && is_word(name, "?xml"))
            declared = attributes[index].value;
    }
    return declared;
}

static void describe_unsupported(xmlref_html *parser, xmlref_string label)
{
    char shown[41] = {0};
    for (size_t i = 0; i < label.length && i < sizeof shown - 1; i++)
        shown[i] = in_range((uint8_t)label.data[i], ' ', '~') ? label.data[i] : '?';
    snprintf(parser->message, sizeof parser->message, "the encoding '%s' is not supported", shown);
    parser->error = (xmlref_problem){.rule = XMLREF_RULE_ENCODING_UNSUPPORTED,
                                     .message = parser->message,
                                     .position = {parser->source.name, 1, 1}};
}

static void warn_of_unsupported(xmlref_html *parser, xmlref_string label)
{
    describe_unsupported(parser, label);
    if (parser->options.report)
        parser->options.report(parser->options.report_user, &parser->error);
}

/* Pages with these labels are in the Windows encodings, which have letters in place of the C1
 * controls. Returns NULL for any other. */
static const char *meant_on_the_web(const char *name)
{
    return strcmp(name, "ISO-8859-1") == 0   ? "windows-1252"
           : strcmp(name, "ISO-8859-9") == 0 ? "windows-1254"
                                             : NULL;
}

/* Returns the length of the byte order mark. */
static size_t choose(xmlref_html *parser, xmlref_string head)
{
    source *from = &parser->source;
    size_t mark_length = xmlref_source_sniff(from, head, true, &parser->options);
    if (from->failed)
        return 0;
    if (parser->options.encoding && from->evidence != XMLREF_BY_CALLER) {
        describe_unsupported(parser, from->outside_name);
        parser->stopped = true;
        return 0;
    }
    if (from->outside_name.data)
        warn_of_unsupported(parser, from->outside_name);
    xmlref_string label =
        from->evidence == XMLREF_BY_DEFAULT ? find_label(head) : (xmlref_string){0};
    if (label.length && xmlref_source_declare(from, label) == XMLREF_RULE_ENCODING_UNSUPPORTED)
        warn_of_unsupported(parser, label);
    const char *meant = meant_on_the_web(from->converter.encoding->name);
    if (meant && from->evidence != XMLREF_BY_CALLER)
        from->failed |=
            xmlref_converter_open(&from->converter, xmlref_find_encoding(xmlref_string_of(meant)),
                                  ORDER_1234) == NO_MEMORY;
    return mark_length;
}

bool xmlref_html_choose_encoding(xmlref_html *parser)
{
    source *from = &parser->source;
    xmlref_buffer *held = &from->carry;
    if (held->length || (from->input.length < HEAD_SIZE && !from->last)) {
        size_t room = HEAD_SIZE - held->length;
        size_t count = from->input.length < room ? from->input.length : room;
        if (!xmlref_buffer_append(held, from->input.data, count))
            return xmlref_html_out_of_memory(parser);
        advance(&from->input, count);
        if (count < room && !from->last)
            return false;
    }
    xmlref_string head = held->length ? xmlref_buffer_string(held) : from->input;
    head.length = head.length < HEAD_SIZE ? head.length : HEAD_SIZE;
    size_t mark_length = choose(parser, head);
    if (held->length)
        memmove(held->data, held->data + mark_length, held->length -= mark_length);
    else
        advance(&from->input, mark_length);
    from->phase = DECODING;
    return from->failed ? xmlref_html_out_of_memory(parser) != NULL : !parser->stopped;
}
