/* The public API. */
#include "expansion.h"

#include <stdlib.h>

/* What the user gives is trusted: its files may be anywhere. */
static void read_settings(request *asked, const xmlref_fetch_settings *settings)
{
    for (xmlref_fetch_option option = 0; option < OPTION(OPTION_COUNT); option++)
        if (settings->values[option])
            xmlref_request_set(asked, option, xmlref_string_of(settings->values[option]));
    for (const char *const *pair = settings->parameters; pair && *pair; pair++) {
        size_t length = strcspn(*pair, "=");
        append_item(&asked->parameters, (xmlref_string){*pair, length});
        append_item(&asked->parameters,
                    xmlref_string_of(*pair + length + ((*pair)[length] == '=')));
    }
    xmlref_request_prepare(asked, NULL, NULL, NULL);
}

/* The defaults of a document must make sense for all its requests. */
static void check_defaults(request *defaults)
{
    for (xmlref_fetch_option option = 0; option < OPTION(OPTION_COUNT); option++) {
        const struct fetch_option *known = &fetch_options[option];
        if (!defaults->values[option])
            continue;
        if (known->traits & BOUND && !defaults->origin)
            xmlref_request_fail(defaults, STATUS_FAILED,
                                "%s needs base-url, to name the one origin that may have it",
                                known->name);
        if (known->traits & UNIQUE && option != OPTION(BASE_URL))
            xmlref_request_fail(defaults, STATUS_FAILED, "%s belongs on a <parse> element",
                                known->name);
    }
    if (defaults->parameters.length)
        xmlref_request_fail(defaults, STATUS_FAILED, "parse-param belongs in a <parse> element");
}

/* A URL is treated as the document <parse url="..."/>. */
static bool plan_lone_request(xmlref_expansion *job)
{
    plan *draft = &job->document;
    node *lone = calloc(1, sizeof *lone);
    if (!lone)
        return false;
    xmlref_node_adopt(draft->top, lone);
    lone->asked = calloc(1, sizeof *lone->asked);
    if (!lone->asked)
        return false;
    read_settings(lone->asked, &job->settings);
    lone->is_root = true;
    xmlref_buffer_append_text(&lone->tag, "<parse");
    xmlref_append_attribute(&lone->tag, xmlref_string_of("url"),
                            xmlref_string_of(job->settings.values[OPTION(URL)]), false);
    job->lone = draft->first_ready = lone;
    return xmlref_buffer_append_text(&draft->top->content, "\n");
}

static bool set_up(xmlref_expansion *job, xmlref_buffer *problem)
{
    request *defaults = &job->defaults;
    bool has_url = job->settings.values[OPTION(URL)];
    if (!xmlref_folders_init(&job->allowed, &job->settings, problem))
        return false;
    read_settings(defaults, &job->settings);
    if (!has_url)
        check_defaults(defaults);
    job->document = (plan){.finds_requests = true,
                           .base = defaults->base.url,
                           .defaults = defaults,
                           .allowed = &job->allowed};
    /* A fault in the URL is the request's, and is reported as any other that it has. */
    if (defaults->outcome.failed && (!has_url || defaults->status == STATUS_FAILED))
        xmlref_buffer_append_text(problem, text_of(&defaults->message));
    else if (!xmlref_plan_begin(&job->document) || (has_url && !plan_lone_request(job)))
        xmlref_buffer_append_text(problem, "out of memory");
    else
        return true;
    return false;
}

xmlref_expansion *xmlref_expansion_new(const xmlref_fetch_settings *settings,
                                       xmlref_buffer *problem)
{
    xmlref_expansion *job = calloc(1, sizeof *job);
    if (!job) {
        xmlref_buffer_append_text(problem, "out of memory");
        return NULL;
    }
    job->settings = *settings;
    job->start = xmlref_milliseconds();
    pthread_mutex_init(&job->lock, NULL);
    pthread_cond_init(&job->changed, NULL);
    if (set_up(job, problem))
        return job;
    xmlref_expansion_free(job);
    return NULL;
}

void xmlref_expansion_free(xmlref_expansion *job)
{
    if (!job)
        return;
    xmlref_plan_free(&job->document);
    xmlref_request_free(&job->defaults);
    xmlref_folders_free(&job->allowed);
    xmlref_buffer_free(&job->threads);
    pthread_mutex_destroy(&job->lock);
    pthread_cond_destroy(&job->changed);
    free(job);
}

bool xmlref_expansion_add(xmlref_expansion *job, xmlref_parser *parser, const xmlref_event *event)
{
    return xmlref_plan_add(&job->document, parser, event);
}

xmlref_resolution xmlref_expansion_resolve(void *job, xmlref_request *entity)
{
    return xmlref_resolve_confined(&((xmlref_expansion *)job)->allowed, entity);
}

bool xmlref_expansion_run(xmlref_expansion *job)
{
    xmlref_schedule(job);
    return !job->stopped;
}

void xmlref_expansion_download(xmlref_expansion *job, xmlref_receiver *receive)
{
    request *asked = job->lone->asked;
    connections *kept = NULL;
    retrieval source = {.asked = asked,
                        .cache_folder = job->settings.cache_folder,
                        .kept = &kept,
                        .cookies = &job->lone->cookies,
                        .interrupted = job->settings.interrupted,
                        .receive = receive,
                        .user = job->settings.user};
    if (!asked->outcome.failed)
        xmlref_retrieve(&source);
    xmlref_retrieval_settle(&source);
    asked->outcome.end_time = xmlref_milliseconds() - job->start;
    xmlref_request_report(asked, text_of(&source.answer.url), &job->settings);
    xmlref_retrieval_free(&source);
    xmlref_connections_free(kept);
}
