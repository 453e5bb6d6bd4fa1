/* Resolving an external identifier: sections 7.1 and 7.2. */
#include <stdlib.h>

#include "catalog.h"
#include "xmlref/resolve.h"

#define SYSTEM_CATALOG "/etc/xml/catalog"

enum { MOST_FILES = 4096 }; /* with symbolic links, one file can have names without end */

typedef struct search {
    xmlref_catalog *catalog;
    xmlref_string ids[SUBJECTS]; /* normalised, or absent */
    xmlref_buffer pending;       /* the numbers of the files that are left, the next one last */
    xmlref_buffer *found;
} search;

/* A failure to allocate shows in `numbers`. */
static void list_by_name(xmlref_catalog *catalog, xmlref_buffer *numbers, xmlref_string name)
{
    size_t number = xmlref_table_find(&catalog->names, name);
    if (number == XMLREF_ABSENT && catalog->names.count == MOST_FILES) {
        if (!catalog->problem.length)
            xmlref_buffer_format(&catalog->problem, "there are more than %d", MOST_FILES);
        return;
    }
    if (number == XMLREF_ABSENT) {
        number = catalog->names.count;
        if (!xmlref_buffer_reserve(&catalog->files, sizeof(catalog_file)) ||
            !xmlref_table_add(&catalog->names, name, 0)) {
            numbers->failed = true;
            return;
        }
        xmlref_buffer_append(&catalog->files, &(catalog_file){0}, sizeof(catalog_file));
    }
    xmlref_buffer_append(numbers, &number, sizeof number);
}

/* Appends the number of the file with this URI, which is the same however that is spelled. */
static void list_file(xmlref_catalog *catalog, xmlref_buffer *numbers, const char *location)
{
    xmlref_buffer path = {0}, name = {0};
    if (xmlref_resolve_path("", location, &path))
        xmlref_identify_file(&name, path.data);
    else
        xmlref_buffer_append_string(&name, xmlref_string_of(location));
    numbers->failed |= path.failed || name.failed;
    list_by_name(catalog, numbers, xmlref_buffer_string(&name));
    xmlref_buffer_free(&path);
    xmlref_buffer_free(&name);
}

static size_t key_length(const entry *of)
{
    return of->target - of->key - 1;
}

static bool matches(const search *job, const catalog_file *file, const entry *candidate)
{
    xmlref_string key = {file->text.data + candidate->key, key_length(candidate)};
    xmlref_string id = job->ids[candidate->about];
    /* 4.1.1: prefer="system" sets a public entry aside if there is a system identifier. */
    if (candidate->about == PUBLIC_ID && !candidate->prefers_public && job->ids[SYSTEM_ID].data)
        return false;
    if (key.length > id.length || (candidate->how == EXACT && key.length < id.length))
        return false;
    advance(&id, candidate->how == SUFFIX ? id.length - key.length : 0);
    return xmlref_string_equal((xmlref_string){id.data, key.length}, key);
}

/* The first of the matching entries that have the longest key, or NULL. */
static const entry *best_match(const search *job, const catalog_file *file, subject about,
                               method how)
{
    const entry *entries = ITEMS(&file->entries, entry), *best = NULL;
    for (size_t i = 0; i < COUNT(&file->entries, entry); i++)
        if (entries[i].about == about && entries[i].how == how && matches(job, file, &entries[i]) &&
            (!best || key_length(&entries[i]) > key_length(best)))
            best = &entries[i];
    return best;
}

/* Makes the catalogs of these entries the next to be searched, in the order written. */
static void push_catalogs(search *job, const catalog_file *file, subject about, size_t length)
{
    for (size_t i = COUNT(&file->entries, entry); i--;) {
        const entry *each = ITEMS(&file->entries, entry) + i;
        if (each->about == about &&
            (each->how == NEXT || (about < SUBJECTS && each->how == DELEGATE &&
                                   key_length(each) == length && matches(job, file, each))))
            list_file(job->catalog, &job->pending, file->text.data + each->target);
    }
}

/* The search goes on in the delegates alone, longest key first, and with this identifier alone. */
static void delegate(search *job, const catalog_file *file, const entry *longest)
{
    job->pending.length = 0;
    for (size_t length = 0; length <= key_length(longest); length++)
        push_catalogs(job, file, longest->about, length);
    for (subject other = 0; other < SUBJECTS; other++)
        if (other != longest->about)
            job->ids[other] = (xmlref_string){0};
}

/* Returns true if the file has the answer. */
static bool search_file(search *job, const catalog_file *file)
{
    for (subject about = 0; about < SUBJECTS; about++) {
        xmlref_string id = job->ids[about];
        for (method how = EXACT; id.data && how <= DELEGATE; how++) {
            const entry *best = best_match(job, file, about, how);
            if (!best)
                continue;
            if (how == DELEGATE) {
                delegate(job, file, best);
                return false;
            }
            advance(&id, how == REWRITE ? key_length(best) : id.length);
            return xmlref_buffer_format(job->found, "%s%.*s", file->text.data + best->target,
                                        (int)id.length, id.data);
        }
    }
    push_catalogs(job, file, SUBJECTS, 0);
    return false;
}

