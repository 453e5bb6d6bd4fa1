/* events, canon and recover: a document in, one of the writers' formats out. */
#include "cli.h"

enum { WRITE_SIZE = 65536 };

typedef struct rewriting {
    const settings *common;
    xmlref_format format;
    xmlref_writer *writer;
    xmlref_buffer out, messages;
    bool dtd_unread;
} rewriting;

static int flush_output(void *user)
{
    rewriting *job = user;
    return drain(&job->messages, stderr) && drain(&job->out, stdout) && fflush(stdout) == 0
               ? 0
               : EXIT_USAGE;
}

static int write_event(void *user, xmlref_parser *parser, const xmlref_event *event)
{
    rewriting *job = user;
    bool canonical = job->format == XMLREF_CANONICAL || job->format == XMLREF_CANONICAL_NOTATIONS;
    xmlref_string unread = canonical ? xmlref_unread_entity(event) : (xmlref_string){0};
    job->dtd_unread |= event->type == XMLREF_END_DOCTYPE && event->flags & XMLREF_INCOMPLETE;
    if (unread.data && refuse_unread_entity(&job->messages, xmlref_locate(parser), unread,
                                            job->common, job->common->external && !job->dtd_unread))
        return EXIT_USAGE;
    if (!job->writer || !xmlref_write(job->writer, event)) {
        cli_warn("out of memory");
        return EXIT_LIMIT;
    }
    return job->out.length < WRITE_SIZE ? 0 : flush_output(job);
}

static void list_repair(void *user, const xmlref_problem *problem)
{
    rewriting *job = user;
    describe_problem(&job->messages, problem, "repaired");
    if (job->messages.length >= WRITE_SIZE)
        drain(&job->messages, stderr);
}

static int rewrite(const char *path, settings *common, xmlref_format format)
{
    rewriting job = {.common = common, .format = format};
    job.writer = xmlref_writer_new(format, &job.out);
    common->parser.report = list_repair;
    common->parser.report_user = &job;
    int status = read_document(path, common, &(consumer){write_event, flush_output, .user = &job},
                               &job.messages);
    drain(&job.out, stdout);
    fflush(stdout);
    /* Without its list of repairs, the output would pass for the document as it was written. */
    if (!drain(&job.messages, stderr) && !status)
        status = EXIT_USAGE;
    xmlref_writer_free(job.writer);
    xmlref_buffer_free(&job.out);
    xmlref_buffer_free(&job.messages);
    return status;
}

int command_events(int argc, char **argv)
{
    settings common = {0};
    const cli_option own[] = {
        {"liberal", NULL, "repair faults, as recover does", .flag = &common.parser.liberal}, {0}};
    return rewrite(parse_settings_and_file(argc, argv, own, &common), &common, XMLREF_TRACE);
}

int command_canon(int argc, char **argv)
{
    settings common = {0};
    bool notations = false;
    const cli_option own[] = {
        {"notations", NULL, "add notations, as the W3C suite's outputs do", .flag = &notations},
        {0}};
    const char *path = parse_settings_and_file(argc, argv, own, &common);
    return rewrite(path, &common, notations ? XMLREF_CANONICAL_NOTATIONS : XMLREF_CANONICAL);
}

int command_recover(int argc, char **argv)
{
    settings common = {.parser.liberal = true};
    return rewrite(parse_settings_and_file(argc, argv, NULL, &common), &common, XMLREF_XML);
}
