/* What attribute-list declarations do to a tag: sections 3.3.2 and 3.3.3. */
#include "grammar.h"

static attribute_list *find_list(dtd *declared, xmlref_string element_type)
{
    size_t found = xmlref_table_find(&declared->element_types, element_type);
    return found == XMLREF_ABSENT ? NULL
                                  : ITEMS(&declared->attribute_lists, attribute_list) + found;
}

static attribute_list *find_or_add_list(xmlref_parser *parser, xmlref_string element_type)
{
    dtd *declared = parser->dtd;
    attribute_list *list = find_list(declared, element_type), empty = {0};
    if (!list && append(parser, &declared->attribute_lists, &empty, sizeof empty) &&
        add(parser, &declared->element_types, element_type, 0))
        list = LAST(&declared->attribute_lists, attribute_list);
    return list;
}

/* Section 3.3: the first definition of an attribute is binding. */
bool xmlref_define_attribute(xmlref_parser *parser, const xmlref_attribute *attribute,
                             bool tokenized)
{
    dtd *declared = parser->dtd;
    xmlref_buffer *text = &declared->definition_text;
    attribute_list *list = find_or_add_list(parser, parser->event.name);
    if (!list)
        return false;
    if (xmlref_table_find(&list->names, attribute->name) != XMLREF_ABSENT) {
        parser->event.flags |= XMLREF_REPEATED;
        return true;
    }
    size_t number = COUNT(&declared->definitions, definition);
    xmlref_string value = attribute->value;
    definition added = {text->length,
                        attribute->name.length,
                        attribute->local.length,
                        value.length,
                        tokenized,
                        attribute->unread != NULL,
                        0};
    list->matters |= tokenized || value.data;
    declared->matters |= list->matters ? type_bit(parser->event.name) : 0;
    return append(parser, &declared->definitions, &added, sizeof added) &&
           add(parser, &list->names, attribute->name, number) &&
           (!value.data ||
            (append(parser, &list->defaults, &number, sizeof number) &&
             append_string(parser, text, attribute->name) && append_string(parser, text, value) &&
             append(parser, text, attribute->unread, added.has_unread ? value.length : 0)));
}

static bool add_default(xmlref_parser *parser, const dtd *declared, const definition *defined)
{
    const char *name = declared->definition_text.data + defined->start,
               *value = name + defined->name_length;
    /* As much as the attribute would take if it were written out. */
    if (!xmlref_count_expansion(parser, defined->name_length + defined->value_length + 4,
                                parser->token))
        return false;
    xmlref_attribute *attribute = add_attribute(
        parser, name, parser->options.no_namespaces ? name : value - defined->local_length, value);
    if (!attribute)
        return false;
    parser->doubtful |= attribute->local.data != name || is_declaration(attribute);
    attribute->value = (xmlref_string){value, defined->value_length};
    attribute->unread = defined->has_unread ? value + defined->value_length : NULL;
    attribute->flags = XMLREF_DEFAULTED;
    return true;
}

bool xmlref_apply_definitions(xmlref_parser *parser)
{
    dtd *declared = parser->dtd->lent ? parser->dtd->lent : parser->dtd;
    xmlref_string name = parser->event.name;
    attribute_list *list = declared->matters & type_bit(name) ? find_list(declared, name) : NULL;
    if (list && !list->matters)
        list = NULL;
    if (!list && !parser->rebuilt)
        return true;
    definition *definitions = ITEMS(&declared->definitions, definition);
    xmlref_attribute *attribute = ITEMS(&parser->attributes, xmlref_attribute);
    uint64_t serial = ++declared->tag_serial;
    for (size_t count = COUNT(&parser->attributes, xmlref_attribute); count--; attribute++) {
        size_t found = list ? xmlref_table_find(&list->names, attribute->name) : XMLREF_ABSENT;
        definition *defined =
            found == XMLREF_ABSENT ? NULL : &definitions[*xmlref_table_value(&list->names, found)];
        if (defined)
            defined->seen = serial;
        if (!xmlref_finish_value(parser, attribute, defined && defined->tokenized))
            return false;
    }
    for (size_t i = 0; list && i < COUNT(&list->defaults, size_t); i++) {
        const definition *defined = &definitions[ITEMS(&list->defaults, size_t)[i]];
        if (defined->seen != serial && !add_default(parser, declared, defined))
            return false;
    }
    return true;
}

void xmlref_free_definitions(xmlref_parser *parser)
{
    dtd *declared = parser->dtd;
    for (size_t i = 0; i < COUNT(&declared->attribute_lists, attribute_list); i++) {
        xmlref_table_free(&ITEMS(&declared->attribute_lists, attribute_list)[i].names);
        xmlref_buffer_free(&ITEMS(&declared->attribute_lists, attribute_list)[i].defaults);
    }
    xmlref_table_free(&declared->element_types);
    xmlref_buffer_free(&declared->attribute_lists);
    xmlref_buffer_free(&declared->definitions);
    xmlref_buffer_free(&declared->definition_text);
}
