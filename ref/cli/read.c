/* From a document's bytes to a parser, and from its events to a command. */
#include "loader.h"

typedef struct reading {
    xmlref_parser *parser;
    size_t chunk;
    const consumer *use;
    xmlref_buffer *messages;
    loader entities;
    bool in_prolog;
} reading;

static int deliver_prolog_event(reading *job, const xmlref_event *event)
{
    loader *entities = &job->entities;
    xmlref_event changed = *event;
    job->in_prolog = event->type != XMLREF_START_ELEMENT && event->type != XMLREF_END_DOCTYPE;
    note_prolog_event(entities, event);
    /* XHTML's entities stand in for a DTD that remains unread. */
    if (entities->subset_built_in && event->type == XMLREF_ENTITY_DECL)
        return 0;
    if (entities->subset_built_in && event->type == XMLREF_END_DOCTYPE)
        changed.flags |= XMLREF_INCOMPLETE;
    if (entities->status || !job->use->event)
        return entities->status;
    return job->use->event(job->use->user, job->parser, &changed);
}

/* Returns an exit status, or GO_ON when the parser needs input. */
static int deliver_events(reading *job)
{
    const consumer *use = job->use;
    const xmlref_event *event;
    do {
        event = xmlref_next(job->parser);
        if (event->type == XMLREF_NEED_INPUT)
            return GO_ON;
        int status = job->in_prolog ? deliver_prolog_event(job, event)
                     : use->event   ? use->event(use->user, job->parser, event)
                                    : 0;
        if (status)
            return status;
    } while (event->type > XMLREF_ERROR);
    if (event->type != XMLREF_ERROR)
        return 0;
    describe_problem(job->messages, xmlref_error(job->parser), "error");
    return exit_status_of(xmlref_error(job->parser)->rule);
}

static bool start_parser(reading *job, xmlref_options options)
{
    options.resolve = load_entity;
    options.resolve_user = &job->entities;
    if (!(job->parser = xmlref_parser_new(&options)))
        describe_failure(job->messages, options.name, "out of memory");
    return job->parser;
}

static int parse_bytes(void *user, const xmlref_options *options, xmlref_string bytes, bool last)
{
    reading *job = user;
    if (!job->parser && !start_parser(job, *options))
        return EXIT_LIMIT;
    int status;
    size_t done = 0;
    do {
        size_t rest = bytes.length - done;
        size_t piece = job->chunk && job->chunk < rest ? job->chunk : rest;
        xmlref_feed(job->parser, bytes.data + done, piece, last);
        done += piece;
        status = deliver_events(job);
    } while (status == GO_ON && done < bytes.length);
    int stop = status == GO_ON && job->use->idle ? job->use->idle(job->use->user) : 0;
    return stop ? stop : status;
}

int read_document(const char *path, const settings *common, const consumer *use,
                  xmlref_buffer *messages)
{
    xmlref_buffer room = {0};
    reading job = {.chunk = common->chunk,
                   .use = use,
                   .messages = messages,
                   .entities = {common, use->validator, .fetched = !local_file(path, &room)},
                   .in_prolog = true};
    xmlref_buffer_free(&room);
    int status = read_bytes(path, common, parse_bytes, &job, messages);
    xmlref_parser_free(job.parser);
    release_loader(&job.entities);
    return status;
}
