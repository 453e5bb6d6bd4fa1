/* The stack of open elements, and what a start tag means once it has been read. */
#ifndef XMLREF_ELEMENTS_H
#define XMLREF_ELEMENTS_H

#include "grammar.h"

/* The rarer part of xmlref_open_element. */
step_function xmlref_open_any_element;

/* Takes the names of the open elements out of the window, from this depth on. */
bool xmlref_copy_names(xmlref_parser *parser, size_t first);

/* A short cut for a name with a colon: a prefix that is known makes it a QName if a name follows.
 * Any other is left to xmlref_open_any_element. */
static inline xmlref_string known_uri(xmlref_parser *parser, const char *name, const char *local)
{
    size_t length = (size_t)(local - name), slot = prefix_slot(name, length);
    const known_prefix *known = &parser->known[slot];
    if (likely(parser->known_slots >> slot & 1 && same_start(name, known->text) >= length &&
               starts_name(local)))
        return known->uri;
    parser->doubtful = true;
    return (xmlref_string){0};
}

/* A short cut for the name of an attribute. Unless this makes the tag doubtful, the name is a QName
 * with its `uri`, declares nothing, and has a local part that no earlier one has. */
static inline void screen_name(xmlref_parser *parser, xmlref_attribute *added)
{
    xmlref_string name = added->name, local = added->local;
    uint8_t digest =
        (uint8_t)(*local.data * 2 + name.data[name.length - 1] * 9 + local.length * 32);
    if (local.data != name.data)
        added->uri = known_uri(parser, name.data, local.data);
    if (unlikely(parser->sightings[digest] == parser->tag_number ||
                 xmlref_string_is(name, "xmlns")))
        parser->doubtful = true;
    parser->sightings[digest] = parser->tag_number;
}

/* One wide load of two fields that have just been stored would stall the processor. */
static inline void copy_string(xmlref_string *to, const xmlref_string *from)
{
    to->data = from->data;
    to->length = from->length;
}

/* There is room, the event has the element's names, and the element its `prefix_count`. */
static INLINE const char *xmlref_push_element(xmlref_parser *parser, const char *end)
{
    xmlref_event *event = &parser->event;
    element *opened = parser->starting++;
    parser->depth++;
    event->attributes = ITEMS(&parser->attributes, xmlref_attribute);
    event->attribute_count = COUNT(&parser->attributes, xmlref_attribute);
    copy_string(&opened->name, &event->name);
    copy_string(&opened->local, &event->local);
    copy_string(&opened->uri, &event->uri);
    opened->start.at = parser->token;
    opened->marked = false;
    return emit(parser, XMLREF_START_ELEMENT, end);
}

/* Starts an element whose name is in the event and whose attributes have been read. Most need no
 * more than their syntax checked, and room that is there already. */
static INLINE const char *xmlref_open_element(xmlref_parser *parser, const char *end, bool empty)
{
    xmlref_string name = parser->event.name, local = parser->event.local;
    parser->event.uri =
        local.data == name.data ? parser->default_uri : known_uri(parser, name.data, local.data);
    parser->step = empty ? xmlref_end_element : xmlref_content;
    if (unlikely(parser->doubtful || parser->rebuilt || parser->depth >= parser->element_room ||
                 (parser->defined_types && parser->defined_types & type_bit(name))))
        return xmlref_open_any_element(parser, end);
    parser->starting->prefix_count = parser->prefixes.count;
    return xmlref_push_element(parser, end);
}

static inline const char *xmlref_pop_element(xmlref_parser *parser, const char *end)
{
    const element *closed = --parser->starting;
    parser->depth--;
    copy_string(&parser->event.name, &closed->name);
    copy_string(&parser->event.local, &closed->local);
    copy_string(&parser->event.uri, &closed->uri);
    if (unlikely(closed->prefix_count != parser->prefixes.count))
        xmlref_unbind(parser, closed);
    return emit(parser, XMLREF_END_ELEMENT, end);
}

#endif
