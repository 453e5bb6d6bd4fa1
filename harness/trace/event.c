/* A trace's lines as the reference's events. */
#include "trace/trace.h"

#include <stddef.h>
#include <stdlib.h>

#include "trace/line.h"

#define AT(member) offsetof(xmlref_event, member)

static const struct {
    xmlref_event_type type;
    unsigned flags;
} meanings[LINE_KEYWORD_COUNT] = {
    [LINE_START] = {XMLREF_START_ELEMENT, 0},
    [LINE_END] = {XMLREF_END_ELEMENT, 0},
    [LINE_TEXT] = {XMLREF_TEXT, 0},
    [LINE_SPACE] = {XMLREF_TEXT, ASSAY_SPACE_LINE},
    [LINE_START_CDATA] = {XMLREF_START_CDATA, 0},
    [LINE_END_CDATA] = {XMLREF_END_CDATA, 0},
    [LINE_COMMENT] = {XMLREF_COMMENT, 0},
    [LINE_PI] = {XMLREF_PI, 0},
    [LINE_SKIPPED] = {XMLREF_SKIPPED_ENTITY, 0},
    [LINE_SKIPPED_PARAMETER] = {XMLREF_SKIPPED_ENTITY, XMLREF_PARAMETER},
    [LINE_XML] = {XMLREF_XML_DECL, 0},
    [LINE_DOCTYPE] = {XMLREF_START_DOCTYPE, 0},
    [LINE_END_DOCTYPE] = {XMLREF_END_DOCTYPE, 0},
    [LINE_ELEMENT_DECL] = {XMLREF_ELEMENT_DECL, 0},
    [LINE_ATTRIBUTE_DECL] = {XMLREF_ATTRIBUTE_DECL, 0},
    [LINE_ENTITY_DECL] = {XMLREF_ENTITY_DECL, 0},
    [LINE_PARAMETER_DECL] = {XMLREF_ENTITY_DECL, XMLREF_PARAMETER},
    [LINE_NOTATION_DECL] = {XMLREF_NOTATION_DECL, 0},
};

/* Where each field of a line goes in its event. 0 is for one that goes in no string of that. */
static const size_t places[XMLREF_NOTATION_DECL + 1][LINE_MOST_FIELDS] = {
    [XMLREF_START_ELEMENT] = {AT(name), AT(uri)},
    [XMLREF_END_ELEMENT] = {AT(name)},
    [XMLREF_TEXT] = {AT(text)},
    [XMLREF_COMMENT] = {AT(text)},
    [XMLREF_PI] = {AT(name), AT(text)},
    [XMLREF_SKIPPED_ENTITY] = {AT(name)},
    [XMLREF_XML_DECL] = {AT(version), AT(encoding), AT(standalone)},
    [XMLREF_START_DOCTYPE] = {AT(name), AT(public_id), AT(system_id)},
    [XMLREF_ELEMENT_DECL] = {AT(name), AT(text)},
    [XMLREF_ATTRIBUTE_DECL] = {AT(name), 0, AT(attribute_type), AT(default_mode)},
    [XMLREF_ENTITY_DECL] = {AT(name), AT(text), AT(public_id), AT(system_id), AT(notation)},
    [XMLREF_NOTATION_DECL] = {AT(name), AT(public_id), AT(system_id)},
};

static xmlref_string *field_at(const xmlref_event *event, size_t place)
{
    return (void *)((char *)event + place);
}

static bool refuse(assay_reader *reader, xmlref_string line, const char *mistake)
{
    reader->bad_line = line;
    reader->mistake = mistake;
    return false;
}

static bool starts_with(xmlref_string text, const char *start)
{
    return text.length >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
}

bool assay_is_at_attribute(xmlref_string trace)
{
    while (trace.length && *trace.data == '\n')
        trace.data++, trace.length--;
    return starts_with(trace, "attribute ") || starts_with(trace, "defaulted ");
}

