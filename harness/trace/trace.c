/* Events are projected, and the reference's writer puts them in normal form. Besides the facets
 * that are not shared, this removes what parsers differ in by the conventions of their APIs alone.
 */
#include "trace/trace.h"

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

void assay_reader_free(assay_reader *reader)
{
    xmlref_buffer_free(&reader->strings);
    xmlref_buffer_free(&reader->attributes);
    xmlref_buffer_free(&reader->projected);
    xmlref_buffer_free(&reader->scratch);
    xmlref_buffer_free(&reader->space);
    xmlref_table_free(&reader->declared);
    xmlref_table_free(&reader->skipped);
}

void assay_begin(assay_reader *reader, unsigned facets, xmlref_format format)
{
    reader->bad_line = (xmlref_string){0};
    reader->mistake = "out of memory";
    reader->facets = facets;
    reader->format = format;
    reader->depth = reader->space.length = 0;
    reader->in_dtd = false;
    xmlref_table_truncate(&reader->skipped, 0);
    xmlref_table_truncate(&reader->declared, 0);
}

/* Some APIs give an empty string for no namespace. */
static xmlref_string project_uri(const assay_reader *reader, xmlref_string uri)
{
    return reader->facets & ASSAY_EXPANDED_NAMES && uri.length ? uri : (xmlref_string){0};
}

/* And for no identifier. The canonical form has a place for an empty one. */
static void project_ids(const assay_reader *reader, xmlref_event *event)
{
    if (reader->format == XMLREF_TRACE && !event->public_id.length)
        event->public_id.data = NULL;
    if (reader->format == XMLREF_TRACE && !event->system_id.length)
        event->system_id.data = NULL;
}

/* Without prefixes, an attribute is named "local{URI}", so that the order is still total. */
static xmlref_string project_name(assay_reader *reader, xmlref_string name, xmlref_string uri)
{
    xmlref_buffer *names = &reader->scratch;
    if (reader->facets & ASSAY_PREFIXES)
        return name;
    const char *colon = memchr(name.data, ':', name.length);
    if (colon)
        name = (xmlref_string){colon + 1, name.length - (size_t)(colon + 1 - name.data)};
    if (!uri.data || names->failed)
        return name;
    size_t before = names->length;
    xmlref_buffer_append_string(names, name);
    xmlref_buffer_append_text(names, "{");
    xmlref_buffer_append_string(names, uri);
    xmlref_buffer_append_text(names, "}");
    return (xmlref_string){names->data + before, names->length - before};
}

/* Most APIs report namespace declarations apart from attributes, with no URI of their own and no
 * word of whether they were defaulted. One of the prefix xml changes nothing, and some drop it. */
static void project_attribute(assay_reader *reader, const xmlref_attribute *given)
{
    xmlref_attribute attribute = {.name = given->name, .value = given->value};
    xmlref_string name = attribute.name;
    if (name.length >= 5 && memcmp(name.data, "xmlns", 5) == 0 &&
        (name.length == 5 || name.data[5] == ':')) {
        if (!(reader->facets & ASSAY_NAMESPACE_DECLARATIONS) ||
            (xmlref_string_is(name, "xmlns:xml") &&
             xmlref_string_is(attribute.value, "http://www.w3.org/XML/1998/namespace") &&
             reader->facets & ASSAY_EXPANDED_NAMES && reader->format == XMLREF_TRACE))
            return;
    } else {
        attribute.uri = project_uri(reader, given->uri);
        attribute.name = project_name(reader, name, attribute.uri);
        if (reader->facets & ASSAY_DEFAULTED)
            attribute.flags = given->flags & XMLREF_DEFAULTED;
    }
    xmlref_buffer_append(&reader->projected, &attribute, sizeof attribute);
}

