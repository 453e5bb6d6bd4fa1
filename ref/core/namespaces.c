/* Namespaces in XML 1.0 and 1.1. The default namespace is bound to the empty prefix. */
#include "grammar.h"

#define XMLNS_NAMESPACE "http://www.w3.org/2000/xmlns/"
#define UNDECLARED_NAMESPACE "urn:x-undeclared:"

const char xmlref_xml_namespace[] = XML_NAMESPACE;
static const char xmlns_namespace[] = XMLNS_NAMESPACE;

/* The prefix of a name, or an empty string. */
static inline xmlref_string prefix_of(xmlref_string name, xmlref_string local)
{
    return (xmlref_string){name.data,
                           name.length == local.length ? 0 : name.length - local.length - 1};
}

/* [7] QName ::= PrefixedName | UnprefixedName
 * [8] PrefixedName ::= Prefix ':' LocalPart, where both are NCNames */
xmlref_rule xmlref_qname_fault(xmlref_string name)
{
    const char *end = name.data + name.length, *colon = memchr(name.data, ':', name.length);
    if (!colon)
        return XMLREF_RULE_COUNT;
    if (colon == name.data)
        return RULE(NS_PREFIX);
    if (colon + 1 == end || !starts_name(colon + 1))
        return RULE(NS_LOCAL_PART);
    return memchr(colon + 1, ':', (size_t)(end - colon - 1)) ? RULE(NS_PREFIXED_NAME)
                                                             : XMLREF_RULE_COUNT;
}

/* The repair makes the whole of the name its local part. */
static inline bool check_qname(xmlref_parser *parser, xmlref_string name, xmlref_string *local,
                               bool is_element)
{
    if (local->data == name.data)
        return true;
    bool reserved = is_element && looking_at(name.data, "xmlns:");
    if (likely(!parser->options.no_namespaces)) {
        if (likely(!reserved && *name.data != ':' && starts_name(local->data) &&
                   scan_to(name.data, ':') + 1 == local->data))
            return true;
        xmlref_rule rule = xmlref_qname_fault(name);
        if (!(rule == XMLREF_RULE_COUNT
                  ? xmlref_fault(parser, RULE(NSC_RESERVED_PREFIXES), name.data,
                                 "an element cannot have the prefix 'xmlns'")
                  : xmlref_fault(parser, rule, name.data, NOT_A_QNAME, SHOWN(name))))
            return false;
        xmlref_remove_colons(name);
    }
    *local = name;
    return true;
}

bool xmlref_check_qnames(xmlref_parser *parser)
{
    xmlref_attribute *attribute = ITEMS(&parser->attributes, xmlref_attribute);
    if (!check_qname(parser, parser->event.name, &parser->event.local, true))
        return false;
    for (size_t count = parser->qualified ? COUNT(&parser->attributes, xmlref_attribute) : 0;
         count--; attribute++)
        if (!check_qname(parser, attribute->name, &attribute->local, false))
            return false;
    return true;
}

static bool bind(xmlref_parser *parser, xmlref_string prefix, xmlref_string value)
{
    size_t uri = value.length ? xmlref_table_find(&parser->uris, value) : (size_t)NO_URI;
    if (value.length && uri == XMLREF_ABSENT) {
        uri = parser->uris.count;
        if (!add(parser, &parser->uris, value, parser->prefixes.count))
            return false;
    }
    if (!prefix.length)
        parser->default_uri = uri;
    return add(parser, &parser->prefixes, prefix, uri);
}

static inline size_t look_up(xmlref_parser *parser, xmlref_string prefix)
{
    if (xmlref_string_is(prefix, "xml"))
        return (size_t)XML_URI;
    size_t found = xmlref_table_find(&parser->prefixes, prefix);
    return found == XMLREF_ABSENT ? (size_t)NO_URI : *xmlref_table_value(&parser->prefixes, found);
}

void xmlref_unbind(xmlref_parser *parser, const element *closed)
{
    size_t count = parser->uris.count;
    while (count && *xmlref_table_value(&parser->uris, count - 1) >= closed->prefix_count)
        count--;
    xmlref_table_truncate(&parser->uris, count);
    xmlref_table_truncate(&parser->prefixes, closed->prefix_count);
    parser->default_uri = look_up(parser, xmlref_string_of(""));
}

/* NSCs: Reserved Prefixes and Namespace Names, No Prefix Undeclaring. Returns false if the parse
 * stops or the declaration is to be dropped. */
static bool declare(xmlref_parser *parser, const xmlref_attribute *attribute, xmlref_string prefix)
{
    const char *at = place_of(parser, attribute), *complaint = NULL;
    bool xml_prefix = xmlref_string_is(prefix, "xml");
    if (xmlref_string_is(prefix, "xmlns"))
        complaint = "the prefix 'xmlns' cannot be declared";
    else if (xmlref_string_is(attribute->value, XMLNS_NAMESPACE))
        complaint = "nothing can be bound to " XMLNS_NAMESPACE;
    else if (xml_prefix != xmlref_string_is(attribute->value, XML_NAMESPACE))
        complaint = "the prefix 'xml' and " XML_NAMESPACE " are bound only to each other";
    if (complaint)
        return abandon(parser,
                       xmlref_fault(parser, RULE(NSC_RESERVED_PREFIXES), at, "%s", complaint));
    if (prefix.length && !attribute->value.length && !parser->document.xml11)
        return abandon(
            parser, xmlref_fault(parser, RULE(NSC_NO_PREFIX_UNDECLARING), at,
                                 "only XML 1.1 can undeclare the prefix '%.*s' with an empty value",
                                 SHOWN(prefix)));
    return xml_prefix || bind(parser, prefix, attribute->value);
}

