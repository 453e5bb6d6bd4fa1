/* Lines become events, and the reference's writer puts them in normal form. Besides the facets that
 * are not shared, this removes what parsers differ in by the conventions of their APIs alone. */
#include "trace/trace.h"

#include <stdlib.h>

#include "trace/line.h"

const char *const assay_facet_names[] = {"expanded-names",
                                         "defaulted",
                                         "cdata",
                                         "comments",
                                         "dtd-comments",
                                         "pis",
                                         "dtd-pis",
                                         "skipped",
                                         "skipped-parameter",
                                         "xml-decl",
                                         "doctype",
                                         "element-decls",
                                         "attribute-decls",
                                         "entity-decls",
                                         "notation-decls",
                                         "element-space",
                                         NULL};

static const struct {
    xmlref_event_type type;
    unsigned facet, facet_in_dtd, flags;
} meanings[LINE_KEYWORD_COUNT] = {
    [LINE_START] = {.type = XMLREF_START_ELEMENT},
    [LINE_END] = {.type = XMLREF_END_ELEMENT},
    [LINE_TEXT] = {.type = XMLREF_TEXT},
    [LINE_SPACE] = {.type = XMLREF_TEXT},
    [LINE_START_CDATA] = {XMLREF_START_CDATA, ASSAY_CDATA, 0, 0},
    [LINE_END_CDATA] = {XMLREF_END_CDATA, ASSAY_CDATA, 0, 0},
    [LINE_COMMENT] = {XMLREF_COMMENT, ASSAY_COMMENTS, ASSAY_DTD_COMMENTS, 0},
    [LINE_PI] = {XMLREF_PI, ASSAY_PIS, ASSAY_DTD_PIS, 0},
    [LINE_SKIPPED] = {XMLREF_SKIPPED_ENTITY, ASSAY_SKIPPED, 0, 0},
    [LINE_SKIPPED_PARAMETER] = {XMLREF_SKIPPED_ENTITY, ASSAY_SKIPPED_PARAMETER, 0,
                                XMLREF_PARAMETER},
    [LINE_XML] = {XMLREF_XML_DECL, ASSAY_XML_DECL, 0, 0},
    [LINE_DOCTYPE] = {XMLREF_START_DOCTYPE, ASSAY_DOCTYPE, 0, 0},
    [LINE_END_DOCTYPE] = {XMLREF_END_DOCTYPE, ASSAY_DOCTYPE, 0, 0},
    [LINE_ELEMENT_DECL] = {XMLREF_ELEMENT_DECL, ASSAY_ELEMENT_DECLS, 0, 0},
    [LINE_ATTRIBUTE_DECL] = {XMLREF_ATTRIBUTE_DECL, ASSAY_ATTRIBUTE_DECLS, 0, 0},
    [LINE_ENTITY_DECL] = {XMLREF_ENTITY_DECL, ASSAY_ENTITY_DECLS, 0, 0},
    [LINE_PARAMETER_DECL] = {XMLREF_ENTITY_DECL, ASSAY_ENTITY_DECLS, 0, XMLREF_PARAMETER},
    [LINE_NOTATION_DECL] = {XMLREF_NOTATION_DECL, ASSAY_NOTATION_DECLS, 0, 0},
};

typedef struct projection {
    assay_reader *reader;
    unsigned facets;
    xmlref_format format;
    xmlref_buffer *out;
    xmlref_writer *writer;
    xmlref_event start; /* held until its attributes have come, while its name is present */
    size_t depth;
    bool in_dtd;
} projection;

void assay_reader_free(assay_reader *reader)
{
    xmlref_buffer_free(&reader->strings);
    xmlref_buffer_free(&reader->attributes);
    xmlref_buffer_free(&reader->key);
    xmlref_buffer_free(&reader->space);
    xmlref_table_free(&reader->declared);
    xmlref_table_free(&reader->skipped);
}

/* The room for strings is made once, so that no field moves while it is held. A name that loses
 * its prefix is copied a second time. */
