/* A document's external entities, from files into a request and back. */
#include "suite/suite.h"

#include "support/files.h"
#include "support/platform.h"
#include "support/uri.h"
#include "xmlref/resolve.h"

#define WHOLE_DTD " doctype declaration-syntax internal-entities dtd"

typedef struct gathering {
    const char *path;
    xmlref_buffer *frames;
    xmlref_table seen;
} gathering;

/* Entities are named from ASSAY_DOCUMENT_NAME, as adapters will name them. */
static xmlref_resolution record_entity(void *user, xmlref_request *wanted)
{
    gathering *g = user;
    if (!xmlref_resolve_path(wanted->base, wanted->system_id, wanted->name))
        return XMLREF_DECLINED;
    xmlref_buffer base = BUFFER, found = BUFFER;
    xmlref_buffer_append_text(&base, *wanted->base == '/' ? "" : g->path);
    use_slashes(base.data, base.length);
    base.length = uri_folder(xmlref_buffer_string(&base)).length;
    xmlref_buffer_append_text(&base, wanted->base);
    xmlref_request on_disk = *wanted;
    on_disk.base = buffer_text(&base);
    on_disk.name = &found;
    bool loaded = xmlref_resolve_file(NULL, &on_disk) == XMLREF_LOADED;
    if (loaded && (*table_slot(&g->seen, xmlref_buffer_string(wanted->name)))++ == 0) {
        assay_frame_write(g->frames, "entity-name", xmlref_buffer_string(wanted->name));
        assay_frame_write(g->frames, "entity", xmlref_buffer_string(wanted->bytes));
    }
    xmlref_buffer_free(&base);
    xmlref_buffer_free(&found);
    return loaded ? XMLREF_LOADED : XMLREF_DECLINED;
}

/* Liberal mode goes as far as any parser that misses a fault. */
const char *gather_entities(const char *path, xmlref_string document, xmlref_buffer *frames)
{
    gathering g = {path, frames, TABLE};
    xmlref_parser *parser = xmlref_parser_new(&(xmlref_options){.name = ASSAY_DOCUMENT_NAME,
                                                                .no_namespaces = true,
                                                                .allocator = &exiting_allocator,
                                                                .resolve = record_entity,
                                                                .resolve_user = &g,
                                                                .liberal = true});
    xmlref_feed(parser, document.data, document.length, true);
    bool dtd = false;
    for (const xmlref_event *event; (event = xmlref_next(parser))->type > XMLREF_ERROR;)
        dtd |= event->type == XMLREF_START_DOCTYPE;
    const char *encoding = xmlref_encoding(parser, NULL);
    bool utf16 = encoding && strncmp(encoding, "UTF-16", strlen("UTF-16")) == 0;
    xmlref_parser_free(parser);
    xmlref_table_free(&g.seen);
    static const char *const features[][2] = {{"", " utf-16"}, {WHOLE_DTD, WHOLE_DTD " utf-16"}};
    return features[dtd][utf16];
}

static bool write_inside(xmlref_buffer *path, const char *name, xmlref_string bytes)
{
    xmlref_buffer_format(path, "/%s", name);
    use_slashes(path->data, path->length);
    if (strstr(path->data + path->length - strlen(name) - 1, "/../"))
        return fail("the entity %s would lie outside its document's folder", name);
    return save_file(path->data, bytes);
}

bool write_case_files(xmlref_buffer *path, const assay_request *request)
{
    size_t folder = path->length;
    for (size_t i = 0; i < request->entity_count; i++, path->length = folder)
        if (!write_inside(path, request->entities[i].name, request->entities[i].bytes))
            return false;
    return write_inside(path, ASSAY_DOCUMENT_NAME, request->document);
}
