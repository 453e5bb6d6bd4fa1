/* Namespaces in XML 1.0 and 1.1. The default namespace is bound to the empty prefix. */
#include "grammar.h"

const char xmlref_xml_namespace[] = XML_NAMESPACE, xmlref_xmlns_namespace[] = XMLNS_NAMESPACE;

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

/* `local` is what follows the last colon. Without namespaces, it becomes the whole name. */
static inline bool check_qname(xmlref_parser *parser, xmlref_string name, xmlref_string *local,
                               bool is_element)
{
    if (local->data == name.data || parser->options.no_namespaces) {
        *local = name;
        return true;
    }
    if (*name.data == ':' || !starts_name(local->data) ||
        scan_to(name.data, ':') + 1 != local->data)
        return xmlref_fault(parser,
                            (fault){xmlref_qname_fault(name), .at = name.data, .local = local},
                            NOT_A_QNAME, SHOWN(name));
    if (is_element && looking_at(name.data, "xmlns:"))
        return xmlref_fault(parser,
                            (fault){RULE(NSC_RESERVED_PREFIXES), .at = name.data, .local = local},
                            "an element cannot have the prefix 'xmlns'");
    return true;
}

bool xmlref_check_qnames(xmlref_parser *parser)
{
    xmlref_attribute *attribute = ITEMS(&parser->attributes, xmlref_attribute);
    if (!check_qname(parser, parser->event.name, &parser->event.local, true))
        return false;
    for (size_t count = COUNT(&parser->attributes, xmlref_attribute); count--; attribute++)
        if (!check_qname(parser, attribute->name, &attribute->local, false))
            return false;
    return true;
}

/* The table's keys have moved from `old`, and the open elements point to them. */
static void follow_uris(xmlref_parser *parser, uintptr_t old)
{
    for (element *open = ITEMS(&parser->elements, element); open < parser->starting; open++)
        if (open->uri.data && open->uri.data != xmlref_xml_namespace)
            open->uri.data = parser->uris.keys.data + ((uintptr_t)open->uri.data - old);
}

/* Absent if the prefix is not bound. */
static xmlref_string look_up(xmlref_parser *parser, xmlref_string prefix)
{
    if (xmlref_string_is(prefix, "xml"))
        return xmlref_string_of(xmlref_xml_namespace);
    size_t found = xmlref_table_find(&parser->prefixes, prefix);
    size_t uri = found == XMLREF_ABSENT ? found : *xmlref_table_value(&parser->prefixes, found);
    return uri == XMLREF_ABSENT ? (xmlref_string){0} : xmlref_table_key(&parser->uris, uri);
}

static void note_new_bindings(xmlref_parser *parser)
{
    parser->known_slots = 0;
    parser->default_uri = look_up(parser, xmlref_string_of(""));
}

bool xmlref_bind(xmlref_parser *parser, xmlref_string prefix, xmlref_string value)
{
    size_t uri = xmlref_table_find(&parser->uris, value);
    if (value.length && uri == XMLREF_ABSENT) {
        uintptr_t old = (uintptr_t)parser->uris.keys.data;
        uri = parser->uris.count;
        if (!add(parser, &parser->uris, value, parser->prefixes.count))
            return false;
        if ((uintptr_t)parser->uris.keys.data != old)
            follow_uris(parser, old);
    }
    if (!add(parser, &parser->prefixes, prefix, uri))
        return false;
    note_new_bindings(parser);
    return true;
}

void xmlref_unbind(xmlref_parser *parser, const element *closed)
{
    size_t count = parser->uris.count;
    while (count && *xmlref_table_value(&parser->uris, count - 1) >= closed->prefix_count)
        count--;
    xmlref_table_truncate(&parser->uris, count);
    xmlref_table_truncate(&parser->prefixes, closed->prefix_count);
    note_new_bindings(parser);
}