static bool begin(assay_reader *reader, xmlref_string trace)
{
    reader->bad_line = (xmlref_string){0};
    reader->mistake = "out of memory";
    reader->strings.length = reader->space.length = 0;
    xmlref_table_truncate(&reader->skipped, 0);
    xmlref_table_truncate(&reader->declared, 0);
    return xmlref_buffer_reserve(&reader->strings, 2 * trace.length + 8);
}

static bool refuse(assay_reader *reader, xmlref_string line, const char *mistake)
{
    reader->bad_line = line;
    reader->mistake = mistake;
    return false;
}

/* Some APIs give an empty string for no namespace. */
static xmlref_string project_uri(const projection *p, xmlref_string uri)
{
    return p->facets & ASSAY_EXPANDED_NAMES && uri.length ? uri : (xmlref_string){0};
}

/* And for no identifier. The canonical form has a place for an empty one. */
static xmlref_string project_id(const projection *p, xmlref_string id)
{
    return id.length || p->format != XMLREF_TRACE ? id : (xmlref_string){0};
}

/* Without prefixes, an attribute is named "local{URI}", so that the order is still total. */
static xmlref_string project_name(projection *p, xmlref_string name, xmlref_string uri)
{
    xmlref_buffer *strings = &p->reader->strings;
    if (p->facets & ASSAY_PREFIXES)
        return name;
    const char *colon = memchr(name.data, ':', name.length);
    if (colon)
        name = (xmlref_string){colon + 1, name.length - (size_t)(colon + 1 - name.data)};
    if (!uri.data)
        return name;
    size_t before = strings->length;
    xmlref_buffer_append_string(strings, name);
    xmlref_buffer_append_text(strings, "{");
    xmlref_buffer_append_string(strings, uri);
    xmlref_buffer_append_text(strings, "}");
    return (xmlref_string){strings->data + before, strings->length - before};
}

/* Most APIs report namespace declarations apart from attributes, with no URI of their own and no
 * word of whether they were defaulted. One of the prefix xml changes nothing, and some drop it. */
static void hold_attribute(projection *p, const assay_trace_line *line)
{
    xmlref_attribute attribute = {.name = line->fields[0], .value = line->fields[1]};
    xmlref_string name = attribute.name;
    if (name.length >= 5 && memcmp(name.data, "xmlns", 5) == 0 &&
        (name.length == 5 || name.data[5] == ':')) {
        if (!(p->facets & ASSAY_NAMESPACE_DECLARATIONS) ||
            (xmlref_string_is(name, "xmlns:xml") &&
             xmlref_string_is(attribute.value, "http://www.w3.org/XML/1998/namespace") &&
             p->facets & ASSAY_EXPANDED_NAMES && p->format == XMLREF_TRACE))
            return;
    } else {
        attribute.uri = project_uri(p, line->fields[2]);
        attribute.name = project_name(p, name, attribute.uri);
        if (line->keyword == LINE_DEFAULTED && p->facets & ASSAY_DEFAULTED)
            attribute.flags = XMLREF_DEFAULTED;
    }
    xmlref_buffer_append(&p->reader->attributes, &attribute, sizeof attribute);
}

static bool emit(projection *p, const xmlref_event *event)
{
    xmlref_buffer *space = &p->reader->space;
    if (space->length)
        assay_write_space(p->writer, p->out, xmlref_buffer_string(space));
    space->length = 0;
    return xmlref_write(p->writer, event);
}

static void emit_text(projection *p, xmlref_string text)
{
    if (text.length && !(p->facets & ASSAY_NO_TEXT))
        emit(p, &(xmlref_event){.type = XMLREF_TEXT, .text = text});
}

static void release_start(projection *p)
{
    if (!p->start.name.data)
        return;
    p->start.attributes = (const void *)p->reader->attributes.data;
    p->start.attribute_count = p->reader->attributes.length / sizeof(xmlref_attribute);
    if (!(p->facets & ASSAY_NO_STARTS))
        emit(p, &p->start);
    p->start.name.data = NULL;
}

