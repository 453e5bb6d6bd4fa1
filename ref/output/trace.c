/* The trace, in normal form. docs/trace.md defines it. */
#include "writer.h"

static void write_line(xmlref_writer *writer, const char *keyword, const xmlref_string *fields,
                       size_t count)
{
    while (count && !fields[count - 1].data)
        count--;
    put(writer, keyword);
    for (size_t i = 0; i < count; i++) {
        put(writer, " ");
        xmlref_escape_json(writer->out, fields[i]);
    }
    put(writer, "\n");
}

#define LINE(keyword, ...)                                                                         \
    write_line(writer, keyword, (xmlref_string[]){__VA_ARGS__},                                    \
               sizeof((xmlref_string[]){__VA_ARGS__}) / sizeof(xmlref_string))

static void write_start(xmlref_writer *writer, const xmlref_event *event)
{
    LINE("start", event->name, event->uri);
    for (const xmlref_attribute *const *next = xmlref_sorted_attributes(writer, event); *next;
         next++)
        LINE((*next)->flags & XMLREF_DEFAULTED ? "defaulted" : "attribute", (*next)->name,
             (*next)->value, (*next)->uri);
}

static void write_text(xmlref_writer *writer, xmlref_string text)
{
    if (!writer->in_text && text.length) {
        put(writer, "text \"");
        writer->in_text = true;
    }
    xmlref_escape_json_inside(writer->out, text);
}

void xmlref_write_trace(xmlref_writer *writer, const xmlref_event *event)
{
    bool parameter = event->flags & XMLREF_PARAMETER;
    bool binding = !(event->flags & (XMLREF_REPEATED | XMLREF_IGNORED));
    if (writer->in_text && event->type != XMLREF_TEXT) {
        put(writer, "\"\n");
        writer->in_text = false;
    }
    switch (event->type) {
    case XMLREF_START_ELEMENT:
        write_start(writer, event);
        break;
    case XMLREF_END_ELEMENT:
        LINE("end", event->name);
        break;
    case XMLREF_TEXT:
        write_text(writer, event->text);
        break;
    case XMLREF_START_CDATA:
        put(writer, "start-cdata\n");
        break;
    case XMLREF_END_CDATA:
        put(writer, "end-cdata\n");
        break;
    case XMLREF_COMMENT:
        LINE("comment", event->text);
        break;
    case XMLREF_PI:
        LINE("pi", event->name, event->text);
        break;
    case XMLREF_SKIPPED_ENTITY:
        LINE(parameter ? "skipped-parameter" : "skipped", event->name);
        break;
    case XMLREF_XML_DECL:
        LINE("xml", event->version, event->encoding, event->standalone);
        break;
    case XMLREF_START_DOCTYPE:
        LINE("doctype", event->name, event->public_id, event->system_id);
        break;
    case XMLREF_END_DOCTYPE:
        put(writer, "end-doctype\n");
        break;
    case XMLREF_ELEMENT_DECL:
        LINE("element-decl", event->name, event->text);
        break;
    case XMLREF_ATTRIBUTE_DECL:
        if (binding)
            LINE("attribute-decl", event->name, event->attributes->name, event->attribute_type,
                 event->default_mode, event->attributes->value);
        break;
    case XMLREF_ENTITY_DECL:
        if (binding)
            LINE(parameter ? "parameter-decl" : "entity-decl", event->name, event->text,
                 event->public_id, event->system_id, event->notation);
        break;
    case XMLREF_NOTATION_DECL:
        LINE("notation-decl", event->name, event->public_id, event->system_id);
        break;
    default:
        break;
    }
}
