/* Finding the encoding that a page names for itself. The core weighs the other evidence. */
#include <stdio.h>

#include "state.h"

/* Browsers promise to look at 1,024 bytes, but find a later <meta> too, and pages rely on that. */
enum { HEAD_SIZE = 8192, LONGEST_HEAD = 8 << 20, MARK_SIZE = 16, MOST_META_ATTRIBUTES = 16 };

static void pass_space(xmlref_string *text)
{
    while (text->length && is_space(*text->data))
        advance(text, 1);
}

/* What follows an '=', if one is next. An unquoted value ends at one of the `stops`. */
static xmlref_string take_value(xmlref_string *text, const char *stops)
{
    pass_space(text);
    if (!begins_with(*text, "="))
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
            if (begins_with(rest, "charset")) {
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
        if (begins_with(head, "!--"))
            pass_comment(&head);
        if (!begins_with(head, "meta") && !begins_with(head, "?xml"))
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

/* Takes the evidence from outside the page, and any byte order mark. */
static bool sniff(xmlref_html *parser, xmlref_string head)
{
    source *from = &parser->source;
    parser->mark_length = xmlref_source_sniff(from, head, true, &parser->options);
    if (from->failed)
        return xmlref_html_out_of_memory(parser);
    if (parser->options.encoding && from->evidence != XMLREF_BY_CALLER) {
        describe_unsupported(parser, from->outside_name);
        parser->stopped = true;
    } else if (from->outside_name.data) {
        warn_of_unsupported(parser, from->outside_name);
    }
    return !parser->stopped;
}

typedef enum look { ASCII, UTF8, OTHER } look;

static look look_of(xmlref_string bytes)
{
    look found = ASCII;
    if (bytes.length && memchr(bytes.data, '\x1B', bytes.length)) /* as in ISO-2022-JP */
        return OTHER;
    while (bytes.length) {
        uint64_t eight = UINT64_MAX;
        if (bytes.length >= sizeof eight)
            memcpy(&eight, bytes.data, sizeof eight);
        uint32_t c = 0;
        int length =
            eight & 0x8080808080808080 ? xmlref_utf8_read(bytes.data, bytes.length, &c) : 8;
        if (length <= 0)
            return length ? OTHER : found;
        found = c < 0x80 ? found : UTF8;
        advance(&bytes, (size_t)length);
    }
    return found;
}

/* Returns false if twice as many bytes must be seen. A <meta> after the first of them counts unless
 * the page has shown itself to be UTF-8, and while it is all ASCII the search can wait. */
static bool obey_label(xmlref_html *parser, xmlref_string head)
{
    bool all = head.length < parser->head_size, longest = parser->head_size == LONGEST_HEAD;
    xmlref_string label = parser->head_size == HEAD_SIZE ? find_label(head) : (xmlref_string){0};
    if (!label.length && !(all && parser->head_size == HEAD_SIZE)) {
        look seen = look_of(head);
        if (seen == OTHER || (seen == ASCII && longest))
            label = find_label(head);
        if (!label.length && seen != UTF8 && !all && !longest)
            return false;
    }
    if (label.length &&
        xmlref_source_declare(&parser->source, label) == XMLREF_RULE_ENCODING_UNSUPPORTED)
        warn_of_unsupported(parser, label);
    return true;
}

bool xmlref_html_choose_encoding(xmlref_html *parser)
{
    source *from = &parser->source;
    if (!parser->head_size)
        parser->head_size = parser->options.encoding ? MARK_SIZE : HEAD_SIZE;
    for (;; parser->head_size *= 2) {
        xmlref_string head = xmlref_source_head(from, parser->head_size);
        if (!head.data)
            return from->failed && xmlref_html_out_of_memory(parser);
        if (parser->head_size <= HEAD_SIZE && !sniff(parser, head))
            return false;
        if (from->evidence != XMLREF_BY_DEFAULT || obey_label(parser, head))
            break;
    }
    const char *meant = from->failed ? NULL : meant_on_the_web(from->converter.encoding->name);
    if (meant && from->evidence != XMLREF_BY_CALLER)
        xmlref_source_switch(from, meant);
    xmlref_source_start(from, parser->mark_length);
    parser->decoding = true;
    return !from->failed || xmlref_html_out_of_memory(parser);
}
