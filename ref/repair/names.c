/* Repairs of the names in a tag that has been read. */
#include "repair.h"

#define UNDECLARED_NAMESPACE "urn:x-undeclared:"

void xmlref_remove_colons(xmlref_string name)
{
    for (char *p = (char *)name.data; p < name.data + name.length; p++)
        if (*p == ':')
            *p = '_';
}

typedef bool attribute_check(xmlref_parser *parser, xmlref_attribute *attribute, bool expanded);

/* Drops each attribute in which the check finds a fault. */
static bool drop_faulty(xmlref_parser *parser, attribute_check *check, bool expanded)
{
    xmlref_attribute *attributes = ITEMS(&parser->attributes, xmlref_attribute);
    size_t kept = 0;
    for (size_t i = 0; i < COUNT(&parser->attributes, xmlref_attribute); i++) {
        attributes[kept] = attributes[i];
        if (!NOTED(parser, check(parser, &attributes[kept], expanded)))
            return false;
        const xmlref_string parts[] = {attributes[kept].name, xmlref_string_of("=\""),
                                       attributes[kept].value, xmlref_string_of("\"")};
        if (!state_of(parser)->noted)
            kept++;
        else if (!xmlref_drop_parts(parser, parts, LENGTH(parts)))
            return false;
    }
    parser->attributes.length = kept * sizeof *attributes;
    return true;
}

bool xmlref_drop_repeated(xmlref_parser *parser, bool expanded)
{
    xmlref_table_truncate(&parser->seen, 0);
    return drop_faulty(parser, xmlref_check_unseen, expanded);
}

static bool declare(xmlref_parser *parser, xmlref_attribute *attribute, bool expanded)
{
    (void)expanded;
    return !is_declaration(attribute) || xmlref_declare_namespace(parser, attribute);
}

/* A prefix that is not declared is bound here, to a name made from it. */
static bool supply_binding(xmlref_parser *parser, xmlref_string prefix, const char *at)
{
    xmlref_buffer *name = &state_of(parser)->supplied;
    xmlref_string uri;
    if (!prefix.length || !NOTED(parser, xmlref_resolve_prefix(parser, prefix, at, &uri)))
        return !prefix.length;
    name->length = 0;
    return !state_of(parser)->noted ||
           (append_string(parser, name, xmlref_string_of(UNDECLARED_NAMESPACE)) &&
            append_string(parser, name, prefix) &&
            xmlref_bind(parser, prefix, xmlref_buffer_string(name)));
}

/* Adds an attribute for each binding from `first` on. It takes the place of any that undeclares the
 * same prefix. */
static bool supply_declarations(xmlref_parser *parser, size_t first)
{
    xmlref_table *prefixes = &parser->prefixes;
    xmlref_buffer *names = &state_of(parser)->supplied;
    xmlref_attribute *attributes = ITEMS(&parser->attributes, xmlref_attribute);
    size_t kept = names->length = 0;
    for (size_t i = 0; i < COUNT(&parser->attributes, xmlref_attribute); i++)
        if (!is_declaration(&attributes[i]) || attributes[i].name.length == 5 ||
            attributes[i].value.length || xmlref_table_find(prefixes, attributes[i].local) < first)
            attributes[kept++] = attributes[i];
    parser->attributes.length = kept * sizeof *attributes;
    for (size_t i = first; i < prefixes->count; i++)
        if (!append(parser, names, "xmlns:", 6) ||
            !append_string(parser, names, xmlref_table_key(prefixes, i)))
            return false;
    const char *name = names->data;
    for (size_t i = first; i < prefixes->count; i++) {
        const char *end = name + 6 + xmlref_table_key(prefixes, i).length;
        xmlref_attribute *added = add_attribute(parser, name, name + 6, end);
        if (!added)
            return false;
        added->value = xmlref_table_key(&parser->uris, *xmlref_table_value(prefixes, i));
        added->uri = xmlref_string_of(xmlref_xmlns_namespace);
        name = end;
    }
    return true;
}

const char *xmlref_repair_namespaces(xmlref_parser *parser)
{
    xmlref_string name = parser->event.name;
    xmlref_unbind(parser, parser->starting);
    if (!drop_faulty(parser, declare, false))
        return NULL;
    size_t declared = parser->prefixes.count;
    bool go_on = supply_binding(parser, prefix_of(name, parser->event.local), name.data);
    for (size_t i = 0; go_on && i < COUNT(&parser->attributes, xmlref_attribute); i++) {
        const xmlref_attribute *each = ITEMS(&parser->attributes, xmlref_attribute) + i;
        go_on = is_declaration(each) ||
                supply_binding(parser, prefix_of(each->name, each->local), place_of(parser, each));
    }
    go_on = go_on && (parser->prefixes.count == declared || supply_declarations(parser, declared));
    return go_on && xmlref_resolve_names(parser) ? xmlref_push_element(parser, parser->tag_end)
                                                 : NULL;
}