/* NSCs: Reserved Prefixes and Namespace Names, No Prefix Undeclaring */
bool xmlref_declare_namespace(xmlref_parser *parser, xmlref_attribute *attribute)
{
    xmlref_string prefix = attribute->name.length == 5 ? xmlref_string_of("") : attribute->local;
    const char *at = place_of(parser, attribute), *complaint = NULL;
    bool xml_prefix = xmlref_string_is(prefix, "xml");
    if (xmlref_string_is(prefix, "xmlns"))
        complaint = "the prefix 'xmlns' cannot be declared";
    else if (xmlref_string_is(attribute->value, XMLNS_NAMESPACE))
        complaint = "nothing can be bound to " XMLNS_NAMESPACE;
    else if (xml_prefix != xmlref_string_is(attribute->value, XML_NAMESPACE))
        complaint = "the prefix 'xml' and " XML_NAMESPACE " are bound only to each other";
    if (complaint)
        return xmlref_fault(parser, (fault){RULE(NSC_RESERVED_PREFIXES), .at = at}, "%s",
                            complaint);
    if (prefix.length && !attribute->value.length && !parser->document.xml11)
        return xmlref_fault(parser, (fault){RULE(NSC_NO_PREFIX_UNDECLARING), .at = at},
                            "only XML 1.1 can undeclare the prefix '%.*s' with an empty value",
                            SHOWN(prefix));
    attribute->uri = xmlref_string_of(xmlref_xmlns_namespace);
    return xml_prefix || xmlref_bind(parser, prefix, attribute->value);
}

/* Section 6.1: a tag's declarations hold for the tag itself, wherever in it they stand. */
bool xmlref_declare_namespaces(xmlref_parser *parser)
{
    xmlref_attribute *attribute = ITEMS(&parser->attributes, xmlref_attribute);
    for (size_t count = COUNT(&parser->attributes, xmlref_attribute); count--; attribute++)
        if (is_declaration(attribute) && !xmlref_declare_namespace(parser, attribute))
            return false;
    return true;
}

/* NSC: Prefix Declared */
bool xmlref_resolve_prefix(xmlref_parser *parser, xmlref_string prefix, const char *at,
                           xmlref_string *uri)
{
    if ((*uri = look_up(parser, prefix)).data) {
        size_t length = prefix.length + 1, slot = prefix_slot(prefix.data, length);
        if (length <= sizeof parser->known->text) {
            parser->known[slot] = (known_prefix){.uri = *uri};
            memcpy(parser->known[slot].text, prefix.data, length);
            parser->known_slots |= (uint32_t)1 << slot;
        }
        return true;
    }
    if (xmlref_table_find(&parser->prefixes, prefix) != XMLREF_ABSENT)
        return xmlref_fault(parser, (fault){RULE(NS11_PREFIX_UNDECLARING), .at = at},
                            "the prefix '%.*s' has been undeclared", SHOWN(prefix));
    return xmlref_fault(parser, (fault){RULE(NSC_PREFIX_DECLARED), .at = at},
                        "the prefix '%.*s' is not declared", SHOWN(prefix));
}

/* Sections 6.1 to 6.3. The default namespace does not apply to attributes. */
bool xmlref_resolve_names(xmlref_parser *parser)
{
    xmlref_string prefix = prefix_of(parser->event.name, parser->event.local);
    size_t prefixed = 0;
    parser->event.uri = parser->default_uri;
    if (prefix.length && !xmlref_resolve_prefix(parser, prefix, prefix.data, &parser->event.uri))
        return false;
    xmlref_attribute *attribute = ITEMS(&parser->attributes, xmlref_attribute);
    for (size_t count = COUNT(&parser->attributes, xmlref_attribute); count--; attribute++) {
        prefix = prefix_of(attribute->name, attribute->local);
        if (!prefix.length || attribute->uri.data == xmlref_xmlns_namespace)
            continue;
        if (!xmlref_resolve_prefix(parser, prefix, place_of(parser, attribute), &attribute->uri))
            return false;
        prefixed++;
    }
    return prefixed < 2 || xmlref_check_unique(parser, true);
}