/* Some APIs also report the declarations that do not bind. */
static bool is_binding(assay_reader *reader, const assay_trace_line *line)
{
    static const char *const predefined[] = {"lt", "gt", "amp", "apos", "quot"};
    for (size_t i = 0; line->keyword == LINE_ENTITY_DECL && i < 5; i++)
        if (xmlref_string_is(line->fields[0], predefined[i]))
            return false;
    reader->key.length = 0;
    xmlref_buffer_append_string(&reader->key, line->fields[0]);
    xmlref_buffer_append(&reader->key, &line->keyword, sizeof line->keyword);
    if (line->keyword == LINE_ATTRIBUTE_DECL)
        xmlref_buffer_append_string(&reader->key, line->fields[1]);
    xmlref_string key = xmlref_buffer_string(&reader->key);
    if (xmlref_table_find(&reader->declared, key) != XMLREF_ABSENT)
        return false;
    reader->key.failed |= !xmlref_table_add(&reader->declared, key, 0);
    return true;
}

/* The length of the first run of white space, or of other characters. */
static size_t run_length(xmlref_string text, bool white)
{
    size_t length = 0;
    while (length < text.length &&
           (text.data[length] && strchr(" \t\r\n", text.data[length])) == white)
        length++;
    return length;
}

/* Some APIs report the white space around the root element. Without start tags or end tags it
 * cannot be told from any other, so then none is compared. */
static void project_text(projection *p, xmlref_string text)
{
    if (!(p->facets & (ASSAY_NO_STARTS | ASSAY_NO_ENDS))) {
        if (p->depth || run_length(text, true) < text.length)
            emit_text(p, text);
        return;
    }
    for (bool white = false; text.length; white = !white) {
        size_t length = run_length(text, white);
        if (!white)
            emit_text(p, (xmlref_string){text.data, length});
        text = (xmlref_string){text.data + length, text.length - length};
    }
}

static void project_unreported_reference(projection *p, xmlref_string name)
{
    assay_reader *reader = p->reader;
    size_t entry = xmlref_table_find(&reader->skipped, name);
    if (entry == XMLREF_ABSENT) {
        entry = reader->skipped.count;
        reader->key.failed |= !xmlref_table_add(&reader->skipped, name, 0);
    }
    if (reader->kept_references >> (entry < ASSAY_KEPT_BITS ? entry : ASSAY_KEPT_BITS - 1) & 1) {
        emit_text(p, xmlref_string_of("&"));
        emit_text(p, name);
        emit_text(p, xmlref_string_of(";"));
    }
}

/* Fills in the event from the line's fields. Returns false if it is not to be written now. */
static bool fill_event(projection *p, const assay_trace_line *line, xmlref_event *event,
                       xmlref_attribute *definition)
{
    const xmlref_string *field = line->fields, none = {0};
    switch (event->type) {
    case XMLREF_START_ELEMENT:
        p->start.name = project_name(p, field[0], none);
        p->start.uri = project_uri(p, field[1]);
        p->reader->attributes.length = 0;
        p->depth++;
        return false;
    case XMLREF_END_ELEMENT:
        event->name = project_name(p, field[0], none);
        p->depth -= p->depth > 0;
        return !(p->facets & ASSAY_NO_ENDS);
    case XMLREF_TEXT:
        if (line->keyword == LINE_SPACE && p->facets & ASSAY_ELEMENT_SPACE && p->depth &&
            p->format == XMLREF_TRACE)
            xmlref_buffer_append_string(&p->reader->space, field[0]);
        else
            project_text(p, field[0]);
        return false;
    case XMLREF_COMMENT:
        event->text = field[0];
        return true;
    case XMLREF_XML_DECL:
        event->version = field[0], event->encoding = field[1], event->standalone = field[2];
        return true;
    case XMLREF_START_DOCTYPE:
    case XMLREF_NOTATION_DECL:
        event->public_id = project_id(p, field[1]), event->system_id = project_id(p, field[2]);
        return true;
    case XMLREF_ATTRIBUTE_DECL:
        *definition = (xmlref_attribute){.name = field[1], .value = field[4]};
        event->attributes = definition, event->attribute_count = 1;
        event->attribute_type = field[2], event->default_mode = field[3];
        return is_binding(p->reader, line);
    case XMLREF_ENTITY_DECL:
        event->text = field[1];
        event->public_id = project_id(p, field[2]), event->system_id = project_id(p, field[3]);
        event->notation = field[4];
        return is_binding(p->reader, line);
    default:
        event->text = field[1].data ? field[1] : xmlref_string_of("");
        return true;
    }
}

