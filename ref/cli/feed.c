/* xmlref feed */
#include "xmlref/feed.h"

#include "cli.h"
#include "problems.h"

enum { WRITE_SIZE = 65536 };

typedef struct reading {
    xmlref_feed_reader *reader;
    bool json;
    const char *encoding;
    xmlref_buffer root, repairs, messages;
} reading;

static void note_repair(void *user, const xmlref_problem *problem)
{
    reading *job = user;
    xmlref_feed_repaired(job->reader);
    if (job->json)
        list_problem_as_json(&job->repairs, problem);
    describe_problem(&job->messages, problem, "repaired");
    if (job->messages.length >= WRITE_SIZE)
        drain(&job->messages, stderr);
}

static int read_event(void *user, xmlref_parser *parser, const xmlref_event *event)
{
    reading *job = user;
    bool root = event->type == XMLREF_START_ELEMENT && !job->root.length;
    if (root && job->messages.length && xmlref_string_is(event->name, "document")) {
        xmlref_buffer_format(&job->root, "it, and it does not begin as XML does");
    } else if (root) {
        xmlref_buffer_format(&job->root, "<%.*s>", (int)event->name.length, event->name.data);
        if (event->uri.data)
            xmlref_buffer_format(&job->root, " in the namespace %.*s", (int)event->uri.length,
                                 event->uri.data);
    } else if (event->type == XMLREF_END_DOCUMENT) {
        job->encoding = xmlref_encoding(parser, NULL);
    }
    if (xmlref_feed_read(job->reader, event))
        return 0;
    cli_warn("out of memory");
    return EXIT_LIMIT;
}

static void write_feed(const reading *job, const xmlref_channel *channel)
{
    xmlref_buffer out = {0};
    if (job->json) {
        xmlref_buffer_append_text(&out, "{");
        xmlref_feed_write_json(&out, channel);
        xmlref_buffer_format(&out, ",\"encoding\":\"%s\",\"repairs\":[", job->encoding);
        xmlref_buffer_append_string(&out, xmlref_buffer_string(&job->repairs));
        xmlref_buffer_append_text(&out, "]}\n");
    } else {
        xmlref_feed_write_html(&out, channel);
    }
    if (out.failed || job->repairs.failed)
        cli_die("out of memory");
    drain(&out, stdout);
    xmlref_buffer_free(&out);
}

int command_feed(int argc, char **argv)
{
    reading job = {0};
    settings common = {.parser = {.report = note_repair, .report_user = &job}};
    bool strict = false;
    const char *base = NULL;
    const cli_option own[] = {
        {"json", NULL, "print the feed as data, and not as a page", .flag = &job.json},
        {"strict", NULL, "reject a feed that is not well-formed", .flag = &strict},
        {"base", "URL", "the feed's own address, for its relative links", .text = &base},
        {0},
    };
    const char *path = parse_settings_and_file(argc, argv, own, &common);
    xmlref_buffer room = {0};
    const char *name = shown_name(path, &room);
    if (common.parser.no_namespaces)
        cli_misuse("feed tells the formats by their namespaces, so it cannot do without them");
    if (!base && (strncasecmp(path, "http://", 7) == 0 || strncasecmp(path, "https://", 8) == 0))
        base = name;
    common.parser.liberal = !strict;
    if (!(job.reader = xmlref_feed_reader_new(base, NULL)))
        cli_die("out of memory");
    int status =
        read_document(path, &common, &(consumer){.event = read_event, .user = &job}, &job.messages);
    const xmlref_channel *channel = xmlref_feed_channel(job.reader);
    if (status || channel)
        drain(&job.messages, stderr);
    if (!status && channel) {
        write_feed(&job, channel);
    } else if (!status) {
        cli_warn("%s: not a feed: no RSS, Atom or CDF in %s", name,
                 xmlref_buffer_string(&job.root).data);
        status = EXIT_REJECTED;
    }
    xmlref_feed_reader_free(job.reader);
    xmlref_buffer_free(&room);
    xmlref_buffer_free(&job.root);
    xmlref_buffer_free(&job.repairs);
    xmlref_buffer_free(&job.messages);
    return status;
}
