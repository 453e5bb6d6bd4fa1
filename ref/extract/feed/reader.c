/* The public interface. Events go on a tape (tape.c), the finished tape gets an outline of items
 * and fields (outline.c), and each field's value is worked out when it is asked for (values.c). */
#include "support/array.h"
#include "values.h"
#include "xmlref/output.h"

/* A reader that is const to its caller still works out values, so it only points to its state. */
struct xmlref_feed_reader {
    feed *state, room;
    bool finished;
};

enum { BUFFERS = 9 };

static xmlref_buffer *buffer_numbered(feed *from, size_t number)
{
    xmlref_buffer *all[BUFFERS] = {&from->url,  &from->home, &from->source,
                                   &from->base, &from->link, &from->text,
                                   &from->html, &from->kept, &from->items};
    return all[number];
}

xmlref_feed_reader *xmlref_feed_reader_new(const char *base, const xmlref_allocator *allocator)
{
    xmlref_feed_reader *reader = xmlref_resize(allocator, NULL, sizeof *reader);
    if (!reader)
        return NULL;
    *reader = (xmlref_feed_reader){.state = &reader->room, .room.channel.reader = reader};
    for (size_t i = 0; i < BUFFERS; i++)
        buffer_numbered(reader->state, i)->allocator = allocator;
    xmlref_open_tape(&reader->state->tape, allocator);
    if (base)
        xmlref_feed_set_base(reader, base);
    return reader;
}

void xmlref_feed_reader_free(xmlref_feed_reader *reader)
{
    if (!reader)
        return;
    for (size_t i = 0; i < BUFFERS; i++)
        xmlref_buffer_free(buffer_numbered(reader->state, i));
    xmlref_close_tape(&reader->state->tape);
    xmlref_free_outline(&reader->state->outline);
    xmlref_html_grammar_free(reader->state->grammar);
    xmlref_resize(reader->state->url.allocator, reader, 0);
}

void xmlref_feed_set_base(xmlref_feed_reader *reader, const char *base)
{
    reader->state->url.length = 0;
    xmlref_buffer_append_text(&reader->state->url, base);
}

void xmlref_feed_mend_sections(xmlref_feed_reader *reader, void (*report)(void *user), void *user)
{
    reader->state->tape.report_section = report;
    reader->state->tape.report_user = user;
}

void xmlref_feed_repaired(xmlref_feed_reader *reader)
{
    xmlref_record_repair(&reader->state->tape, NULL);
}

void xmlref_feed_note_repair(xmlref_feed_reader *reader, const xmlref_problem *problem)
{
    xmlref_record_repair(&reader->state->tape, problem);
}

bool xmlref_feed_read(xmlref_feed_reader *reader, const xmlref_event *event)
{
    feed *from = reader->state;
    if (from->tape.bytes.failed || reader->finished || event->type == XMLREF_NEED_INPUT)
        return !xmlref_feed_has_failed(from);
    xmlref_record(&from->tape, event);
    if (event->type != XMLREF_END_DOCUMENT || from->tape.bytes.failed)
        return !from->tape.bytes.failed;
    reader->finished = true;
    from->tape.bytes.failed = !xmlref_make_outline(&from->outline, &from->tape);
    if (from->outline.format)
        xmlref_find_home(from);
    return !xmlref_feed_has_failed(from);
}

const char *xmlref_feed_format(const xmlref_feed_reader *reader)
{
    return xmlref_feed_has_failed(reader->state) ? NULL : reader->state->outline.format;
}

/* The strings are kept one after another, and get their places once the buffer has stopped moving.
 */
static void keep_fields(feed *from, size_t number, xmlref_feed_entry *to)
{
    fields of = xmlref_fields_of(from, number);
    *to = (xmlref_feed_entry){0};
    for (int field = 0; field < XMLREF_FEED_FIELDS; field++) {
        moment when;
        value found = xmlref_value_of(from, &of, (meaning)field, &when);
        to->fields[field].length = found.good.length;
        to->unusable[field].length = found.unusable.length;
        xmlref_buffer_append_string(&from->kept, found.good.data ? found.good : found.unusable);
    }
}