/* Catalogs may name each other in a circle, so none is asked the same question twice. */
static bool search_all(search job)
{
    xmlref_catalog *catalog = job.catalog;
    bool answered = false;
    for (size_t i = COUNT(&catalog->first, size_t); i--;)
        xmlref_buffer_append(&job.pending, ITEMS(&catalog->first, size_t) + i, sizeof(size_t));
    while (job.pending.length && !job.pending.failed && !answered) {
        size_t number = *LAST(&job.pending, size_t), question = 0;
        catalog_file *file = ITEMS(&catalog->files, catalog_file) + number;
        job.pending.length -= sizeof number;
        for (subject about = 0; about < SUBJECTS; about++)
            question |= (size_t)(job.ids[about].data != NULL) << about;
        if (file->searched[question] == catalog->lookups)
            continue;
        file->searched[question] = catalog->lookups;
        job.pending.failed = !file->loaded && !xmlref_load_catalog(catalog, number);
        catalog_file copy = *file; /* listing another file moves this one */
        answered = search_file(&job, &copy);
    }
    job.found->failed |= job.pending.failed;
    xmlref_buffer_free(&job.pending);
    return answered;
}

bool xmlref_catalog_lookup(xmlref_catalog *catalog, const char *public_id, const char *system_id,
                           xmlref_buffer *found)
{
    xmlref_buffer public_form = {0}, system_form = {0};
    search job = {.catalog = catalog, .found = found};
    if (public_id && !xmlref_unwrap_urn(&public_form, xmlref_string_of(public_id)))
        xmlref_normalise_identifier(&public_form, PUBLIC_ID, xmlref_string_of(public_id));
    /* 7.1.1: a system identifier that is such a URN stands for a public one, unless that is given.
     */
    if (system_id &&
        xmlref_unwrap_urn(public_id ? &system_form : &public_form, xmlref_string_of(system_id))) {
        public_id = system_id;
    } else if (system_id) {
        xmlref_normalise_identifier(&system_form, SYSTEM_ID, xmlref_string_of(system_id));
        job.ids[SYSTEM_ID] = xmlref_buffer_string(&system_form);
    }
    if (public_id)
        job.ids[PUBLIC_ID] = xmlref_buffer_string(&public_form);
    catalog->lookups++;
    /* Catalogs written for libxml2 count on its trying the entries for URIs last. */
    search as_uri = {.catalog = catalog, .ids[URI_REFERENCE] = job.ids[SYSTEM_ID], .found = found};
    found->failed |= public_form.failed || system_form.failed;
    bool answered = !found->failed && (search_all(job) || search_all(as_uri));
    xmlref_buffer_free(&public_form);
    xmlref_buffer_free(&system_form);
    return answered;
}

static void list_first(xmlref_catalog *catalog, xmlref_string name)
{
    xmlref_buffer path = {0}, location = {0};
    if (xmlref_buffer_format(&path, "%.*s", (int)name.length, name.data))
        xmlref_identify_file(&location, path.data);
    catalog->first.failed |= path.failed || location.failed;
    if (!catalog->first.failed)
        list_file(catalog, &catalog->first, begins_with(name, "file:") ? path.data : location.data);
    xmlref_buffer_free(&path);
    xmlref_buffer_free(&location);
}

xmlref_catalog *xmlref_catalog_new(const char *const *files)
{
    xmlref_catalog *catalog = calloc(1, sizeof *catalog);
    const char *chosen = getenv("XML_CATALOG_FILES");
    xmlref_string usual = xmlref_string_of(files ? "" : chosen ? chosen : SYSTEM_CATALOG);
    if (!catalog)
        return NULL;
    for (; files && *files; files++)
        list_first(catalog, xmlref_string_of(*files));
    while ((usual = trimmed(usual)).length)
        list_first(catalog, take_until(&usual, " \t\r\n"));
    if (!catalog->first.failed)
        return catalog;
    xmlref_catalog_free(catalog);
    return NULL;
}

void xmlref_catalog_free(xmlref_catalog *catalog)
{
    if (!catalog)
        return;
    for (size_t i = 0; i < COUNT(&catalog->files, catalog_file); i++) {
        xmlref_buffer_free(&ITEMS(&catalog->files, catalog_file)[i].entries);
        xmlref_buffer_free(&ITEMS(&catalog->files, catalog_file)[i].text);
    }
    xmlref_table_free(&catalog->names);
    xmlref_buffer_free(&catalog->files);
    xmlref_buffer_free(&catalog->first);
    xmlref_buffer_free(&catalog->problem);
    free(catalog);
}

const char *xmlref_catalog_problem(const xmlref_catalog *catalog)
{
    return catalog->problem.length ? catalog->problem.data : NULL;
}
