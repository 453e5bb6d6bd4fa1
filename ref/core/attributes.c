/* The attributes of a tag: their values, normalised, and their names, unique. Sections 3.1
 * and 3.3.3. */
#include "grammar.h"

/* Stands for the '&' of an unread entity until the value is complete. UTF-8 has no such byte. */
static const char UNREAD_MARK = (char)0xFF;

enum { FEW_ATTRIBUTES = 32 };

/* Step 3 of section 3.3.3, for a reference. Returns where the value goes on. */
static const char *reference_in_value(xmlref_parser *parser, const char *p)
{
    reference found;
    const char *end = xmlref_reference(parser, p, &found, true);
    if (!end)
        return NULL;
    if (found.entity)
        return xmlref_enter_entity(parser, found.entity, p, end);
    if (found.text.data)
        return append_string(parser, &parser->scratch, found.text) ? end : NULL;
    return append(parser, &parser->scratch, &UNREAD_MARK, 1) ? p + 1 : NULL;
}

/* An attribute value being read. */
typedef struct literal {
    const char *start, *stop; /* `stop`, if set, is where it ends in place of its quote */
    char quote;
    size_t first; /* the length of `scratch` at its start */
} literal;

/* A '<' is kept, unless it shows that the closing quote is missing. Then the value is read again,
 * to where it is taken to end. */
static const char *less_than_in_value(xmlref_parser *parser, const char *p, literal *own)
{
    if (!own && !xmlref_fault(parser, RULE(WFC_NO_LT_IN_ATTRIBUTE_VALUES), p,
                              "'<' is not allowed in an attribute value"))
        return NULL;
    if (own && !own->stop) {
        if (!xmlref_fault(
                parser, RULE(ATT_VALUE), p,
                "'<' is not allowed in an attribute value; write '&lt;', or close the value"))
            return began(parser, RULE(ATT_VALUE), own->start - 1);
        if (!(own->stop = xmlref_guess_value_end(parser, own->start, p, own->quote)))
            return NULL;
        if (own->stop <= p) {
            parser->scratch.length = own->first;
            return own->start;
        }
    }
    return append(parser, &parser->scratch, p, 1) ? p + 1 : NULL;
}

/* To the next markup in a value whose end a repair has chosen. */
static const char *scan_until(const char *p, const char *stop)
{
    while (p < stop && *p != '<' && *p != '&')
        p++;
    return p;
}

/* Step 3, for characters: each that is white space becomes a space. */
static bool append_normalised(xmlref_parser *parser, const char *p, const char *end)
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

/* Steps 2 and 3 of section 3.3.3. By section 4.4.5, a quote from an entity is an ordinary one. */
const char *xmlref_att_value(xmlref_parser *parser, const char *p, char quote, const char *stop,
                             xmlref_string *value)
{
    literal outermost = {p, stop, quote, parser->scratch.length};
    size_t serial = parser->frame.serial;
    parser->rebuilt = true;
    while (p) {
        literal *own = parser->frame.serial == serial ? &outermost : NULL;
        const char *end = own && own->stop ? scan_until(p, own->stop)
                                           : scan_to_any(p, '<', '&', own ? quote : '\0');
        bool stopped = own && own->stop && end >= own->stop;
        if (!append_normalised(parser, p, end))
            return NULL;
        if (own && (stopped || *end == quote || !*end)) {
            *value = (xmlref_string){NULL, parser->scratch.length - own->first};
            if (quote && *end == quote)
                return end + 1;
            return stopped || xmlref_expected(parser, RULE(ATT_VALUE), end, "the closing quote")
                       ? end
                       : NULL;
        }
        if (*end == '&')
            p = reference_in_value(parser, end);
        else if (*end == '<')
            p = less_than_in_value(parser, end, own);

        else
            p = xmlref_leave_entity(parser);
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
    if (!parser->rebuilt || !memchr(attribute->value.data, UNREAD_MARK, length))
        return true;
    char *value = (char *)attribute->value.data, *unread = spare_copy(parser, length);
    for (size_t i = 0; unread && i < length; i++)
        if ((unread[i] = (char)(value[i] == UNREAD_MARK)))
            value[i] = '&';
    return (attribute->unread = unread);
}

/* Namespace names are stored once, so equal ones are the same pointer. */
static inline bool same_attribute(const xmlref_attribute *a, const xmlref_attribute *b,
                                  bool expanded)
{
    return expanded ? a->uri.data == b->uri.data && xmlref_string_equal(a->local, b->local)
                    : xmlref_string_equal(a->name, b->name);
}

/* The earlier attribute that `next` repeats, or `next` itself, or NULL for want of memory. */
static const xmlref_attribute *find_among_many(xmlref_parser *parser, const xmlref_attribute *next,
                                               bool expanded)
{
    const xmlref_attribute *first = ITEMS(&parser->attributes, xmlref_attribute);
    xmlref_string key = next->name;
    if (expanded) {
        parser->key.length = 0;
        if (!append(parser, &parser->key, &next->uri.data, sizeof next->uri.data) ||
            !append_string(parser, &parser->key, next->local))
            return NULL;
        key = xmlref_buffer_string(&parser->key);
    }
    size_t found = xmlref_table_find(&parser->seen, key);
    if (found != XMLREF_ABSENT)
        return first + found;
    return add(parser, &parser->seen, key, 0) ? next : NULL;
}

static bool repeated(xmlref_parser *parser, const xmlref_attribute *earlier,
                     const xmlref_attribute *later, bool expanded)
{
    const char *at = place_of(parser, later);
    if (expanded)
        return xmlref_fault(
            parser, RULE(NSC_ATTRIBUTES_UNIQUE), at,
            "the attributes '%.*s' and '%.*s' have the same namespace name and local part",
            SHOWN(earlier->name), SHOWN(later->name));
    return xmlref_fault(parser, RULE(WFC_UNIQUE_ATT_SPEC), at,
                        "the attribute '%.*s' is given twice", SHOWN(later->name));
}

/* WFC: Unique Att Spec, or with `expanded`, NSC: Attributes Unique. The repair keeps the first. */
bool xmlref_check_unique(xmlref_parser *parser, bool expanded)
{
    xmlref_attribute *first = ITEMS(&parser->attributes, xmlref_attribute), *kept = first;
    size_t count = COUNT(&parser->attributes, xmlref_attribute);
    uint64_t digests = 0; /* a name whose bit is not yet set needs no comparing */
    if (unlikely(count > FEW_ATTRIBUTES))
        xmlref_table_truncate(&parser->seen, 0);
    for (const xmlref_attribute *next = first; next < first + count; next++) {
        const xmlref_attribute *earlier = kept;
        xmlref_string local = next->local;
        uint64_t bit = (uint64_t)1 << ((local.length * 5 + (uint8_t)local.data[0] * 3u +
                                        (uint8_t)local.data[local.length - 1]) &
                                       63);
        if (unlikely(kept != next))
            *kept = *next;
        if (unlikely(count > FEW_ATTRIBUTES))
            earlier = find_among_many(parser, kept, expanded);
        else if (digests & bit)
            for (earlier = first; !same_attribute(earlier, kept, expanded);)
                earlier++;
        digests |= bit;
        if (likely(earlier == kept))
            kept++;
        else if (!earlier || !repeated(parser, earlier, kept, expanded))
            return false;
    }
    parser->attributes.length = (size_t)(kept - first) * sizeof *kept;
    return true;
}
