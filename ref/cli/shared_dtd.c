#include "shared_dtd.h"

#include <pthread.h>
#include <stdlib.h>

#include "support/array.h"
#include "xmlref/catalog.h"
#include "xmlref/table.h"

enum { MOST_KEPT = 16 }; /* DTDs that no document is using */

/* A parser that has read the DTD. It serves one document at a time, so each thread needs its own.
 */
typedef struct dtd_copy {
    struct dtd_copy *next;
    struct shared_dtd *of;
    xmlref_parser *parser;
    xmlref_validator *validator;
    size_t requests;
} dtd_copy;

/* What the first copy's resolver said, which the others are told again, so no file is read twice.
 */
typedef struct answer {
    xmlref_resolution resolution;
    xmlref_buffer name, bytes;
} answer;

typedef struct shared_dtd {
    struct shared_dtd *next;
    xmlref_buffer path, id;
    bool xml11, read;
    settings common;
    loader entities;
    xmlref_buffer answers;
    xmlref_table entity_names;
    xmlref_buffer problems; /* xmlref_problem, each owning its message and excerpt */
    int status;             /* not 0 if it could not be read to its end */
    dtd_copy *idle;
    size_t borrowers;
} shared_dtd;

/* The lock guards the list, which has the latest used first, and all in it that can change. */
static shared_dtd *all_dtds;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void *needed(void *block)
{
    if (!block)
        cli_die("out of memory");
    return block;
}

static void append(xmlref_buffer *buffer, const void *bytes, size_t length)
{
    xmlref_buffer_append(buffer, bytes, length);
    needed(buffer->failed ? NULL : buffer);
}

static xmlref_resolution answer_request(void *user, xmlref_request *request)
{
    dtd_copy *copy = user;
    shared_dtd *dtd = copy->of;
    if (!dtd->read) {
        answer first = {0};
        xmlref_request recorded = *request;
        recorded.name = &first.name;
        recorded.bytes = &first.bytes;
        first.resolution = load_entity(&dtd->entities, &recorded);
        needed(first.name.failed || first.bytes.failed ? NULL : &first);
        append(&dtd->answers, &first, sizeof first);
    }
    const answer *given = ITEMS(&dtd->answers, answer) + copy->requests++;
    xmlref_buffer_append_string(request->name, xmlref_buffer_string(&given->name));
    xmlref_buffer_append_string(request->bytes, xmlref_buffer_string(&given->bytes));
    return given->resolution;
}

/* The name in its position belongs to the first copy, which lasts as long as the DTD. */
static void keep_problem(void *user, const xmlref_problem *problem)
{
    shared_dtd *dtd = user;
    if (dtd->read)
        return;
    xmlref_problem kept = *problem;
    bool in_a_file = problem->excerpt.data && problem->position.source != dtd->path.data;
    kept.message = needed(strdup(problem->message));
    kept.excerpt = xmlref_string_of(
        in_a_file ? needed(strndup(kept.excerpt.data, kept.excerpt.length)) : NULL);
    append(&dtd->problems, &kept, sizeof kept);
}

static void list_entity(shared_dtd *dtd, const xmlref_event *declaration)
{
    xmlref_buffer name = {0};
    append(&name, "%", declaration->flags & XMLREF_PARAMETER ? 1 : 0);
    append(&name, declaration->name.data, declaration->name.length);
    if (!xmlref_table_add(&dtd->entity_names, xmlref_buffer_string(&name), 0))
        cli_die("out of memory");
    xmlref_buffer_free(&name);
}

/* Returns an exit status. */
static int read_to_end(dtd_copy *copy)
{
    shared_dtd *dtd = copy->of;
    const xmlref_event *event;
    do {
        event = xmlref_next(copy->parser);
        if (copy->validator && !xmlref_validate(copy->validator, copy->parser, event))
            return EXIT_LIMIT;
        if (event->type == XMLREF_ENTITY_DECL && !dtd->read)
            list_entity(dtd, event);
    } while (event->type > XMLREF_ERROR && event->type != XMLREF_END_DOCTYPE);
    if (event->type == XMLREF_END_DOCTYPE)
        return 0;
    keep_problem(dtd, xmlref_error(copy->parser));
    return exit_status_of(xmlref_error(copy->parser)->rule);
}

/* The DTD is read as the external subset of a document that declares nothing. */
static dtd_copy *make_copy(shared_dtd *dtd, bool validating)
{
    const char *document = dtd->xml11 ? "<?xml version='1.1'?><a/>" : "<a/>";
    dtd_copy *copy = needed(calloc(1, sizeof *copy));
    xmlref_options options = {.name = dtd->path.data,
                              .no_namespaces = dtd->common.parser.no_namespaces,
                              .limits = dtd->common.parser.limits,
                              .resolve = answer_request,
                              .resolve_user = copy,
                              .validity_facts = true,
                              .external_subset = dtd->id.data,
                              .report = keep_problem,
                              .report_user = dtd};
    copy->of = dtd;
    copy->validator = validating ? needed(xmlref_validator_new(&options)) : NULL;
    copy->parser = needed(xmlref_parser_new(&options));
    if (!dtd->read)
        dtd->entities = (loader){&dtd->common, copy->validator, .lends = true};
    xmlref_feed(copy->parser, document, strlen(document), true);
    int status = read_to_end(copy);
    if (!dtd->read)
        dtd->status = status;
    else if (status)
        cli_die("out of memory"); /* nothing else can differ from the first time */
    return copy;
}

