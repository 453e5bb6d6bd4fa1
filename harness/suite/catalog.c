/* Catalogs in the format of the W3C XML Conformance Test Suite.
 *
 * VERSION, EDITION, ENTITIES, NAMESPACE and RECOMMENDATION become features that a case needs, as do
 * a DOCTYPE and UTF-16 in its document. xml:base is inherited only within one entity, as XML Base
 * says. There are no twins. */
#include "suite/suite.h"

#include <inttypes.h>

#include "support/failure.h"
#include "support/files.h"
#include "xmlref/resolve.h"

static const char *const features[] = {"namespaces choice",
                                       "xml11 choice",
                                       "external-general choice",
                                       "external-parameter choice",
                                       "validating choice",
                                       "fifth-edition-names mandatory",
                                       "doctype mandatory",
                                       "declaration-syntax mandatory",
                                       "internal-entities mandatory",
                                       "dtd mandatory",
                                       "utf-16 mandatory"};

/* The base URI of an open element, and the entity in which its start tag stands. */
typedef struct scope {
    const char *base, *entity;
} scope;

typedef struct catalog {
    xmlref_parser *parser;
    bool validate;
    xmlref_buffer *frames, scopes;
    size_t test_depth;   /* of the open TEST, or 0 if none is being translated */
    xmlref_buffer about; /* its text so far */
    bool failed;
} catalog;

static const char *attribute(const xmlref_event *event, const char *name, const char *otherwise)
{
    for (size_t i = 0; i < event->attribute_count; i++)
        if (xmlref_string_is(event->attributes[i].name, name))
            return keep(event->attributes[i].value);
    return otherwise;
}

/* Records the first mistake. Returns a value that will do until the event has been translated. */
static const char *mistake(catalog *c, const char *message, const char *detail)
{
    xmlref_position position = xmlref_locate(c->parser);
    if (!c->failed)
        fail("%s:%" PRIu64 ":%" PRIu64 ": %s%s", position.source, position.line, position.column,
             message, detail);
    c->failed = true;
    return "";
}

static const char *required(catalog *c, const xmlref_event *event, const char *name)
{
    const char *value = attribute(event, name, NULL);
    return value ? value : mistake(c, "this TEST has no ", name);
}

static const char *resolve(catalog *c, const char *base, const char *uri)
{
    xmlref_buffer path = BUFFER;
    if (!xmlref_resolve_path(base, uri, &path))
        mistake(c, "only local files are read, and not ", uri);
    return keep_buffer(&path);
}

static void read_named(catalog *c, const char *path, xmlref_buffer *bytes)
{
    c->failed = c->failed || !load_file(path, bytes);
}

/* XML Base, section 4.2: an element inherits a base only from within its own entity. */
static const char *enter_element(catalog *c, const xmlref_event *event)
{
    const char *source = xmlref_locate(c->parser).source;
    scope inner = {0};
    if (c->scopes.length)
        inner = ITEMS(&c->scopes, scope)[COUNT(&c->scopes, scope) - 1];
    if (!inner.entity || strcmp(inner.entity, source) != 0)
        inner.base = inner.entity = keep(xmlref_string_of(source));
    const char *base = attribute(event, "xml:base", NULL);
    if (base)
        inner.base = resolve(c, inner.base, base);
    PUSH(&c->scopes, inner);
    return inner.base;
}

static void write_needs(catalog *c, const xmlref_event *event, const char *used)
{
    const char *recommendation = attribute(event, "RECOMMENDATION", "XML1.0");
    const char *entities = attribute(event, "ENTITIES", "none");
    bool both = strcmp(entities, "both") == 0;
    xmlref_buffer needs = BUFFER;
    xmlref_buffer_append_text(&needs, used);
    if (strcmp(attribute(event, "NAMESPACE", "yes"), "no") == 0)
        xmlref_buffer_append_text(&needs, " !namespaces");
    else if (strncmp(recommendation, "NS", 2) == 0)
        xmlref_buffer_append_text(&needs, " namespaces");
    if (strstr(recommendation, "1.1") || !assay_has_word(attribute(event, "VERSION", "1.0"), "1.0"))
        xmlref_buffer_append_text(&needs, " xml11");
    if (!assay_has_word(attribute(event, "EDITION", "4"), "4"))
        xmlref_buffer_append_text(&needs, " fifth-edition-names");
    if (both || strcmp(entities, "general") == 0)
        xmlref_buffer_append_text(&needs, " external-general");
    if (both || strcmp(entities, "parameter") == 0)
        xmlref_buffer_append_text(&needs, " external-parameter");
    assay_frame_write_text(c->frames, "needs", needs.length ? buffer_text(&needs) + 1 : NULL);
    xmlref_buffer_free(&needs);
}

