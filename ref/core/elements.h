/* The stack of open elements, and what a start tag means once it has been read. */
#ifndef XMLREF_ELEMENTS_H
#define XMLREF_ELEMENTS_H

#include "grammar.h"

/* The rarer parts of the functions below. */
step_function xmlref_open_any_element, xmlref_end_scope;

/* A short cut for a name with a colon: a prefix that is known makes it a QName if a name follows.
 * Any other is left to xmlref_open_any_element. */
static inline size_t known_uri(xmlref_parser *parser, const char *name, const char *local)
{
    size_t length = (size_t)(local - name), slot = prefix_slot(name, length);
    if (likely(parser->known_lengths[slot] == length &&
               same_name(name, parser->known[slot].text, length) && starts_name(local)))
        return parser->known[slot].uri;
    parser->qualified = true;
    return (size_t)NO_URI;
}

/* There is room, and the element has its `uri` and `prefix_count`. */
static INLINE const char *xmlref_push_element(xmlref_parser *parser, const char *end)
{
    xmlref_event *event = &parser->event;
    xmlref_string name = event->name;
    element *opened = starting_element(parser);
    char *copy = parser->names.data + parser->names.length;
    event->type = XMLREF_START_ELEMENT;
    event->uri = uri_of(parser, opened->uri);
    event->attributes = ITEMS(&parser->attributes, xmlref_attribute);
    event->attribute_count = COUNT(&parser->attributes, xmlref_attribute);
    opened->name_start = parser->names.length;
    opened->name_length = name.length;
    opened->local_length = event->local.length;
    opened->start.at = parser->token;
    opened->marked = false;
    parser->names.length += name.length / BLOCK * BLOCK + BLOCK;
    parser->elements.length += sizeof(element);
    parser->depth++;
    copy_name(copy, name.data, name.length);
    return end;
}

/* Starts an element whose name is in the event and whose attributes have been read. Most need no
 * more than their syntax checked, and room that is there already. */
static INLINE const char *xmlref_open_element(xmlref_parser *parser, const char *end, bool empty)
{
    xmlref_string name = parser->event.name, local = parser->event.local;
    size_t uri =
        local.data == name.data ? parser->default_uri : known_uri(parser, name.data, local.data);
    parser->step = empty ? xmlref_end_element : xmlref_content;
    if (unlikely(parser->may_repeat || parser->rebuilt || parser->qualified ||
                 parser->has_definitions || parser->depth >= parser->element_room ||
                 name.length > SHORT_NAME ||
                 parser->names.capacity - parser->names.length <= SCAN_PADDING))
        return xmlref_open_any_element(parser, end);
    starting_element(parser)->uri = uri;
    starting_element(parser)->prefix_count = parser->prefixes.count;
    return xmlref_push_element(parser, end);
}

static inline const char *xmlref_pop_element(xmlref_parser *parser, const char *end)
{
    xmlref_event *event = &parser->event;
    const element *closed = innermost(parser);
    event->name = element_name(parser, closed);
    event->local = (xmlref_string){event->name.data + closed->name_length - closed->local_length,
                                   closed->local_length};
    event->uri = uri_of(parser, closed->uri);
    parser->names.length = closed->name_start;
    parser->elements.length -= sizeof(element);
    parser->depth--;
    event->type = XMLREF_END_ELEMENT;
    return likely(closed->prefix_count == parser->prefixes.count) ? end
                                                                  : xmlref_end_scope(parser, end);
}

#endif
