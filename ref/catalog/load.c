/* From a catalog file to its entries: section 6.5. */
#include <inttypes.h>

#include "catalog.h"
#include "support/uri.h"
#include "xmlref/resolve.h"

#define NAMESPACE "urn:oasis:names:tc:entity:xmlns:xml:catalog"

static const struct kind {
    char element[16], key[24], target[16]; /* the last two name attributes */
    subject about;
    method how;
} kinds[] = {
    {"system", "systemId", "uri", SYSTEM_ID, EXACT},
    {"rewriteSystem", "systemIdStartString", "rewritePrefix", SYSTEM_ID, REWRITE},
    {"systemSuffix", "systemIdSuffix", "uri", SYSTEM_ID, SUFFIX},
    {"delegateSystem", "systemIdStartString", "catalog", SYSTEM_ID, DELEGATE},
    {"public", "publicId", "uri", PUBLIC_ID, EXACT},
    {"delegatePublic", "publicIdStartString", "catalog", PUBLIC_ID, DELEGATE},
    {"uri", "name", "uri", URI_REFERENCE, EXACT},
    {"rewriteURI", "uriStartString", "rewritePrefix", URI_REFERENCE, REWRITE},
    {"uriSuffix", "uriSuffix", "uri", URI_REFERENCE, SUFFIX},
    {"delegateURI", "uriStartString", "catalog", URI_REFERENCE, DELEGATE},
    {"nextCatalog", "catalog", "catalog", SUBJECTS, NEXT},
};

/* What holds inside an open element. */
typedef struct scope {
    size_t base_start, base_end; /* in `bases` */
    bool prefers_public;
    bool foreign; /* it, or one around it, is in another namespace, and is ignored */
} scope;

typedef struct loading {
    catalog_file *file;
    xmlref_buffer scopes, bases, room;
    bool is_catalog;
} loading;

static xmlref_string attribute(const xmlref_event *tag, const char *name)
{
    for (size_t i = 0; i < tag->attribute_count; i++)
        if (xmlref_string_is(tag->attributes[i].name, name))
            return tag->attributes[i].value;
    return (xmlref_string){0};
}

/* The result lasts until the next call. */
static xmlref_string resolve(loading *job, const scope *within, xmlref_string reference)
{
    const char *bases = job->bases.data;
    job->room.length = 0;
    xmlref_resolve_uri(&job->room,
                       xmlref_split_uri(span(bases + within->base_start, bases + within->base_end)),
                       xmlref_split_uri(reference));
    return xmlref_buffer_string(&job->room);
}

static void add_entry(loading *job, const scope *within, const struct kind *kind,
                      const xmlref_event *tag)
{
    xmlref_buffer *text = &job->file->text;
    xmlref_string key = attribute(tag, kind->key), target = attribute(tag, kind->target);
    entry added = {kind->about, kind->how, within->prefers_public, .key = text->length};
    if (!key.data || !target.data)
        return;
    xmlref_normalise_identifier(text, kind->about, key);
    xmlref_buffer_append(text, "", 1);
    added.target = text->length;
    xmlref_buffer_append_string(text, resolve(job, within, target));
    xmlref_buffer_append(text, "", 1);
    xmlref_buffer_append(&job->file->entries, &added, sizeof added);
}

static void start_element(loading *job, const xmlref_event *tag)
{
    scope inner = *LAST(&job->scopes, scope);
    xmlref_string base = attribute(tag, "xml:base"), prefer = attribute(tag, "prefer");
    inner.foreign |= !xmlref_string_is(tag->uri, NAMESPACE);
    job->is_catalog |= !inner.foreign;
    if (prefer.data)
        inner.prefers_public = !xmlref_string_is(prefer, "system");
    job->bases.length = inner.base_end;
    if (base.data) {
        xmlref_buffer_append_string(&job->bases, resolve(job, &inner, base));
        inner.base_start = inner.base_end;
        inner.base_end = job->bases.length;
    }
    for (const struct kind *kind = kinds; kind < kinds + LENGTH(kinds) && !inner.foreign; kind++)
        if (xmlref_string_is(tag->local, kind->element))
            add_entry(job, &inner, kind, tag);
    xmlref_buffer_append(&job->scopes, &inner, sizeof inner);
}

static bool has_failed(const loading *job)
{
    return job->scopes.failed || job->bases.failed || job->room.failed || job->file->text.failed ||
           job->file->entries.failed;
}

/* Appends to `problem` if the bytes are no catalog. */
static void read_entries(loading *job, xmlref_parser *parser, const char *name,
                         xmlref_buffer *problem)
{
    const xmlref_event *event;
    while (!has_failed(job) && (event = xmlref_next(parser))->type > XMLREF_ERROR) {
        if (event->type == XMLREF_START_ELEMENT)
            start_element(job, event);
        else if (event->type == XMLREF_END_ELEMENT)
            job->scopes.length -= sizeof(scope);
    }
    const xmlref_problem *error = xmlref_error(parser);
    if (error)
        xmlref_buffer_format(problem, "%s:%" PRIu64 ": %s", name, error->position.line,
                             error->message);
    else if (!job->is_catalog)
        xmlref_buffer_format(problem, "%s: its root is not in the namespace " NAMESPACE, name);
}

bool xmlref_load_catalog(xmlref_catalog *catalog, size_t number)
{
    loading job = {.file = ITEMS(&catalog->files, catalog_file) + number};
    xmlref_string location = xmlref_table_key(&catalog->names, number);
    xmlref_buffer bytes = {0}, name = {0}, problem = {0};
    xmlref_parser *parser = xmlref_parser_new(NULL);
    scope outside = {0, location.length, .prefers_public = true};
    job.file->loaded = true;
    bool ready = parser && xmlref_buffer_append(&job.scopes, &outside, sizeof outside) &&
                 xmlref_buffer_format(&job.bases, "%.*s", (int)location.length, location.data);
    xmlref_request request = {
        .system_id = job.bases.data, .base = "", .bytes = &bytes, .name = &name};
    if (ready && xmlref_resolve_file(NULL, &request) != XMLREF_LOADED) {
        xmlref_buffer_format(&problem, "%.*s", (int)name.length, xmlref_buffer_string(&name).data);
    } else if (ready) {
        xmlref_feed(parser, bytes.data, bytes.length, true);
        read_entries(&job, parser, name.data, &problem);
    }
    ready = ready && !has_failed(&job) && !problem.failed;
    if (problem.length || !ready)
        job.file->entries.length = 0;
    if (problem.length && !catalog->problem.length)
        xmlref_buffer_format(&catalog->problem, "%s", problem.data);
    xmlref_parser_free(parser);
    xmlref_buffer *buffers[] = {&job.scopes, &job.bases, &job.room, &bytes, &name, &problem, NULL};
    for (xmlref_buffer **each = buffers; *each; each++)
        xmlref_buffer_free(*each);
    return ready;
}