/* The room for names is made at once, so that none moves. */
static void project_start(assay_reader *reader, xmlref_event *event)
{
    size_t room = reader->scratch.length = reader->projected.length = 0;
    for (size_t i = 0; !(reader->facets & ASSAY_PREFIXES) && i < event->attribute_count; i++)
        room += event->attributes[i].name.length + event->attributes[i].uri.length + strlen("{}");
    xmlref_buffer_reserve(&reader->scratch, room);
    event->name = project_name(reader, event->name, (xmlref_string){0});
    event->uri = project_uri(reader, event->uri);
    for (size_t i = 0; i < event->attribute_count; i++)
        project_attribute(reader, &event->attributes[i]);
    event->attributes = (const void *)reader->projected.data;
    event->attribute_count = reader->projected.length / sizeof(xmlref_attribute);
}

/* Some APIs also report the declarations that do not bind. */
static bool is_binding(assay_reader *reader, const xmlref_event *event)
{
    static const char *const predefined[] = {"lt", "gt", "amp", "apos", "quot"};
    char kind = event->type == XMLREF_ATTRIBUTE_DECL ? '\0'
                : event->flags & XMLREF_PARAMETER    ? '%'
                                                     : '&';
    if (event->flags & (XMLREF_REPEATED | XMLREF_IGNORED))
        return false;
    for (size_t i = 0; kind == '&' && i < 5; i++)
        if (xmlref_string_is(event->name, predefined[i]))
            return false;
    reader->scratch.length = 0;
    xmlref_buffer_append_string(&reader->scratch, event->name);
    xmlref_buffer_append(&reader->scratch, &kind, 1);
    if (!kind)
        xmlref_buffer_append_string(&reader->scratch, event->attributes->name);
    xmlref_string key = xmlref_buffer_string(&reader->scratch);
    if (xmlref_table_find(&reader->declared, key) != XMLREF_ABSENT)
        return false;
    reader->scratch.failed |= !xmlref_table_add(&reader->declared, key, 0);
    return true;
}

