/* From a file to a parser, and from its events to a command. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "cli.h"

enum { READ_SIZE = 65536, GO_ON = -1 };

static int report_failure(xmlref_buffer *messages, const char *path, int error)
{
    xmlref_buffer_append_text(messages, "xmlref: ");
    xmlref_escape_terminal(messages, xmlref_string_of(path));
    xmlref_buffer_format(messages, ": %s\n", strerror(error));
    return error == ENOMEM ? EXIT_LIMIT : EXIT_USAGE;
}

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

static int feed_file(int file, const char *path, xmlref_parser *parser, size_t chunk,
                     const consumer *use, xmlref_buffer *messages)
{
    char bytes[READ_SIZE];
    int status = GO_ON;
    while (status == GO_ON) {
        ssize_t count = read(file, bytes, sizeof bytes);
        if (count < 0)
            return report_failure(messages, path, errno);
        size_t done = 0;
        do {
            size_t rest = (size_t)count - done, piece = chunk && chunk < rest ? chunk : rest;
            xmlref_feed(parser, bytes + done, piece, count == 0);
            done += piece;
            status = deliver_events(parser, use, messages);
        } while (status == GO_ON && done < (size_t)count);
        int stop = status == GO_ON && use->idle ? use->idle(use->user) : 0;
        status = stop ? stop : status;
    }
    return status;
}

int read_document(const char *path, const settings *common, const consumer *use,
                  xmlref_buffer *messages)
{
    bool standard_input = strcmp(path, "-") == 0;
    int file = standard_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return report_failure(messages, path, errno);
    xmlref_options options = common->parser;
    options.name = path;
    xmlref_parser *parser = xmlref_parser_new(&options);
    int status = parser ? feed_file(file, path, parser, common->chunk, use, messages)
                        : report_failure(messages, path, ENOMEM);
    xmlref_parser_free(parser);
    if (!standard_input)
        close(file);
    return status;
}
