/* xmlref feed */
#include "xmlref/feed.h"

#include "cli.h"
#include "problems.h"
#include "support/unicode.h"

/* The feed is held in memory, and should take at most ten times its size. So two limits are lower
 * than in other commands, and the one on attributes bounds the DOCTYPE's declarations too. Repairs,
 * which can be one for each byte, are held only up to a count. Standard error has all. */
enum {
    WRITE_SIZE = 65536,
    USUAL_EXPANSION = 3,
    USUAL_ATTRIBUTES = 10000,
    MOST_REPAIRS_IN_JSON = 1000,
    LONGEST_MESSAGE = 1000
};

typedef struct reading {
    xmlref_feed_reader *reader;
    xmlref_parser *parser;
    bool json, images, lost_messages;
    size_t repair_count, declarations_left;
    const char *encoding;
    xmlref_buffer root, repairs, messages;
} reading;

static void note_repair(void *user, const xmlref_problem *problem)
{
    reading *job = user;
    xmlref_feed_note_repair(job->reader, problem);
    char start[LONGEST_MESSAGE + sizeof "..."];
    xmlref_problem shortened = *problem;
    if (strlen(problem->message) > LONGEST_MESSAGE) {
        int length = LONGEST_MESSAGE;
        while (is_continuation(problem->message[length]))
            length--;
        snprintf(start, sizeof start, "%.*s...", length, problem->message);
        shortened.message = start;
        problem = &shortened;
    }
    if (job->repair_count++ < MOST_REPAIRS_IN_JSON && job->json)
        list_problem_as_json(&job->repairs, problem);
    describe_problem(&job->messages, problem, "repaired");
    if (job->messages.length >= WRITE_SIZE)
        job->lost_messages |= !drain(&job->messages, stderr);
}

static void note_mended_section(void *user)
{
    reading *job = user;
    note_repair(job, &(xmlref_problem){.rule = XMLREF_RULE_CD_END,
                                       .message = "an earlier CDATA section lacks its ']]>', and "
                                                  "would run on to this one's",
                                       .position = xmlref_locate(job->parser)});
}

static void note_address(void *reader, const char *url)
{
    xmlref_feed_set_base(reader, url);
}

static int read_event(void *user, xmlref_parser *parser, const xmlref_event *event)
{
    reading *job = user;
    job->parser = parser;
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
    if ((event->type == XMLREF_ENTITY_DECL || event->type == XMLREF_ATTRIBUTE_DECL) &&
        !job->declarations_left--) {
        cli_warn("the feed declares too many entities and attributes; --max-attributes raises the "
                 "limit");
        return EXIT_LIMIT;
    }
    if (xmlref_feed_read(job->reader, event))
        return 0;
    cli_warn("out of memory");
    return EXIT_LIMIT;
}

static void print(void *user, xmlref_buffer *out)
{
    (void)user;
    drain(out, stdout);
}

static void write_feed(const reading *job)
{
    xmlref_buffer out = {0};
    xmlref_buffer_append_text(&out, job->json ? "{" : "");
    xmlref_feed_write(job->reader,
                      job->json     ? XMLREF_FEED_AS_JSON
                      : job->images ? XMLREF_FEED_AS_PAGE_WITH_IMAGES
                                    : XMLREF_FEED_AS_PAGE,
                      &out, print, NULL);
    if (job->json) {
        xmlref_buffer_format(&out, ",\"encoding\":\"%s\",\"repair_count\":%zu,\"repairs\":[",
                             job->encoding, job->repair_count);
        xmlref_buffer_append_string(&out, xmlref_buffer_string(&job->repairs));
        xmlref_buffer_append_text(&out, "]}\n");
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
        {"images", NULL, "let the page load the feed's images", .flag = &job.images},
        {"strict", NULL, "reject a feed that is not well-formed", .flag = &strict},
        {"base", "URL", "the feed's own address, for its relative links", .text = &base},
        {0},
    };
    const char *path = parse_settings_and_file(argc, argv, own, &common);
    xmlref_buffer room = {0};
    const char *name = shown_name(path, &room);
    if (common.parser.no_namespaces)
        cli_misuse("feed tells the formats by their namespaces, so it cannot do without them");
    if (!common.parser.limits.expansion)
        common.parser.limits.expansion = USUAL_EXPANSION;
    if (!common.parser.limits.attributes)
        common.parser.limits.attributes = USUAL_ATTRIBUTES;
    job.declarations_left = common.parser.limits.attributes;
    common.parser.liberal = !strict;
    common.parser.no_look_ahead = true; /* What is known of feeds does better. */
    common.holds_document = true;
    if (!(job.reader = xmlref_feed_reader_new(base, NULL)))
        cli_die("out of memory");
    common.fetched_from = base ? NULL : note_address;
    common.fetched_user = job.reader;
    if (!strict)
        xmlref_feed_mend_sections(job.reader, note_mended_section, &job);
    int status =
        read_document(path, &common, &(consumer){.event = read_event, .user = &job}, &job.messages);
    bool is_feed = xmlref_feed_format(job.reader);
    if (status || is_feed)
        job.lost_messages |= !drain(&job.messages, stderr);
    if (!status && is_feed) {
        write_feed(&job);
        status = job.lost_messages ? EXIT_USAGE : 0;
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