static bool is_white(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

/* Some APIs report the white space around the root element. Without start tags or end tags it
 * cannot be told from any other, so then none is compared. */
static bool project_text(assay_reader *reader, xmlref_event *event)
{
    unsigned facets = reader->facets;
    xmlref_string text = event->text;
    if (event->flags & ASSAY_SPACE_LINE && facets & ASSAY_ELEMENT_SPACE && reader->depth &&
        reader->format == XMLREF_TRACE)
        return true;
    event->flags = 0;
    if (facets & ASSAY_NO_TEXT)
        return false;
    bool tagless = facets & (ASSAY_NO_STARTS | ASSAY_NO_ENDS);
    if (reader->depth && !tagless)
        return text.length;
    reader->scratch.length = 0;
    for (size_t i = 0; i < text.length; i++)
        if (!is_white(text.data[i]))
            xmlref_buffer_append(&reader->scratch, &text.data[i], 1);
    if (tagless)
        event->text = xmlref_buffer_string(&reader->scratch);
    return reader->scratch.length;
}

static bool project_unreported_reference(assay_reader *reader, xmlref_event *event)
{
    size_t entry = xmlref_table_find(&reader->skipped, event->name);
    if (entry == XMLREF_ABSENT) {
        entry =
            reader->skipped.count < ASSAY_KEPT_BITS ? reader->skipped.count : ASSAY_KEPT_BITS - 1;
        if (reader->skipped.count < ASSAY_KEPT_BITS)
            reader->scratch.failed |= !xmlref_table_add(&reader->skipped, event->name, 0);
    }
    if (!(reader->kept_references >> entry & 1) || reader->facets & ASSAY_NO_TEXT)
        return false;
    reader->scratch.length = 0;
    xmlref_buffer_append_text(&reader->scratch, "&");
    xmlref_buffer_append_string(&reader->scratch, event->name);
    xmlref_buffer_append_text(&reader->scratch, ";");
    *event = (xmlref_event){.type = XMLREF_TEXT, .text = xmlref_buffer_string(&reader->scratch)};
    return true;
}

bool assay_project(assay_reader *reader, xmlref_event *event)
{
    unsigned facets = reader->facets;
    switch (event->type) {
    case XMLREF_START_ELEMENT:
        reader->in_dtd = false;
        reader->depth++;
        project_start(reader, event);
        return !(facets & ASSAY_NO_STARTS);
    case XMLREF_END_ELEMENT:
        reader->depth -= reader->depth > 0;
        event->name = project_name(reader, event->name, (xmlref_string){0});
        return !(facets & ASSAY_NO_ENDS);
    case XMLREF_TEXT:
        return project_text(reader, event);
    case XMLREF_START_CDATA:
    case XMLREF_END_CDATA:
        return facets & ASSAY_CDATA;
    case XMLREF_COMMENT:
        return facets & (reader->in_dtd ? ASSAY_DTD_COMMENTS : ASSAY_COMMENTS);
    case XMLREF_PI:
        return facets & (reader->in_dtd ? ASSAY_DTD_PIS : ASSAY_PIS);
    case XMLREF_SKIPPED_ENTITY:
        if (event->flags & XMLREF_PARAMETER)
            return facets & ASSAY_SKIPPED_PARAMETER;
        return facets & ASSAY_SKIPPED || project_unreported_reference(reader, event);
    case XMLREF_XML_DECL:
        return facets & ASSAY_XML_DECL;
    case XMLREF_START_DOCTYPE:
    case XMLREF_END_DOCTYPE:
        reader->in_dtd = event->type == XMLREF_START_DOCTYPE;
        project_ids(reader, event);
        return facets & ASSAY_DOCTYPE;
    case XMLREF_ELEMENT_DECL:
        return facets & ASSAY_ELEMENT_DECLS;
    case XMLREF_ATTRIBUTE_DECL:
        return facets & ASSAY_ATTRIBUTE_DECLS && is_binding(reader, event);
    case XMLREF_ENTITY_DECL:
        project_ids(reader, event);
        return facets & ASSAY_ENTITY_DECLS && is_binding(reader, event);
    case XMLREF_NOTATION_DECL:
        project_ids(reader, event);
        return facets & ASSAY_NOTATION_DECLS;
    default:
        return event->type <= XMLREF_ERROR;
    }
}

bool assay_has_failed(const assay_reader *reader)
{
    return reader->bad_line.data || reader->strings.failed || reader->attributes.failed ||
           reader->projected.failed || reader->scratch.failed || reader->space.failed;
}

/* The writer has no event for this line, but the end of a document closes its open text. */
void assay_write_space(xmlref_writer *writer, xmlref_buffer *out, xmlref_string space)
{
    xmlref_write(writer, &(xmlref_event){.type = XMLREF_END_DOCUMENT});
    xmlref_buffer_append_text(out, "space ");
    xmlref_escape_json(out, space);
    xmlref_buffer_append_text(out, "\n");
}

static bool write_event(assay_reader *reader, xmlref_writer *writer, xmlref_buffer *out,
                        const xmlref_event *event)
{
    if (event->type == XMLREF_TEXT && event->flags & ASSAY_SPACE_LINE)
        return xmlref_buffer_append_string(&reader->space, event->text);
    if (reader->space.length)
        assay_write_space(writer, out, xmlref_buffer_string(&reader->space));
    reader->space.length = 0;
    return xmlref_write(writer, event);
}

bool assay_normalise(assay_reader *reader, xmlref_string trace, unsigned facets,
                     xmlref_format format, xmlref_buffer *out)
{
    out->length = 0;
    assay_begin(reader, facets, format);
    xmlref_writer *writer = xmlref_writer_new(format, out);
    xmlref_event event = {0};
    bool good = writer;
    while (good && event.type != XMLREF_END_DOCUMENT)
        good = assay_read_event(reader, &trace, &event) &&
               (!assay_project(reader, &event) || write_event(reader, writer, out, &event));
    xmlref_writer_free(writer);
    return good && !assay_has_failed(reader);
}

bool assay_character_data(assay_reader *reader, xmlref_string trace, xmlref_buffer *out)
{
    out->length = 0;
    assay_begin(reader, ASSAY_ALL_FACETS, XMLREF_TRACE);
    for (xmlref_event event = {0}; event.type != XMLREF_END_DOCUMENT;) {
        if (!assay_read_event(reader, &trace, &event))
            return false;
        if (event.type == XMLREF_TEXT)
            xmlref_buffer_append_string(out, event.text);
    }
    return !out->failed;
}