static bool take_line(assay_reader *reader, xmlref_string text, assay_trace_line *line)
{
    const char *mistake = assay_read_line(text, line, reader->overwrites ? NULL : &reader->strings);
    return !mistake || refuse(reader, text, mistake);
}

static void add_attribute(assay_reader *reader, xmlref_event *event, xmlref_attribute attribute)
{
    xmlref_buffer_append(&reader->attributes, &attribute, sizeof attribute);
    event->attributes = (const void *)reader->attributes.data;
    event->attribute_count = reader->attributes.length / sizeof attribute;
}

bool assay_read_event(assay_reader *reader, xmlref_string *trace, xmlref_event *event)
{
    xmlref_string text;
    assay_trace_line line;
    reader->strings.length = reader->attributes.length = 0;
    /* The room is made at once, so that no field moves while the event is read. */
    if (!xmlref_buffer_reserve(&reader->strings, reader->overwrites ? 0 : trace->length))
        return false;
    event->type = XMLREF_END_DOCUMENT;
    if (!assay_next_line(trace, &text))
        return true;
    if (!take_line(reader, text, &line))
        return false;
    if (line.keyword == LINE_ATTRIBUTE || line.keyword == LINE_DEFAULTED)
        return refuse(reader, text, "an attribute comes right after its start line");
    const xmlref_string *field = line.fields;
    event->type = meanings[line.keyword].type;
    event->flags = meanings[line.keyword].flags;
    event->attribute_count = 0;
    for (int i = 0; i < LINE_MOST_FIELDS; i++)
        if (places[event->type][i])
            *field_at(event, places[event->type][i]) = field[i];
    if (event->type == XMLREF_PI && !event->text.data)
        event->text = xmlref_string_of("");
    if (event->type == XMLREF_ATTRIBUTE_DECL)
        add_attribute(reader, event, (xmlref_attribute){.name = field[1], .value = field[4]});
    while (event->type == XMLREF_START_ELEMENT && assay_is_at_attribute(*trace)) {
        assay_next_line(trace, &text);
        if (!take_line(reader, text, &line))
            return false;
        add_attribute(
            reader, event,
            (xmlref_attribute){.name = field[0],
                               .value = field[1],
                               .uri = field[2],
                               .flags = line.keyword == LINE_DEFAULTED ? XMLREF_DEFAULTED : 0});
    }
    return !reader->attributes.failed;
}

static bool is_same(xmlref_string a, xmlref_string b)
{
    return a.data && b.data ? xmlref_string_equal(a, b) : a.data == b.data;
}

static bool are_in_step(const xmlref_attribute *a, const xmlref_attribute *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!is_same(a[i].name, b[i].name) || !is_same(a[i].value, b[i].value) ||
            !is_same(a[i].uri, b[i].uri) || a[i].flags != b[i].flags)
            return false;
    return true;
}

static int compare_names(const void *a, const void *b)
{
    return xmlref_string_compare(((const xmlref_attribute *)a)->name,
                                 ((const xmlref_attribute *)b)->name);
}

bool assay_same_event(const xmlref_event *a, const xmlref_event *b)
{
    if (a->type != b->type || (a->flags ^ b->flags) & XMLREF_PARAMETER)
        return false;
    for (const size_t *place = places[a->type]; place < places[a->type] + LINE_MOST_FIELDS; place++)
        if (*place && !is_same(*field_at(a, *place), *field_at(b, *place)))
            return false;
    if (a->type == XMLREF_ATTRIBUTE_DECL)
        return is_same(a->attributes->name, b->attributes->name) &&
               is_same(a->attributes->value, b->attributes->value);
    if (a->type != XMLREF_START_ELEMENT)
        return true;
    size_t count = a->attribute_count;
    if (count != b->attribute_count)
        return false;
    if (are_in_step(a->attributes, b->attributes, count))
        return true;
    qsort((void *)a->attributes, count, sizeof *a->attributes, compare_names);
    qsort((void *)b->attributes, count, sizeof *b->attributes, compare_names);
    return are_in_step(a->attributes, b->attributes, count);
}
