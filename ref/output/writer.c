#include "writer.h"

#include <stdlib.h>

xmlref_writer *xmlref_writer_new(xmlref_format format, xmlref_buffer *out)
{
    xmlref_writer *writer = xmlref_resize(out->allocator, NULL, sizeof *writer);
    xmlref_buffer empty = {.allocator = out->allocator};
    if (writer)
        *writer = (xmlref_writer){
            .format = format, .out = out, .sorted = empty, .held = empty, .doctype_name = empty};
    return writer;
}

void xmlref_writer_free(xmlref_writer *writer)
{
    if (!writer)
        return;
    xmlref_buffer_free(&writer->sorted);
    xmlref_buffer_free(&writer->held);
    xmlref_buffer_free(&writer->doctype_name);
    xmlref_resize(writer->sorted.allocator, writer, 0);
}

bool xmlref_write(xmlref_writer *writer, const xmlref_event *event)
{
    if (event->type == XMLREF_XML_DECL) {
        writer->xml11 = xmlref_string_is(event->version, "1.1");
        writer->standalone = xmlref_string_is(event->standalone, "yes");
    }
    if (event->type == XMLREF_NEED_INPUT || event->type == XMLREF_ENTERED_ENTITY)
        return true;
    if (writer->format == XMLREF_XML && (writer->refused || !xmlref_is_writable(writer, event))) {
        writer->refused = true;
        return false;
    }
    if (writer->format == XMLREF_TRACE)
        xmlref_write_trace(writer, event);
    else if (writer->format == XMLREF_XML)
        xmlref_write_xml(writer, event);
    else
        xmlref_write_canonical(writer, event);
    return !(writer->out->failed || writer->sorted.failed || writer->held.failed ||
             writer->doctype_name.failed);
}

int xmlref_compare_attributes(const void *a, const void *b)
{
    const xmlref_attribute *const *first = a, *const *second = b;
    return xmlref_string_compare((*first)->name, (*second)->name);
}

const xmlref_attribute *const *xmlref_sorted_attributes(xmlref_writer *writer,
                                                        const xmlref_event *event)
{
    static const xmlref_attribute *const none[] = {NULL};
    size_t count = event->attribute_count;
    if (!count || !xmlref_buffer_reserve(&writer->sorted, (count + 1) * sizeof(void *)))
        return none;
    const xmlref_attribute **sorted = (void *)writer->sorted.data;
    for (size_t i = 0; i < count; i++)
        sorted[i] = &event->attributes[i];
    sorted[count] = NULL;
    if (count > 1)
        qsort(sorted, count, sizeof(void *), xmlref_compare_attributes);
    return sorted;
}

xmlref_string xmlref_unread_entity(const xmlref_event *event)
{
    if (event->type == XMLREF_SKIPPED_ENTITY && !(event->flags & XMLREF_PARAMETER))
        return event->name;
    for (size_t i = 0; event->type == XMLREF_START_ELEMENT && i < event->attribute_count; i++) {
        const xmlref_attribute *attribute = &event->attributes[i];
        if (attribute->unread) {
            const char *mark = memchr(attribute->unread, 1, attribute->value.length);
            size_t start = (size_t)(mark - attribute->unread) + 1;
            const char *name = attribute->value.data + start;
            const char *end = memchr(name, ';', attribute->value.length - start);
            return (xmlref_string){name, (size_t)(end - name)};
        }
    }
    return (xmlref_string){0};
}
