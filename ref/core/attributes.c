/* The attributes of a tag: their values, normalised, and their names, unique. Sections 3.1
 * and 3.3.3. */
#include "grammar.h"

enum { FEW_ATTRIBUTES = 32 };

bool xmlref_grow_attributes(xmlref_parser *parser, const char *name)
{
    size_t limit = parser->options.limits.attributes;
    if (COUNT(&parser->attributes, xmlref_attribute) == limit)
        return xmlref_stop(parser,
                           (fault){RULE(LIMIT_ATTRIBUTES), .at = parser->token, .end = name},
                           "this element has more attributes than the limit of %zu", limit);
    parser->attribute_room += sizeof(xmlref_attribute);
    return reserve(parser, &parser->attributes, sizeof(xmlref_attribute));
}

/* Step 3 of section 3.3.3, for characters: each that is white space becomes a space. */
bool xmlref_append_normalised(xmlref_parser *parser, const char *p, const char *end)
{
    size_t length = (size_t)(end - p);
    if (!reserve(parser, &parser->scratch, length))
        return false;
    char *restrict out = parser->scratch.data + parser->scratch.length;
    for (size_t i = 0; i < length; i++)
        out[i] = ((p[i] == '\t') | (p[i] == '\n') | (p[i] == '\r')) ? ' ' : p[i];
    parser->scratch.length += length;
    return true;
}

/* Step 3, for a reference: the same is done to the text of an entity, and of those in that. By
 * section 4.4.5, a quote there is an ordinary character. WFC: No < in Attribute Values. */
const char *xmlref_reference_in_value(xmlref_parser *parser, const char *p)
{
    size_t serial = parser->frame.serial;
    p = xmlref_reference(parser, p, IN_ATTRIBUTE_VALUE);
    while (p && parser->frame.serial != serial) {
        const char *end = scan_to_any(p, '<', '&', '\0');
        if (!xmlref_append_normalised(parser, p, end))
            return NULL;
        if (*end == '<')
            p = xmlref_fault(parser, (fault){RULE(WFC_NO_LT_IN_ATTRIBUTE_VALUES), .at = end},
                             "'<' is not allowed in an attribute value");
        else
            p = *end ? xmlref_reference(parser, end, IN_ATTRIBUTE_VALUE)
                     : xmlref_leave_entity(parser);
    }
    return p;
}

/* [10] AttValue ::= '"' ([^<&"] | Reference)* '"' | "'" ([^<&'] | Reference)* "'" */
const char *xmlref_att_value(xmlref_parser *parser, const char *p, xmlref_string *value)
{
    const char *quote = p++;
    size_t first = parser->scratch.length;
    parser->rebuilt = true;
    while (p) {
        const char *end = scan_to_any(p, '<', '&', *quote);
        if (!xmlref_append_normalised(parser, p, end))
            return NULL;
        *value = (xmlref_string){NULL, parser->scratch.length - first};
        if (*end == *quote)
            return end + 1;
        if (*end == '<')
            return xmlref_fault(
                parser, (fault){RULE(ATT_VALUE), .at = end, .began.at = quote, .value = value},
                "'<' is not allowed in an attribute value; write '&lt;', or close the value");
        if (!*end)
            return xmlref_unexpected(parser, (fault){RULE(ATT_VALUE), .at = end, .value = value},
                                     "the closing quote");
        p = xmlref_reference_in_value(parser, end);
    }
    return NULL;
}

void xmlref_place_values(xmlref_parser *parser)
{
    xmlref_attribute *attribute = ITEMS(&parser->attributes, xmlref_attribute);
    const char *next = parser->scratch.data;
    for (size_t count = COUNT(&parser->attributes, xmlref_attribute); count--; attribute++) {
        if (!attribute->value.data) {
            attribute->value.data = next;
            next += attribute->value.length;
        }
    }
}

/* Room in `spare` for a copy of one value. The first call for a tag makes room for two copies of
 * every value, so that nothing moves later. */
static char *spare_copy(xmlref_parser *parser, size_t length)
{
    size_t total = 0;
    for (size_t i = 0; !parser->spare.length && i < COUNT(&parser->attributes, xmlref_attribute);
         i++)
        total += 2 * ITEMS(&parser->attributes, xmlref_attribute)[i].value.length;
    if (!parser->spare.length && !reserve(parser, &parser->spare, total))
        return NULL;
    parser->spare.length += length;
    return parser->spare.data + parser->spare.length - length;
}