static void project_line(projection *p, const assay_trace_line *line)
{
    unsigned facet = meanings[line->keyword].facet;
    if (p->in_dtd && meanings[line->keyword].facet_in_dtd)
        facet = meanings[line->keyword].facet_in_dtd;
    if (line->keyword == LINE_DOCTYPE || line->keyword == LINE_END_DOCTYPE ||
        line->keyword == LINE_START)
        p->in_dtd = line->keyword == LINE_DOCTYPE;
    release_start(p);
    if (facet && !(p->facets & facet)) {
        if (line->keyword == LINE_SKIPPED)
            project_unreported_reference(p, line->fields[0]);
        return;
    }
    xmlref_attribute definition;
    xmlref_event event = {.type = meanings[line->keyword].type,
                          .flags = meanings[line->keyword].flags,
                          .name = line->fields[0]};
    if (fill_event(p, line, &event, &definition))
        emit(p, &event);
}

static bool project(projection *p, xmlref_string trace)
{
    assay_reader *reader = p->reader;
    for (xmlref_string text; assay_next_line(&trace, &text);) {
        assay_trace_line line;
        const char *mistake = assay_read_line(text, &line, &reader->strings);
        if (mistake)
            return refuse(reader, text, mistake);
        if (line.keyword != LINE_ATTRIBUTE && line.keyword != LINE_DEFAULTED)
            project_line(p, &line);
        else if (p->start.name.data)
            hold_attribute(p, &line);
        else
            return refuse(reader, text, "an attribute comes right after its start line");
    }
    release_start(p);
    bool written = emit(p, &(xmlref_event){.type = XMLREF_END_DOCUMENT});
    reader->skipped_count = reader->skipped.count;
    return written && !reader->attributes.failed && !reader->key.failed && !reader->space.failed;
}

/* The writer has no event for this line, but the end of a document closes its open text. */
void assay_write_space(xmlref_writer *writer, xmlref_buffer *out, xmlref_string space)
{
    xmlref_write(writer, &(xmlref_event){.type = XMLREF_END_DOCUMENT});
    xmlref_buffer_append_text(out, "space ");
    xmlref_escape_json(out, space);
    xmlref_buffer_append_text(out, "\n");
}

bool assay_normalise(assay_reader *reader, xmlref_string trace, unsigned facets,
                     xmlref_format format, xmlref_buffer *out)
{
    out->length = 0;
    projection p = {.reader = reader,
                    .facets = facets,
                    .format = format,
                    .out = out,
                    .start.type = XMLREF_START_ELEMENT};
    bool good =
        begin(reader, trace) && (p.writer = xmlref_writer_new(format, out)) && project(&p, trace);
    xmlref_writer_free(p.writer);
    return good;
}

bool assay_character_data(assay_reader *reader, xmlref_string trace, xmlref_buffer *out)
{
    out->length = 0;
    if (!begin(reader, trace))
        return false;
    for (xmlref_string text; assay_next_line(&trace, &text);) {
        assay_trace_line line;
        const char *mistake = assay_read_line(text, &line, &reader->strings);
        if (mistake)
            return refuse(reader, text, mistake);
        if (line.keyword == LINE_TEXT || line.keyword == LINE_SPACE)
            xmlref_buffer_append_string(out, line.fields[0]);
    }
    return !out->failed;
}
