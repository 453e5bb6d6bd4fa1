#include "loader.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "gzip/unpack.h"
#include "shared_dtd.h"
#include "xmlref/catalog.h"
#include "xmlref/resolve.h"

/* One for the whole run, made when it is first needed. */
static xmlref_catalog *catalog;
static pthread_mutex_t catalog_lock = PTHREAD_MUTEX_INITIALIZER;

/* Sets `path` to the local file that a catalog gives for the request, if there is one. */
static bool look_up(const settings *common, const xmlref_request *request, xmlref_buffer *path)
{
    const char *const *named = *common->catalogs ? common->catalogs : NULL;
    xmlref_buffer found = {0};
    pthread_mutex_lock(&catalog_lock);
    if (!catalog && !(catalog = xmlref_catalog_new(named)))
        cli_die("out of memory");
    bool sound = !xmlref_catalog_problem(catalog);
    bool listed = xmlref_catalog_lookup(catalog, request->public_id, request->system_id, &found);
    /* A system need not have a catalog, but the user's own should not be passed over in silence. */
    if (sound && xmlref_catalog_problem(catalog) && (named || getenv("XML_CATALOG_FILES")))
        cli_warn("a catalog is passed over: %s", xmlref_catalog_problem(catalog));
    pthread_mutex_unlock(&catalog_lock);
    if (found.failed)
        cli_die("out of memory");
    path->length = 0;
    listed = listed && xmlref_resolve_path("", found.data, path);
    xmlref_buffer_free(&found);
    return listed;
}

/* As for xmllint, a file that exists is taken as it is named, unless --catalog has its own say. */
static bool find_file(const loader *own, const xmlref_request *request, xmlref_buffer *path)
{
    const settings *common = own->common;
    bool local = xmlref_resolve_path(request->base, request->system_id, path);
    if (!common->external || (request->subset && common->parser.external_subset) ||
        (local && !*common->catalogs && access(path->data, F_OK) == 0))
        return local;
    if (look_up(common, request, path))
        return true;
    path->length = 0;
    return xmlref_resolve_path(request->base, request->system_id, path);
}

typedef struct unpacked {
    xmlref_buffer *bytes;
    uint64_t most;
} unpacked;

static bool keep_unpacked(void *user, xmlref_string piece)
{
    const unpacked *to = user;
    return to->bytes->length + piece.length <= to->most &&
           xmlref_buffer_append_string(to->bytes, piece);
}

/* An entity is held whole, so max-size limits what it may unpack to. */
static xmlref_resolution undo_gzip(const settings *common, xmlref_request *request)
{
    xmlref_buffer packed = *request->bytes;
    if (packed.length < 2 || memcmp(packed.data, GZIP_MAGIC, 2) != 0)
        return XMLREF_LOADED;
    *request->bytes = (xmlref_buffer){.allocator = packed.allocator};
    unpacker job = {.take = keep_unpacked,
                    .user = &(unpacked){request->bytes, most_unpacked(common)}};
    bool whole = xmlref_unpack(&job, xmlref_buffer_string(&packed)) && xmlref_unpack_end(&job);
    if (!whole)
        xmlref_buffer_format(request->name, ": %s", job.fault ? job.fault : UNPACKS_TOO_FAR);
    xmlref_unpacker_free(&job);
    xmlref_buffer_free(&packed);
    return whole ? XMLREF_LOADED : XMLREF_FAILED;
}

static xmlref_resolution read_file(const loader *own, xmlref_request *request, const char *path)
{
    const xmlref_options *options = &own->common->parser;
    xmlref_buffer id = {0};
    xmlref_identify_file(&id, path);
    if (id.failed)
        cli_die("out of memory");
    xmlref_request located = *request;
    located.system_id = id.data;
    located.base = "";
    xmlref_resolution result = options->resolve ? options->resolve(options->resolve_user, &located)
                                                : xmlref_resolve_file(NULL, &located);
    xmlref_buffer_free(&id);
    return result == XMLREF_LOADED ? undo_gzip(own->common, request) : result;
}

static const char *why_unread(const loader *own, const xmlref_request *request, bool local)
{
    if (own->fetched)
        return "a fetched document's external entities and DTD are never read; save it to a file "
               "first";
    if (!own->common->external && (local || !request->subset))
        return "validation needs it, but only --external reads a document's files";
    if (!own->common->external)
        return "a DTD is never fetched; --external looks for a copy in the XML catalogs, and --dtd "
               "FILE names one";
    if (request->subset && own->validator)
        return "a DTD is never fetched, and no XML catalog has a copy; name one with --catalog or "
               "--dtd";
    return "only local files are read, never the network, and no XML catalog has a copy; see "
           "--catalog";
}

/* For an entity that is not to be had from a file. Validation needs every one, and all of it. */
static xmlref_resolution do_without(loader *own, xmlref_request *request, bool local)
{
    xmlref_buffer reason = *request->name;
    *request->name = (xmlref_buffer){.allocator = reason.allocator};
    request->bytes->length = 0;
    bool built_in = !own->validator && xmlref_resolve_xhtml(NULL, request) == XMLREF_LOADED;
    bool needed = !built_in && (own->validator || own->common->external);
    own->subset_built_in = built_in && request->subset;
    if (needed)
        xmlref_buffer_append_string(
            request->name, reason.length ? xmlref_buffer_string(&reason)
                                         : xmlref_string_of(why_unread(own, request, local)));
    xmlref_buffer_free(&reason);
    return built_in ? XMLREF_LOADED : needed ? XMLREF_FAILED : XMLREF_DECLINED;
}

xmlref_resolution load_entity(void *user, xmlref_request *request)
{
    loader *own = user;
    const settings *common = own->common;
    xmlref_buffer path = {0};
    bool given = request->subset && common->parser.external_subset;
    bool local = (given || !own->fetched) && find_file(own, request, &path);
    xmlref_resolution result = XMLREF_FAILED;
    if (local && (given || common->external)) {
        if (request->subset && !own->lends && (given || common->shares_dtds))
            result = borrow_dtd(own, path.data, request);
        if (result == XMLREF_FAILED)
            result = read_file(own, request, path.data);
    }
    xmlref_buffer_free(&path);
    return result == XMLREF_FAILED ? do_without(own, request, local) : result;
}

void note_prolog_event(loader *own, const xmlref_event *event)
{
    if (event->type == XMLREF_XML_DECL)
        own->xml11 = xmlref_string_is(event->version, "1.1");
    if (!own->common->shares_dtds)
        return;
    if (event->type == XMLREF_ENTITY_DECL && !event->notation.data) {
        xmlref_buffer_append_text(&own->entity_names, event->flags & XMLREF_PARAMETER ? "%" : "");
        xmlref_buffer_append_string(&own->entity_names, event->name);
        xmlref_buffer_append(&own->entity_names, "", 1);
        own->declares_more |= own->entity_names.failed;
    } else {
        own->declares_more |= is_declaration(event) || event->type == XMLREF_SKIPPED_ENTITY;
    }
}

void release_loader(loader *own)
{
    return_dtd(own);
    xmlref_buffer_free(&own->entity_names);
}
