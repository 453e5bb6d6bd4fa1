/* The stack of open elements, and what a start tag means once it has been read. */
#ifndef XMLREF_ELEMENTS_H
#define XMLREF_ELEMENTS_H

#include "grammar.h"

bool xmlref_complete_attributes(xmlref_parser *parser, const char *end);
step_function xmlref_too_deep, xmlref_end_scope;

/* A short cut for a name with a colon: a prefix that is known makes it a QName if a name follows.
 * Any other is left to complete_attributes. */
static inline size_t known_uri(xmlref_parser *parser, const char *name, const char *local)
{
    size_t length = (size_t)(local - name), slot = prefix_slot(name, length);
    if (likely(parser->known_lengths[slot] == length &&
               same_name(name, parser->known[slot].text, length) && starts_name(local)))
        return parser->known[slot].uri;
    parser->qualified = true;
    return (size_t)NO_URI;
}

static inline const char *xmlref_push_element(xmlref_parser *parser, const char *end)
{
    xmlref_event *event = &parser->event;
    xmlref_buffer *names = &parser->names;
    element *opened = starting_element(parser);
    opened->name_start = names->length;
    opened->name_length = event->name.length;
    opened->local_length = event->local.length;
    opened->start.at = parser->token;
    opened->marked = false;
    copy_name(names->data + names->length, event->name.data, event->name.length);
    names->length += event->name.length / BLOCK * BLOCK + BLOCK;
    parser->elements.length += sizeof(element);
    parser->depth++;
    event->uri = uri_of(parser, opened->uri);
    event->attributes = ITEMS(&parser->attributes, xmlref_attribute);
    event->attribute_count = COUNT(&parser->attributes, xmlref_attribute);
    return emit(parser, XMLREF_START_ELEMENT, end);
}

/* Starts an element whose name is in the event and whose attributes have been read. */
static INLINE const char *xmlref_open_element(xmlref_parser *parser, const char *end, bool empty)
{
    const xmlref_event *event = &parser->event;
    if (unlikely(parser->depth == parser->options.limits.depth))
        return xmlref_too_deep(parser, end);
    if (!reserve(parser, &parser->elements, sizeof(element)) ||
        !reserve(parser, &parser->names, event->name.length + SCAN_PADDING))
        return NULL;
    starting_element(parser)->uri = event->local.data == event->name.data
                                        ? parser->default_uri
                                        : known_uri(parser, event->name.data, event->local.data);
    starting_element(parser)->prefix_count = parser->prefixes.count;
    parser->step = empty ? xmlref_end_element : xmlref_content;
    if ((parser->may_repeat || parser->rebuilt || parser->qualified ||
         (parser->dtd && parser->dtd->matters)) &&
        !xmlref_complete_attributes(parser, end))
        return NULL;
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
