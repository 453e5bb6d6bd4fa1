/* xmlref check --valid */
#include "validate.h"

#include "xmlref/resolve.h"
#include "xmlref/validate.h"

enum { MOST_HELD = 1 << 20 };

typedef struct validating {
    const settings *common;
    const validation *how;
    const consumer *use;
    xmlref_buffer *messages;
    xmlref_validator *validator;
    xmlref_buffer dtd_id;
    int status;
} validating;

static void note_problem(void *user, const xmlref_problem *problem)
{
    validating *job = user;
    bool warning = xmlref_rule_describe(problem->rule)->kind == XMLREF_KIND_ERROR;
    describe_problem(job->messages, problem, warning ? "warning" : "error");
    if (!warning)
        job->status = exit_status_of(problem->rule);
    if (job->how->problem)
        job->how->problem(job->use->user, problem);
    if (job->messages->length > MOST_HELD)
        drain(job->messages, stderr);
}

static int take_event(void *user, xmlref_parser *parser, const xmlref_event *event)
{
    validating *job = user;
    if (!xmlref_validate(job->validator, parser, event))
        return job->status;
    return job->use->event ? job->use->event(job->use->user, parser, event) : 0;
}

static int show_messages(void *user)
{
    validating *job = user;
    return !job->how->alone || drain(job->messages, stderr) ? 0 : EXIT_USAGE;
}

/* Validation needs every entity, so one that may not be read ends the parse with the remedy. Only
 * the subset that the user named has no base; a document cannot ask for a file that way. */
static xmlref_resolution resolve(void *user, xmlref_request *request)
{
    const validating *job = user;
    bool local = xmlref_resolve_path(request->base, request->system_id, request->name);
    request->name->length = 0;
    if (local && (job->common->external || (job->how->dtd && !*request->base)))
        return xmlref_resolve_file(NULL, request);
    xmlref_buffer_append_text(
        request->name, local ? "validation needs it, but only --external reads a document's files"
                       : request->parameter && !job->how->dtd
                           ? "a DTD is never fetched; save a copy, and name it with --dtd FILE"
                           : "only local files are read, never the network");
    return XMLREF_FAILED;
}

/* A file's name as a system identifier, which is a URI reference. */
static const char *identify(xmlref_buffer *id, const char *path)
{
    for (const char *p = path; *p; p++) {
        if (strchr("%#:", *p) || (p == path + 1 && strncmp(path, "//", 2) == 0))
            xmlref_buffer_format(id, "%%%02X", (unsigned)*p);
        else
            xmlref_buffer_append(id, p, 1);
    }
    xmlref_buffer_append(id, "", 1);
    return id->data;
}

int validate_document(const char *path, const settings *common, const validation *how,
                      const consumer *use, xmlref_buffer *messages)
{
    if (!how->wanted && !how->dtd)
        return read_document(path, common, use, messages);
    validating job = {.common = common, .how = how, .use = use, .messages = messages};
    settings own = *common;
    own.parser.resolve = resolve;
    own.parser.report = note_problem;
    own.parser.resolve_user = own.parser.report_user = &job;
    own.parser.external_subset = how->dtd ? identify(&job.dtd_id, how->dtd) : NULL;
    if (job.dtd_id.failed || !(job.validator = xmlref_validator_new(&own.parser)))
        cli_die("out of memory");
    int status = read_document(
        path, &own, &(consumer){.event = take_event, .idle = show_messages, .user = &job},
        messages);
    xmlref_validator_free(job.validator);
    xmlref_buffer_free(&job.dtd_id);
    return status ? status : job.status;
}