static void free_dtd(shared_dtd *dtd)
{
    for (dtd_copy *copy; (copy = dtd->idle); free(copy)) {
        dtd->idle = copy->next;
        xmlref_parser_free(copy->parser);
        xmlref_validator_free(copy->validator);
    }
    for (size_t i = 0; i < COUNT(&dtd->answers, answer); i++) {
        xmlref_buffer_free(&ITEMS(&dtd->answers, answer)[i].name);
        xmlref_buffer_free(&ITEMS(&dtd->answers, answer)[i].bytes);
    }
    for (size_t i = 0; i < COUNT(&dtd->problems, xmlref_problem); i++) {
        free((void *)ITEMS(&dtd->problems, xmlref_problem)[i].message);
        free((void *)ITEMS(&dtd->problems, xmlref_problem)[i].excerpt.data);
    }
    xmlref_buffer *buffers[] = {&dtd->path, &dtd->id, &dtd->answers, &dtd->problems, NULL};
    for (xmlref_buffer **each = buffers; *each; each++)
        xmlref_buffer_free(*each);
    xmlref_table_free(&dtd->entity_names);
    free(dtd);
}

static shared_dtd *read_dtd(const loader *own, const char *path)
{
    shared_dtd *dtd = needed(calloc(1, sizeof *dtd));
    append(&dtd->path, path, strlen(path) + 1);
    xmlref_identify_file(&dtd->id, path);
    needed(dtd->id.failed ? NULL : dtd);
    dtd->xml11 = own->xml11;
    dtd->common = *own->common;
    dtd->common.parser.external_subset = dtd->id.data;
    dtd->idle = make_copy(dtd, own->validator);
    dtd->read = true;
    return dtd;
}

/* Finds or reads the DTD, moves it to the front of the list, and frees what is too far back. */
static shared_dtd *find_dtd(const loader *own, const char *path)
{
    shared_dtd *found = NULL;
    size_t kept = 0;
    for (shared_dtd **link = &all_dtds, *each; (each = *link);) {
        if (each->xml11 == own->xml11 && strcmp(each->path.data, path) == 0) {
            found = each;
            *link = each->next;
        } else if (!each->borrowers && ++kept > MOST_KEPT) {
            *link = each->next;
            free_dtd(each);
        } else {
            link = &each->next;
        }
    }
    found = found ? found : read_dtd(own, path);
    found->next = all_dtds;
    return all_dtds = found;
}

/* Whether the document, reading the DTD after its internal subset, would get the same declarations
 * and problems. A problem may be an entity that only the document declares. */
static bool suits(shared_dtd *dtd, const loader *own)
{
    const xmlref_buffer *names = &own->entity_names;
    for (size_t i = 0; i < names->length; i += strlen(names->data + i) + 1)
        if (xmlref_table_find(&dtd->entity_names, xmlref_string_of(names->data + i)) !=
            XMLREF_ABSENT)
            return false;
    return !dtd->status && !(dtd->problems.length && names->length);
}

xmlref_resolution borrow_dtd(loader *own, const char *path, xmlref_request *request)
{
    const xmlref_options *options = &own->common->parser;
    bool given = options->external_subset;
    if (!given && own->declares_more)
        return XMLREF_FAILED;
    pthread_mutex_lock(&lock);
    shared_dtd *dtd = find_dtd(own, path);
    own->shared = given || suits(dtd, own) ? dtd : NULL;
    dtd->borrowers += own->shared != NULL;
    if (own->shared && !dtd->status && (own->borrowed = dtd->idle))
        dtd->idle = own->borrowed->next;
    pthread_mutex_unlock(&lock);
    if (!own->shared)
        return XMLREF_FAILED;
    for (size_t i = 0; own->validator && i < COUNT(&dtd->problems, xmlref_problem); i++)
        options->report(options->report_user, ITEMS(&dtd->problems, xmlref_problem) + i);
    if ((own->status = dtd->status))
        return XMLREF_DECLINED;
    if (!own->borrowed)
        own->borrowed = make_copy(dtd, own->validator);
    if (own->validator)
        xmlref_validator_borrow(own->validator, own->borrowed->validator);
    request->lender = own->borrowed->parser;
    return XMLREF_LENT;
}

void return_dtd(loader *own)
{
    shared_dtd *dtd = own->shared;
    if (!dtd)
        return;
    pthread_mutex_lock(&lock);
    if (own->borrowed) {
        own->borrowed->next = dtd->idle;
        dtd->idle = own->borrowed;
    }
    dtd->borrowers--;
    pthread_mutex_unlock(&lock);
}