/* [1] NSAttName ::= PrefixedAttName | DefaultAttName */
static inline bool is_declaration(const xmlref_attribute *attribute)
{
    xmlref_string name = attribute->name;
    return name.length >= 5 && memcmp(name.data, "xmlns", 5) == 0 &&
           (name.length == 5 || name.data[5] == ':');
}

static bool declare_all(xmlref_parser *parser)
{
    xmlref_attribute *first = ITEMS(&parser->attributes, xmlref_attribute), *kept = first;
    for (xmlref_attribute *next = first,
                          *end = first + COUNT(&parser->attributes, xmlref_attribute);
         next < end; next++) {
        if (is_declaration(next)) {
            next->uri = (xmlref_string){xmlns_namespace, sizeof xmlns_namespace - 1};
            if (!declare(parser, next,
                         next->name.length == 5 ? xmlref_string_of("") : next->local)) {
                if (!must_repair(parser))
                    return false;
                continue;
            }
        }
        if (unlikely(kept != next))
            *kept = *next;
        kept++;
    }
    parser->attributes.length = (size_t)(kept - first) * sizeof *kept;
    return true;
}

/* NSC: Prefix Declared. The repair binds the prefix here, to a name made from it. */
static bool undeclared(xmlref_parser *parser, xmlref_string prefix, const char *at)
{
    bool once_bound = xmlref_table_find(&parser->prefixes, prefix) != XMLREF_ABSENT;
    xmlref_buffer *supplied = &parser->supplied;
    if (!(once_bound ? xmlref_fault(parser, RULE(NS11_PREFIX_UNDECLARING), at,
                                    "the prefix '%.*s' has been undeclared", SHOWN(prefix))
                     : xmlref_fault(parser, RULE(NSC_PREFIX_DECLARED), at,
                                    "the prefix '%.*s' is not declared", SHOWN(prefix))))
        return false;
    supplied->length = 0;
    return append_string(parser, supplied, xmlref_string_of(UNDECLARED_NAMESPACE)) &&
           append_string(parser, supplied, prefix) &&
           bind(parser, prefix, xmlref_buffer_string(supplied));
}

/* Adds an attribute for each binding that a repair has made, which are those from `first` on. It
 * takes the place of any that undeclares the same prefix. */
static bool supply_declarations(xmlref_parser *parser, size_t first)
{
    xmlref_table *prefixes = &parser->prefixes;
    xmlref_attribute *attributes = ITEMS(&parser->attributes, xmlref_attribute), *kept = attributes;
    for (size_t i = 0; i < COUNT(&parser->attributes, xmlref_attribute); i++)
        if (!is_declaration(&attributes[i]) || attributes[i].name.length == 5 ||
            attributes[i].value.length || xmlref_table_find(prefixes, attributes[i].local) < first)
            *kept++ = attributes[i];
    parser->attributes.length = kept ? (size_t)(kept - attributes) * sizeof *kept : 0;
    parser->supplied.length = 0;
    for (size_t i = first; i < prefixes->count; i++)
        if (!append(parser, &parser->supplied, "xmlns:", 6) ||
            !append_string(parser, &parser->supplied, xmlref_table_key(prefixes, i)))
            return false;
    const char *name = parser->supplied.data;
    for (size_t i = first; i < prefixes->count; i++) {
        const char *end = name + 6 + xmlref_table_key(prefixes, i).length;
        xmlref_attribute *added = new_attribute(parser, name, name + 6, end);
        if (!added)
            return false;
        added->value = uri_of(parser, *xmlref_table_value(prefixes, i));
        added->uri = (xmlref_string){xmlns_namespace, sizeof xmlns_namespace - 1};
        name = end;
    }
    return true;
}

/* Sets each prefixed attribute's namespace name, and counts them. Returns false if the parse stops.
 */
static inline bool resolve_attributes(xmlref_parser *parser, size_t *prefixed)
{
    xmlref_attribute *attribute = ITEMS(&parser->attributes, xmlref_attribute);
    for (size_t count = COUNT(&parser->attributes, xmlref_attribute); count--; attribute++) {
        xmlref_string prefix = prefix_of(attribute->name, attribute->local);
        if (!prefix.length || attribute->uri.data == xmlns_namespace)
            continue;
        attribute->uri = uri_of(parser, look_up(parser, prefix));
        if (unlikely(!attribute->uri.data) &&
            !undeclared(parser, prefix, place_of(parser, attribute)))
            return false;
        ++*prefixed;
    }
    return true;
}

/* Sections 5 and 6. A tag's declarations hold for the tag itself, wherever in it they stand. */
bool xmlref_resolve_names(xmlref_parser *parser, element *opened)
{
    xmlref_string prefix = prefix_of(parser->event.name, parser->event.local);
    size_t prefixed = 0;
    if (parser->qualified && !declare_all(parser))
        return false;
    size_t declared = parser->prefixes.count;
    opened->uri = prefix.length ? look_up(parser, prefix) : parser->default_uri;
    if (unlikely(prefix.length && opened->uri == (size_t)NO_URI)) {
        if (!undeclared(parser, prefix, prefix.data))
            return false;
        opened->uri = look_up(parser, prefix);
    }
    if (parser->qualified && !resolve_attributes(parser, &prefixed))
        return false;
    /* A repair has added a binding, which may have moved the namespace names. */
    if (unlikely(parser->prefixes.count > declared) &&
        !(supply_declarations(parser, declared) && resolve_attributes(parser, &prefixed)))
        return false;
    return prefixed < 2 || xmlref_check_unique(parser, true);
}
