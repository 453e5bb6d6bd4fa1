/* James Clark's canonical XML, and the form with notations that the W3C suite's outputs use. */
#include <stdlib.h>

#include "writer.h"

static void write_start_tag(xmlref_writer *writer, const xmlref_event *event)
{
    put_between(writer, "<", event->name, "");
    for (const xmlref_attribute *const *next = xmlref_sorted_attributes(writer, event); *next;
         next++) {
        put_between(writer, " ", (*next)->name, "=\"");
        put_value(writer, (*next)->value);
        put(writer, "\"");
    }
    put(writer, ">");
}

static void hold_identifier(xmlref_buffer *held, xmlref_string identifier)
{
    if (!identifier.data)
        return;
    char quote = memchr(identifier.data, '\'', identifier.length) ? '"' : '\'';
    xmlref_buffer_format(held, " %c%.*s%c", quote, (int)identifier.length, identifier.data, quote);
}

static void hold_notation(xmlref_buffer *held, const xmlref_event *event)
{
    xmlref_buffer_append_string(held, event->name);
    xmlref_buffer_append_text(held, event->public_id.data ? " PUBLIC" : " SYSTEM");
    hold_identifier(held, event->public_id);
    hold_identifier(held, event->system_id);
    xmlref_buffer_append(held, "", 1);
}

/* A space sorts before every name character, so this orders declarations by name. */
static int compare_notations(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void write_notations(xmlref_writer *writer)
{
    xmlref_buffer *held = &writer->held, *sorted = &writer->sorted;
    if (!held->length || held->failed)
        return;
    for (const char *p = held->data; p < held->data + held->length; p += strlen(p) + 1)
        if (!xmlref_buffer_append(sorted, &p, sizeof p))
            return;
    const char **notations = (void *)sorted->data;
    size_t count = sorted->length / sizeof *notations;
    qsort(notations, count, sizeof *notations, compare_notations);
    put_between(writer, "<!DOCTYPE ", xmlref_buffer_string(&writer->doctype_name), " [\n");
    for (size_t i = 0; i < count; i++)
        put_between(writer, "<!NOTATION ", xmlref_string_of(notations[i]), ">\n");
    put(writer, "]>\n");
    held->length = sorted->length = 0;
}

void xmlref_write_canonical(xmlref_writer *writer, const xmlref_event *event)
{
    switch (event->type) {
    case XMLREF_XML_DECL:
        /* Without it, references to control characters would not be well-formed. */
        if (writer->xml11)
            put(writer, "<?xml version=\"1.1\"?>");
        break;
    case XMLREF_START_DOCTYPE:
        xmlref_buffer_append_string(&writer->doctype_name, doctype_name(event));
        break;
    case XMLREF_NOTATION_DECL:
        if (writer->format == XMLREF_CANONICAL_NOTATIONS)
            hold_notation(&writer->held, event);
        break;
    case XMLREF_END_DOCTYPE:
        write_notations(writer);
        break;
    case XMLREF_START_ELEMENT:
        /* Events from another parser may have notations but no DOCTYPE. */
        if (writer->held.length && !writer->doctype_name.length)
            xmlref_buffer_append_string(&writer->doctype_name, event->name);
        write_notations(writer);
        write_start_tag(writer, event);
        break;
    case XMLREF_END_ELEMENT:
        put_between(writer, "</", event->name, ">");
        break;
    case XMLREF_TEXT:
        put_value(writer, event->text);
        break;
    case XMLREF_PI:
        put_between(writer, "<?", event->name, " ");
        put_between(writer, "", event->text, "?>");
        break;
    default:
        break;
    }
}
