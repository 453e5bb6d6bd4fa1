/* Making HTML's names into XML's: legal characters, declared prefixes, and no attribute twice. */
#include "state.h"

enum { FEW_ATTRIBUTES = 12 };

static const char XML_URI[] = "http://www.w3.org/XML/1998/namespace";
static const char XMLNS_URI[] = "http://www.w3.org/2000/xmlns/";

xmlref_string xmlref_html_repair_name(xmlref_html *parser, xmlref_string name, bool keep_case)
{
    keep_case = keep_case && in_range((uint8_t)*name.data, 'a', 'z') &&
                !memchr(name.data, ':', name.length);
    char *start = parser->scratch.data + parser->scratch.length, *out = start;
    bool any_colon = parser->options.no_namespaces, had_colon = false;
    for (const char *p = name.data, *end = p + name.length; p < end;) {
        uint32_t c, next;
        p = get_utf8(p, &c);
        if (c == ':' && !any_colon) {
            get_utf8(p, &next);
            bool parts = out > start && p < end && next != ':' && is_name_start_char(next);
            c = parts && !had_colon ? ':' : '_';
            had_colon |= parts;
            parser->token.namespaces |= parts;
        }
        if (out == start && is_name_char(c) && !is_name_start_char(c))
            *out++ = '_';
        out = put_utf8(out, !is_name_char(c) ? '_' : is_letter(c) && !keep_case ? c | 0x20 : c);
    }
    parser->scratch.length += (size_t)(out - start);
    return span(start, out);
}

/* The colon of a name is in a buffer of the parser's own, where it can be changed. */
static char *colon_in(xmlref_string name)
{
    return memchr(name.data, ':', name.length);
}

/* Sets the local name and the URI of a name with a colon. If its prefix is not declared, the colon
 * becomes an underscore. */
static void qualify(xmlref_html *parser, xmlref_string name, xmlref_string *local,
                    xmlref_string *uri)
{
    char *colon = colon_in(name);
    xmlref_string prefix = span(name.data, colon);
    size_t entry = xmlref_table_find(&parser->prefixes, prefix);
    if (entry != XMLREF_ABSENT)
        *uri = uri_numbered(parser, *xmlref_table_value(&parser->prefixes, entry));
    else if (xmlref_string_is(prefix, "xml"))
        *uri = xmlref_string_of(XML_URI);
    else
        *colon = '_';
    if (*colon == ':')
        *local = span(colon + 1, name.data + name.length);
}

/* Namespaces in XML, section 3. The prefix of the default namespace is empty. */
static bool may_declare(xmlref_string prefix, xmlref_string uri)
{
    return xmlref_string_is(prefix, "xml") == xmlref_string_is(uri, XML_URI) &&
           !xmlref_string_is(prefix, "xmlns") && !xmlref_string_is(uri, XMLNS_URI) &&
           (uri.length || !prefix.length);
}

/* A URI has one entry, so that two are the same when they start at the same place. */
static bool bind(xmlref_html *parser, xmlref_string prefix, xmlref_string uri)
{
    size_t entry = xmlref_table_find(&parser->uris, uri);
    if (entry == XMLREF_ABSENT) {
        entry = parser->uris.count;
        if (!xmlref_table_add(&parser->uris, uri, 0))
            return false;
    }
    if (!prefix.length)
        parser->default_uri = uri.length ? entry + 1 : 0;
    return xmlref_table_add(&parser->prefixes, prefix, entry + 1);
}

static bool declare(xmlref_html *parser, xmlref_attribute *attribute, const scope *outer)
{
    xmlref_string name = attribute->name;
    if ((name.length < 5 || memcmp(name.data, "xmlns", 5) != 0) ||
        (name.length > 5 && name.data[5] != ':'))
        return true;
    xmlref_string prefix = span(name.data + (name.length > 5 ? 6 : 5), name.data + name.length);
    if (!may_declare(prefix, attribute->value)) {
        if (!prefix.length)
            attribute->name = attribute->local = xmlref_string_of("xmlns_");
        return true;
    }
    attribute->local = prefix.length ? prefix : name;
    attribute->uri = xmlref_string_of(XMLNS_URI);
    size_t earlier = xmlref_table_find(&parser->prefixes, prefix);
    return (earlier != XMLREF_ABSENT && earlier >= outer->prefixes) ||
           bind(parser, prefix, attribute->value);
}

bool xmlref_html_enter_scope(xmlref_html *parser, size_t attribute_count)
{
    scope outer = {parser->prefixes.count, parser->uris.count, parser->default_uri};
    xmlref_attribute *attributes = attributes_of(parser);
    bool good = xmlref_buffer_append(&parser->scopes, &outer, sizeof outer);
    for (size_t i = 0; good && i < attribute_count; i++)
        good = declare(parser, &attributes[i], &outer);
    if (!good)
        return xmlref_html_out_of_memory(parser);
    for (size_t i = 0; i < attribute_count; i++)
        if (!attributes[i].uri.data && colon_in(attributes[i].name))
            qualify(parser, attributes[i].name, &attributes[i].local, &attributes[i].uri);
    return true;
}

void xmlref_html_leave_scope(xmlref_html *parser)
{
    scope outer;
    parser->scopes.length -= sizeof outer;
    memcpy(&outer, parser->scopes.data + parser->scopes.length, sizeof outer);
    xmlref_table_truncate(&parser->prefixes, outer.prefixes);
    xmlref_table_truncate(&parser->uris, outer.uris);
    parser->default_uri = outer.default_uri;
}

bool xmlref_html_qualify_element(xmlref_html *parser)
{
    xmlref_event *event = &parser->event;
    if (!colon_in(event->name))
        return true;
    parser->spare.length = 0;
    if (!xmlref_buffer_append_string(&parser->spare, event->name))
        return xmlref_html_out_of_memory(parser);
    event->name = event->local = xmlref_buffer_string(&parser->spare);
    qualify(parser, event->name, &event->local, &event->uri);
    return true;
}

static bool is_among(const xmlref_attribute *attributes, size_t count, const xmlref_attribute *one)
{
    for (size_t i = 0; i < count; i++)
        if (*attributes[i].local.data == *one->local.data &&
            attributes[i].uri.data == one->uri.data &&
            xmlref_string_equal(attributes[i].local, one->local))
            return true;
    return false;
}

static bool was_seen(xmlref_html *parser, const xmlref_attribute *one)
{
    xmlref_buffer *key = &parser->spare;
    key->length = 0;
    xmlref_buffer_append(key, &one->uri.data, sizeof one->uri.data);
    xmlref_buffer_append_string(key, one->local);
    if (xmlref_table_find(&parser->seen, xmlref_buffer_string(key)) != XMLREF_ABSENT)
        return true;
    key->failed |= !xmlref_table_add(&parser->seen, xmlref_buffer_string(key), 0);
    return false;
}

/* The first one counts, as in a browser. */
bool xmlref_html_drop_repeated_attributes(xmlref_html *parser)
{
    xmlref_attribute *attributes = attributes_of(parser);
    size_t count = parser->token.attribute_count, kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (count <= FEW_ATTRIBUTES ? is_among(attributes, kept, &attributes[i])
                                    : was_seen(parser, &attributes[i]))
            continue;
        if (kept++ != i)
            attributes[kept - 1] = attributes[i];
    }
    if (count > FEW_ATTRIBUTES)
        xmlref_table_truncate(&parser->seen, 0);
    parser->token.attribute_count = kept;
    return !parser->spare.failed || xmlref_html_out_of_memory(parser);
}
