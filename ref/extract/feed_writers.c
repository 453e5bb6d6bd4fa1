/* A channel as a page, as XML and as JSON. */
#include "words.h"
#include "xmlref/feed.h"
#include "xmlref/output.h"

static void write_between(xmlref_buffer *out, const char *before, xmlref_string text,
                          const char *after)
{
    xmlref_buffer_append_text(out, before);
    xmlref_escape_text(out, text);
    xmlref_buffer_append_text(out, after);
}

static xmlref_string label_of(const xmlref_feed_entry *entry)
{
    xmlref_string title = entry->fields[XMLREF_FEED_TITLE], link = entry->fields[XMLREF_FEED_LINK];
    return title.data ? title : link.data ? link : xmlref_string_of("Untitled");
}

static void write_paragraphs(xmlref_buffer *out, xmlref_string text)
{
    const char *before = "<p dir=\"auto\">";
    for (const char *p = text.data, *end = p + text.length, *line_end; p < end; p = line_end + 1) {
        if (!(line_end = memchr(p, '\n', (size_t)(end - p)))) {
            write_between(out, before, from_to(p, end), "</p>\n");
            return;
        }
        bool last = line_end + 1 == end || line_end[1] == '\n';
        write_between(out, before, from_to(p, line_end), last ? "</p>\n" : "<br/>\n");
        before = last ? "<p dir=\"auto\">" : "";
        line_end += last && line_end + 1 < end;
    }
}

static void write_section(xmlref_buffer *out, const xmlref_feed_entry *entry, bool item)
{
    xmlref_string link = entry->fields[XMLREF_FEED_LINK];
    xmlref_string date = entry->fields[XMLREF_FEED_PUBLISHED];
    date = date.data ? date : entry->fields[XMLREF_FEED_UPDATED];
    xmlref_buffer_append_text(out, item ? "<article>\n<h2 dir=\"auto\">" : "<h1 dir=\"auto\">");
    if (link.data) {
        xmlref_buffer_append_text(out, "<a href=\"");
        xmlref_escape_value(out, link);
    }
    write_between(out, link.data ? "\">" : "", label_of(entry), link.data ? "</a>" : "");
    xmlref_buffer_append_text(out, item ? "</h2>\n" : "</h1>\n");
    if (item && date.data) {
        write_between(out, "<time datetime=\"", date, "\">");
        write_between(out, "", (xmlref_string){date.data, strlen("2004-02-29")}, "</time>\n");
    }
    if (entry->fields[XMLREF_FEED_DESCRIPTION].data)
        write_paragraphs(out, entry->fields[XMLREF_FEED_DESCRIPTION]);
    xmlref_buffer_append_text(out, item ? "</article>\n" : "");
}

void xmlref_feed_write_html(xmlref_buffer *out, const xmlref_channel *channel)
{
    write_between(out,
                  "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\"/>\n"
                  "<meta name=\"viewport\" content=\"width=device-width\"/>\n<title>",
                  label_of(&channel->about),
                  "</title>\n<style>body { font-family: sans-serif; line-height: 1.5; "
                  "max-width: 42em; margin: auto; padding: 1em; overflow-wrap: anywhere }</style>\n"
                  "</head>\n<body>\n");
    write_section(out, &channel->about, false);
    for (size_t i = 0; i < channel->item_count; i++)
        write_section(out, &channel->items[i], true);
    xmlref_buffer_append_text(out, "</body>\n</html>\n");
}

static void write_elements(xmlref_buffer *out, const xmlref_feed_entry *entry)
{
    for (xmlref_feed_field field = 0; field < XMLREF_FEED_FIELDS; field++) {
        if (!entry->fields[field].data)
            continue;
        xmlref_buffer_format(out, "<%s>", xmlref_feed_field_name(field));
        xmlref_escape_text(out, entry->fields[field]);
        xmlref_buffer_format(out, "</%s>\n", xmlref_feed_field_name(field));
    }
}

void xmlref_feed_write_xml(xmlref_buffer *out, const xmlref_channel *channel)
{
    xmlref_buffer_format(out, "<feed format=\"%s\">\n", channel->format);
    write_elements(out, &channel->about);
    for (size_t i = 0; i < channel->item_count; i++) {
        xmlref_buffer_append_text(out, "<item>\n");
        write_elements(out, &channel->items[i]);
        xmlref_buffer_append_text(out, "</item>\n");
    }
    xmlref_buffer_append_text(out, "</feed>");
}

static void write_member(xmlref_buffer *out, const char *before, xmlref_feed_field field,
                         xmlref_string value)
{
    xmlref_buffer_append_text(out, before);
    xmlref_buffer_append_text(out, xmlref_feed_field_name(field));
    xmlref_buffer_append_text(out, "\":");
    xmlref_escape_json(out, value);
}

static void write_members(xmlref_buffer *out, const xmlref_feed_entry *entry)
{
    bool any = false;
    for (xmlref_feed_field field = 0; field < XMLREF_FEED_FIELDS; field++)
        write_member(out, field ? ",\"" : "\"", field, entry->fields[field]);
    for (xmlref_feed_field field = 0; field < XMLREF_FEED_FIELDS; field++) {
        if (!entry->unusable[field].data)
            continue;
        write_member(out, any ? ",\"" : ",\"unusable\":{\"", field, entry->unusable[field]);
        any = true;
    }
    xmlref_buffer_append_text(out, any ? "}" : "");
}

void xmlref_feed_write_json(xmlref_buffer *out, const xmlref_channel *channel)
{
    xmlref_buffer_format(out, "\"format\":\"%s\",", channel->format);
    write_members(out, &channel->about);
    xmlref_buffer_append_text(out, ",\"items\":[");
    for (size_t i = 0; i < channel->item_count; i++) {
        xmlref_buffer_append_text(out, i ? ",\n{" : "\n{");
        write_members(out, &channel->items[i]);
        xmlref_buffer_append_text(out, "}");
    }
    xmlref_buffer_append_text(out, "\n]");
}
