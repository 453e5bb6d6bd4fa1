/* xmlref check --valid */
#include "validate.h"

#include "loader.h"
#include "xmlref/catalog.h"

enum { MOST_HELD = 1 << 20 };

typedef struct validating {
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

/* With --dtd, the document's own DOCTYPE has no say: neither its declarations nor its root's name.
 */
static bool validate_by_given_dtd(validating *job, xmlref_parser *parser, const xmlref_event *event)
{
    if (event->type != XMLREF_START_DOCTYPE)
        return is_declaration(event) || xmlref_validate(job->validator, parser, event);
    xmlref_event nameless = *event;
    nameless.name.length = 0;
    return xmlref_validate(job->validator, parser, &nameless);
}

static int take_event(void *user, xmlref_parser *parser, const xmlref_event *event)
{
    validating *job = user;
    if (!(job->how->dtd ? validate_by_given_dtd(job, parser, event)
                        : xmlref_validate(job->validator, parser, event)))
        return job->status;
    return job->use->event ? job->use->event(job->use->user, parser, event) : 0;
}

static int show_messages(void *user)
{
    validating *job = user;
    return !job->how->alone || drain(job->messages, stderr) ? 0 : EXIT_USAGE;
}

int validate_document(const char *path, const settings *common, const validation *how,
                      const consumer *use, xmlref_buffer *messages)
{
    if (!how->wanted && !how->dtd)
        return read_document(path, common, use, messages);
    validating job = {.how = how, .use = use, .messages = messages};
    settings own = *common;
    own.parser.report = note_problem;
    own.parser.report_user = &job;
    if (how->dtd)
        xmlref_identify_file(&job.dtd_id, how->dtd);
    own.parser.external_subset = job.dtd_id.data;
    if (job.dtd_id.failed || !(job.validator = xmlref_validator_new(&own.parser)))
        cli_die("out of memory");
    int status = read_document(
        path, &own, &(consumer){take_event, show_messages, &job, job.validator}, messages);
    xmlref_validator_free(job.validator);
    xmlref_buffer_free(&job.dtd_id);
    return status ? status : job.status;
}