static void write_input(catalog *c, const xmlref_event *event, const char *path)
{
    xmlref_buffer bytes = BUFFER;
    read_named(c, path, &bytes);
    assay_frame_write(c->frames, "document", xmlref_buffer_string(&bytes));
    write_needs(c, event, gather_entities(path, xmlref_buffer_string(&bytes), c->frames));
    xmlref_buffer_free(&bytes);
}

static void write_output(catalog *c, const char *path)
{
    xmlref_buffer bytes = BUFFER;
    read_named(c, path, &bytes);
    assay_frame_write(c->frames, "output", xmlref_buffer_string(&bytes));
    xmlref_buffer_free(&bytes);
}

/* Returns false for a test that decides nothing about the Fifth Edition. */
static bool begin_test(catalog *c, const xmlref_event *event, const char *base)
{
    enum { VALID, INVALID, NOT_WF, ERROR };
    static const char *const types[] = {"valid", "invalid", "not-wf", "error", NULL};
    const char *type_name = required(c, event, "TYPE"), *output = attribute(event, "OUTPUT", NULL);
    int type = assay_find_name(types, xmlref_string_of(type_name));
    if (type < 0)
        mistake(c, "a TYPE is valid, invalid, not-wf or error, and not ", type_name);
    if (type == ERROR || !assay_has_word(attribute(event, "EDITION", "5"), "5"))
        return false;
    const char *path = resolve(c, base, required(c, event, "URI"));
    assay_frame_write(c->frames, "case", xmlref_string_of(required(c, event, "ID")));
    assay_frame_write_text(c->frames, "tier", "core");
    assay_frame_write_text(c->frames, "path", path);
    assay_frame_write_text(c->frames, "sections",
                           keep_format("%s %s", attribute(event, "RECOMMENDATION", "XML1.0"),
                                       attribute(event, "SECTIONS", "")));
    write_input(c, event, path);
    if (c->validate && type != NOT_WF)
        assay_frame_write_text(c->frames, "mode", "valid");
    if (c->validate && type == INVALID) {
        assay_frame_write_text(c->frames, "verdict", "invalid");
        assay_frame_write_text(c->frames, "when", "validating");
    }
    assay_frame_write_text(c->frames, "verdict", type == NOT_WF ? "not-well-formed" : "accept");
    if (output && type != NOT_WF)
        write_output(c, resolve(c, base, output));
    return true;
}

static void append_collapsed(xmlref_buffer *out, xmlref_string text)
{
    for (size_t i = 0; i < text.length; i++) {
        if ((uint8_t)text.data[i] > ' ')
            xmlref_buffer_append(out, text.data + i, 1);
        else if (out->length && out->data[out->length - 1] != ' ')
            xmlref_buffer_append_text(out, " ");
    }
}

static void translate_event(catalog *c, const xmlref_event *event)
{
    if (event->type == XMLREF_START_ELEMENT) {
        const char *base = enter_element(c, event);
        if (!c->test_depth && xmlref_string_is(event->name, "TEST") && begin_test(c, event, base))
            c->test_depth = COUNT(&c->scopes, scope);
    } else if (event->type == XMLREF_TEXT && c->test_depth) {
        append_collapsed(&c->about, event->text);
    } else if (event->type == XMLREF_END_ELEMENT) {
        if (c->test_depth == COUNT(&c->scopes, scope)) {
            c->about.length -= c->about.length && c->about.data[c->about.length - 1] == ' ';
            assay_frame_write(c->frames, "about", xmlref_buffer_string(&c->about));
            c->test_depth = c->about.length = 0;
        }
        c->scopes.length -= sizeof(scope);
    }
}

bool catalog_translate(const char *path, xmlref_string bytes, bool validate, xmlref_buffer *frames)
{
    xmlref_options options = {.name = path,
                              .no_namespaces = true,
                              .allocator = &exiting_allocator,
                              .resolve = xmlref_resolve_file};
    catalog c = {xmlref_parser_new(&options), validate, frames, BUFFER, 0, BUFFER, false};
    for (size_t i = 0; i < sizeof features / sizeof *features; i++)
        assay_frame_write_text(frames, "feature", features[i]);
    xmlref_feed(c.parser, bytes.data, bytes.length, true);
    for (const xmlref_event *event;
         !c.failed && (event = xmlref_next(c.parser))->type > XMLREF_ERROR;)
        translate_event(&c, event);
    const xmlref_problem *error = xmlref_error(c.parser);
    if (error)
        fail("%s:%" PRIu64 ":%" PRIu64 ": cannot read the catalog: %s", error->position.source,
             error->position.line, error->position.column, error->message);
    xmlref_parser_free(c.parser);
    xmlref_buffer_free(&c.scopes);
    xmlref_buffer_free(&c.about);
    return !error && !c.failed;
}
