/* Whether an event can be written as XML. A parser's always can, but a program may build its own.
 */
#include <stdlib.h>

#include "core/characters.h"
#include "support/words.h"
#include "writer.h"
#include "xmlref/parser.h"

enum { FEW_ATTRIBUTES = 16, LONGEST_COMPARED_URI = 1024 };

/* With a namespace name it must be a QName too. */
static bool is_name(xmlref_string name, xmlref_string uri)
{
    if (!name.length || xmlref_name_length(name, false) != name.length)
        return false;
    const char *colon = uri.length ? memchr(name.data, ':', name.length) : NULL;
    if (!colon)
        return true;
    xmlref_string local = {colon + 1, name.length - (size_t)(colon + 1 - name.data)};
    return colon > name.data && xmlref_name_length(local, false) &&
           !memchr(local.data, ':', local.length);
}

static bool is_plain_name(xmlref_string name)
{
    return is_name(name, (xmlref_string){0});
}

static bool has(xmlref_string text, const char *part)
{
    return text.length && memmem(text.data, text.length, part, strlen(part));
}

static bool are_characters(const xmlref_writer *writer, xmlref_string text)
{
    for (int length; text.length; advance(&text, (size_t)length)) {
        uint32_t c = (uint8_t)*text.data;
        length = c < 0x80 ? 1 : xmlref_utf8_read(text.data, text.length, &c);
        if (length <= 0 || !is_char(c, writer->xml11))
            return false;
    }
    return true;
}

/* One declaration can serve any number of tags, so a long namespace name is known by its address.
 */
static int compare_expanded_names(const void *a, const void *b)
{
    const xmlref_attribute *first = *(const xmlref_attribute *const *)a,
                           *second = *(const xmlref_attribute *const *)b;
    if (first->uri.length != second->uri.length)
        return first->uri.length < second->uri.length ? -1 : 1;
    if (!first->uri.length)
        return xmlref_compare_attributes(a, b);
    uintptr_t one = (uintptr_t)first->uri.data, other = (uintptr_t)second->uri.data;
    int order = xmlref_string_compare(first->local, second->local);
    return order ? order
           : first->uri.length > LONGEST_COMPARED_URI
               ? (one > other) - (one < other)
               : xmlref_string_compare(first->uri, second->uri);
}

static bool are_unique(xmlref_writer *writer, const xmlref_event *event)
{
    const xmlref_attribute *first = event->attributes;
    size_t count = event->attribute_count;
    if (count <= FEW_ATTRIBUTES) {
        for (size_t i = 1; i < count; i++)
            for (const xmlref_attribute *a = first + i, *b = first; b < a; b++)
                if (xmlref_string_equal(a->name, b->name) ||
                    (a->uri.length && compare_expanded_names(&a, &b) == 0))
                    return false;
        return true;
    }
    const xmlref_attribute *const *sorted = xmlref_sorted_attributes(writer, event);
    if (!*sorted)
        return false;
    for (size_t i = 1; i < count; i++)
        if (xmlref_compare_attributes(&sorted[i - 1], &sorted[i]) == 0)
            return false;
    qsort(writer->sorted.data, count, sizeof(void *), compare_expanded_names);
    for (size_t i = 1; i < count; i++)
        if (compare_expanded_names(&sorted[i - 1], &sorted[i]) == 0)
            return false;
    return true;
}

static bool is_external_id(const xmlref_writer *writer, const xmlref_event *event)
{
    xmlref_string system = event->system_id;
    for (size_t i = 0; i < event->public_id.length; i++)
        if (!is_pubid_char(event->public_id.data[i]))
            return false;
    if (!system.data)
        return !event->public_id.data || event->type == XMLREF_NOTATION_DECL;
    return are_characters(writer, system) && !(has(system, "'") && has(system, "\""));
}

bool xmlref_is_writable(xmlref_writer *writer, const xmlref_event *event)
{
    xmlref_string name = event->name, text = event->text;
    switch (event->type) {
    case XMLREF_START_ELEMENT:
        for (size_t i = 0; i < event->attribute_count; i++)
            if (!is_name(event->attributes[i].name, event->attributes[i].uri))
                return false;
        return is_name(name, event->uri) && are_unique(writer, event);
    case XMLREF_END_ELEMENT:
        return writer->in_start_tag || is_plain_name(name);
    case XMLREF_SKIPPED_ENTITY:
    case XMLREF_ELEMENT_DECL:
        return is_plain_name(name);
    case XMLREF_TEXT:
        return !writer->in_cdata || are_characters(writer, text);
    case XMLREF_COMMENT:
        return are_characters(writer, text) && !has(text, "--") &&
               !(text.length && text.data[text.length - 1] == '-');
    case XMLREF_PI:
        return is_plain_name(name) && !is_word(name, "xml") && are_characters(writer, text) &&
               !has(text, "?>");
    case XMLREF_ATTRIBUTE_DECL:
        return is_plain_name(name) && is_plain_name(event->attributes->name);
    case XMLREF_START_DOCTYPE:
        return is_plain_name(doctype_name(event)) && is_external_id(writer, event);
    case XMLREF_ENTITY_DECL:
    case XMLREF_NOTATION_DECL:
        return is_plain_name(name) && is_external_id(writer, event) &&
               (!event->notation.data || is_plain_name(event->notation));
    default:
        return true;
    }
}
