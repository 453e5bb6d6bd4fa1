/* From a file or a URL to a parser, and from its events to a command. */
#include <errno.h>
#include <fcntl.h>
#include <strings.h>
#include <unistd.h>

#include "remote.h"
#include "xmlref/resolve.h"

enum { READ_SIZE = 65536 };

static int report_failure(xmlref_buffer *messages, const char *path, int error)
{
    xmlref_buffer_append_text(messages, "xmlref: ");
    xmlref_escape_terminal(messages, xmlref_string_of(path));
    xmlref_buffer_format(messages, ": %s\n", strerror(error));
    return error == ENOMEM ? EXIT_LIMIT : EXIT_USAGE;
}

static int read_file(const char *path, const settings *common, byte_consumer *take, void *user,
                     xmlref_buffer *messages)
{
    char bytes[READ_SIZE];
    bool standard_input = strcmp(path, "-") == 0;
    int file = standard_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return report_failure(messages, path, errno);
    xmlref_options options = common->parser;
    options.name = path;
    int status = GO_ON;
    while (status == GO_ON) {
        ssize_t count = read(file, bytes, sizeof bytes);
        status = count < 0 ? report_failure(messages, path, errno)
                           : take(user, &options, (xmlref_string){bytes, (size_t)count}, !count);
    }
    if (!standard_input)
        close(file);
    return status;
}

const char *local_file(const char *operand, xmlref_buffer *room)
{
    if (!is_url(operand))
        return operand;
    return strncasecmp(operand, "file:", 5) == 0 && xmlref_resolve_path("", operand, room)
               ? room->data
               : NULL;
}

int read_bytes(const char *operand, const settings *common, byte_consumer *take, void *user,
               xmlref_buffer *messages)
{
    xmlref_buffer room = {0};
    const char *path = local_file(operand, &room);
    int status = path ? read_file(path, common, take, user, messages)
                      : read_url(operand, common, take, user, messages);
    xmlref_buffer_free(&room);
    return status;
}

typedef struct reading {
    xmlref_parser *parser;
    size_t chunk;
    const consumer *use;
    xmlref_buffer *messages;
} reading;

/* Returns an exit status, or GO_ON when the parser needs input. */
static int deliver_events(xmlref_parser *parser, const consumer *use, xmlref_buffer *messages)
{
    const xmlref_event *event;
    do {
        event = xmlref_next(parser);
        int status = use->event && event->type != XMLREF_NEED_INPUT
                         ? use->event(use->user, parser, event)
                         : 0;
        if (status)
            return status;
    } while (event->type > XMLREF_ERROR);
    if (event->type != XMLREF_ERROR)
        return event->type == XMLREF_NEED_INPUT ? GO_ON : 0;
    describe_problem(messages, xmlref_error(parser), "error");
    return exit_status_of(xmlref_error(parser)->rule);
}

static int parse_bytes(void *user, const xmlref_options *options, xmlref_string bytes, bool last)
{
    reading *job = user;
    if (!job->parser && !(job->parser = xmlref_parser_new(options)))
        return report_failure(job->messages, options->name, ENOMEM);
    int status;
    size_t done = 0;
    do {
        size_t rest = bytes.length - done;
        size_t piece = job->chunk && job->chunk < rest ? job->chunk : rest;
        xmlref_feed(job->parser, bytes.data + done, piece, last);
        done += piece;
        status = deliver_events(job->parser, job->use, job->messages);
    } while (status == GO_ON && done < bytes.length);
    int stop = status == GO_ON && job->use->idle ? job->use->idle(job->use->user) : 0;
    return stop ? stop : status;
}

int read_document(const char *path, const settings *common, const consumer *use,
                  xmlref_buffer *messages)
{
    reading job = {NULL, common->chunk, use, messages};
    int status = read_bytes(path, common, parse_bytes, &job, messages);
    xmlref_parser_free(job.parser);
    return status;
}