static const char *place_fields(xmlref_feed_entry *in, const char *p)
{
    for (int field = 0; field < XMLREF_FEED_FIELDS; field++) {
        xmlref_string *one = in->fields[field].length ? &in->fields[field] : &in->unusable[field];
        one->data = one->length ? p : NULL;
        p += one->length;
    }
    return p;
}

const xmlref_channel *xmlref_feed_channel(const xmlref_feed_reader *reader)
{
    feed *from = reader->state;
    size_t count = count_entries(from);
    if (from->channel.format)
        return &from->channel;
    if (!xmlref_feed_format(reader) ||
        !xmlref_buffer_reserve(&from->items, count * sizeof(xmlref_feed_entry)))
        return NULL;
    xmlref_feed_entry *entries = ITEMS(&from->items, xmlref_feed_entry);
    for (size_t i = 0; i < count; i++)
        keep_fields(from, i, &entries[i]);
    if (from->kept.failed || xmlref_feed_has_failed(from))
        return NULL;
    const char *p = from->kept.data;
    for (size_t i = 0; i < count; i++)
        p = place_fields(&entries[i], p);
    from->channel =
        (xmlref_channel){from->outline.format, entries[0], entries + 1, count - 1, reader};
    return &from->channel;
}

static void write_elements(feed *from, const sink *to, size_t number)
{
    fields of = xmlref_fields_of(from, number);
    for (xmlref_feed_field field = 0; field < XMLREF_FEED_FIELDS; field++) {
        moment when;
        xmlref_string text = xmlref_value_of(from, &of, (meaning)field, &when).good;
        if (!text.data)
            continue;
        xmlref_buffer_format(to->out, "<%s>", xmlref_feed_field_name(field));
        put_escaped(to, text, xmlref_escape_text);
        xmlref_buffer_format(to->out, "</%s>\n", xmlref_feed_field_name(field));
    }
    settle(to);
}

static void write_xml(feed *from, const sink *to)
{
    xmlref_buffer_format(to->out, "<feed format=\"%s\">\n", from->outline.format);
    write_elements(from, to, 0);
    for (size_t i = 1; i < count_entries(from); i++) {
        put(to, "<item>\n");
        write_elements(from, to, i);
        put(to, "</item>\n");
    }
    put(to, "</feed>");
}

void xmlref_feed_write(const xmlref_feed_reader *reader, xmlref_feed_form form, xmlref_buffer *out,
                       void (*drain)(void *user, xmlref_buffer *out), void *user)
{
    const sink to = {out, drain, user};
    if (xmlref_feed_format(reader)) {
        if (form == XMLREF_FEED_AS_JSON)
            xmlref_write_feed_json(reader->state, &to);
        else if (form == XMLREF_FEED_AS_XML)
            write_xml(reader->state, &to);
        else
            xmlref_write_feed_page(reader->state, &to, form == XMLREF_FEED_AS_PAGE_WITH_IMAGES);
    }
    out->failed |= xmlref_feed_has_failed(reader->state);
}

void xmlref_feed_write_html(xmlref_buffer *out, const xmlref_channel *channel)
{
    xmlref_feed_write(channel->reader, XMLREF_FEED_AS_PAGE, out, NULL, NULL);
}

void xmlref_feed_write_xml(xmlref_buffer *out, const xmlref_channel *channel)
{
    xmlref_feed_write(channel->reader, XMLREF_FEED_AS_XML, out, NULL, NULL);
}

void xmlref_feed_write_json(xmlref_buffer *out, const xmlref_channel *channel)
{
    xmlref_feed_write(channel->reader, XMLREF_FEED_AS_JSON, out, NULL, NULL);
}