/* Section 3.3.3: a value that is not CDATA loses its outer spaces, and runs of them become one. */
static bool collapse(xmlref_parser *parser, xmlref_attribute *attribute)
{
    xmlref_string value = attribute->value;
    if (!memchr(value.data, ' ', value.length))
        return true;
    char *copy = spare_copy(parser, value.length), *out = copy;
    if (!copy)
        return false;
    for (size_t i = 0; i < value.length; i++)
        if (value.data[i] != ' ' || (out > copy && out[-1] != ' '))
            *out++ = value.data[i];
    attribute->value = span(copy, out > copy && out[-1] == ' ' ? out - 1 : out);
    if (attribute->value.length != value.length)
        attribute->flags |= XMLREF_COLLAPSED;
    return true;
}

bool xmlref_finish_value(xmlref_parser *parser, xmlref_attribute *attribute, bool tokenized)
{
    if (tokenized && !collapse(parser, attribute))
        return false;
    size_t length = attribute->value.length;
    if (!parser->rebuilt || !memchr(attribute->value.data, *UNREAD_MARK, length))
        return true;
    char *value = (char *)attribute->value.data, *unread = spare_copy(parser, length);
    for (size_t i = 0; unread && i < length; i++)
        if ((unread[i] = (char)(value[i] == *UNREAD_MARK)))
            value[i] = '&';
    return (attribute->unread = unread);
}

/* Namespace names are stored once, so equal ones are the same pointer. */
static inline bool same_attribute(const xmlref_attribute *a, const xmlref_attribute *b,
                                  bool expanded)
{
    /* Most differ in one of these, which spares a call. */
    if (a->local.length != b->local.length || *a->local.data != *b->local.data ||
        a->local.data[a->local.length - 1] != b->local.data[b->local.length - 1])
        return false;
    return expanded ? a->uri.data == b->uri.data && xmlref_string_equal(a->local, b->local)
                    : xmlref_string_equal(a->name, b->name);
}

static bool repeated(xmlref_parser *parser, const xmlref_attribute *earlier,
                     const xmlref_attribute *later, bool expanded)
{
    const char *at = place_of(parser, later);
    if (expanded)
        return xmlref_fault(
            parser, (fault){RULE(NSC_ATTRIBUTES_UNIQUE), .at = at},
            "the attributes '%.*s' and '%.*s' have the same namespace name and local part",
            SHOWN(earlier->name), SHOWN(later->name));
    return xmlref_fault(parser, (fault){RULE(WFC_UNIQUE_ATT_SPEC), .at = at},
                        "the attribute '%.*s' is given twice", SHOWN(later->name));
}

bool xmlref_check_unseen(xmlref_parser *parser, xmlref_attribute *next, bool expanded)
{
    xmlref_string key = next->name;
    if (expanded) {
        parser->key.length = 0;
        if (!append(parser, &parser->key, &next->uri.data, sizeof next->uri.data) ||
            !append_string(parser, &parser->key, next->local))
            return false;
        key = xmlref_buffer_string(&parser->key);
    }
    size_t found = xmlref_table_find(&parser->seen, key);
    if (found != XMLREF_ABSENT)
        return repeated(parser, ITEMS(&parser->attributes, xmlref_attribute) + found, next,
                        expanded);
    return add(parser, &parser->seen, key, 0);
}

/* WFC: Unique Att Spec, or with `expanded`, NSC: Attributes Unique */
bool xmlref_check_unique(xmlref_parser *parser, bool expanded)
{
    xmlref_attribute *first = ITEMS(&parser->attributes, xmlref_attribute);
    size_t count = COUNT(&parser->attributes, xmlref_attribute);
    if (unlikely(count > FEW_ATTRIBUTES)) {
        xmlref_table_truncate(&parser->seen, 0);
        while (parser->seen.count < COUNT(&parser->attributes, xmlref_attribute))
            if (!xmlref_check_unseen(parser, first + parser->seen.count, expanded))
                return false;
        return true;
    }
    for (size_t next = 1; next < count; next++)
        for (size_t earlier = 0; earlier < next; earlier++)
            if (same_attribute(&first[earlier], &first[next], expanded))
                return repeated(parser, &first[earlier], &first[next], expanded);
    return true;
}
