/* xmlref fetch and xmlref expand. Their flags come from the table of <parse> attributes. */
#include <errno.h>
#include <inttypes.h>

#include "fetch/traits.h"
#include "interrupt.h"
#include "remote.h"

enum { DEFAULT_FOLLOW_DEPTH = 3, MORE_OPTIONS = 8 };

typedef struct fetching {
    settings common;
    xmlref_fetch_settings request;
    bool switches[OPTION(OPTION_COUNT)], follow;
    xmlref_buffer header_list, parameters, folders; /* of `const char *` */
    xmlref_buffer headers;
    const char *report_path;

    const fetch_module *module;
    xmlref_expansion *expansion;
    FILE *report;
    size_t reported;
    xmlref_buffer messages, name;
    int status;
} fetching;

/* Returns the end of what it has filled in. Four of the options are common to every command. */
static cli_option *list_request_options(fetching *job, cli_option *flag)
{
    for (xmlref_fetch_option option = 0; option < OPTION(OPTION_COUNT); option++) {
        const struct fetch_option *known = &fetch_options[option];
        if (known->traits & ELEMENT || option == OPTION(ENCODING) ||
            option == OPTION(CONTENT_TYPE) || option == OPTION(TIMEOUT) ||
            option == OPTION(MAX_SIZE))
            continue;
        *flag = (cli_option){.name = known->name, .argument = known->argument, .help = known->help};
        if (!known->argument)
            flag->flag = &job->switches[option];
        else if (option == OPTION(HEADERS))
            flag->list = &job->header_list;
        else
            flag->text = &job->request.values[option];
        flag++;
    }
    return flag;
}

static const char *const *close_list(xmlref_buffer *list)
{
    const char *end = NULL;
    if (!xmlref_buffer_append(list, &end, sizeof end))
        cli_die("out of memory");
    return (const void *)list->data;
}

/* Returns the operand. */
static const char *read_options(fetching *job, int argc, char **argv)
{
    xmlref_fetch_settings *request = &job->request;
    cli_option own[OPTION(OPTION_COUNT) + MORE_OPTIONS];
    const cli_option more[MORE_OPTIONS] = {
        {"parse-param", "NAME=VALUE", "a parameter; may be repeated", .list = &job->parameters},
        {"cache-folder", "FOLDER", "where responses are saved (~/.cache/xmlref)",
         .text = &request->cache_folder},
        {"follow", NULL, "run a fetched document's <parse> elements, within its origin",
         .flag = &job->follow},
        {"follow-depth", "N", "with --follow, the generations to run (3)",
         .number = &request->follow_depth},
        {"allow-folder", "FOLDER", "let the document read files below this too; may be repeated",
         .list = &job->folders},
        {"parallel", "N", "limit on requests at once (16)", .number = &request->parallel},
        {"report", "FILE", "write how each request ended, as JSON", .text = &job->report_path},
    };
    memcpy(list_request_options(job, own), more, sizeof more);
    if (parse_settings(argc, argv, own, &job->common) != argc - 1)
        cli_misuse("%s takes one %s", argv[0], strcmp(argv[0], "fetch") == 0 ? "URL" : "file");
    if (request->follow_depth && !job->follow)
        cli_misuse("--follow-depth goes with --follow");
    if (job->follow && !request->follow_depth)
        request->follow_depth = DEFAULT_FOLLOW_DEPTH;
    for (xmlref_fetch_option option = 0; option < OPTION(OPTION_COUNT); option++)
        if (job->switches[option])
            request->values[option] = "true";
    for (const char *const *header = close_list(&job->header_list); *header; header++)
        add_header(&job->headers, *header);
    request->parameters = close_list(&job->parameters);
    request->folders = close_list(&job->folders);
    set_request_options(request, &job->common, &job->headers);
    return argv[argc - 1];
}

static bool write_output(void *user, xmlref_string bytes)
{
    (void)user;
    return fwrite(bytes.data, 1, bytes.length, stdout) == bytes.length;
}

static void add_text(xmlref_buffer *out, const char *name, const char *text)
{
    xmlref_buffer_format(out, "\"%s\":", name);
    xmlref_escape_json(out, xmlref_string_of(text));
    xmlref_buffer_append_text(out, ",");
}

static void add_number(xmlref_buffer *out, const char *name, uint64_t number, bool present)
{
    if (present)
        xmlref_buffer_format(out, "\"%s\":%" PRIu64 ",", name, number);
    else
        add_text(out, name, NULL);
}

static void write_report(fetching *job, const xmlref_outcome *outcome)
{
    xmlref_buffer out = {0};
    xmlref_buffer_append_text(&out, job->reported++ ? ",\n{" : "\n{");
    add_text(&out, "url", outcome->source);
    add_text(&out, "final-url", outcome->final_url);
    add_number(&out, "line", outcome->position.line, outcome->position.line);
    add_text(&out, "status", outcome->status);
    add_number(&out, "http-status", (uint64_t)outcome->http_status, outcome->http_status);
    add_text(&out, "message", outcome->message);
    add_number(&out, "body-length", outcome->body_length, true);
    add_number(&out, "depth", outcome->depth, true);
    add_number(&out, "repairs", outcome->repairs, true);
    add_number(&out, "start-time", outcome->start_time, true);
    add_number(&out, "end-time", outcome->end_time, true);
    add_number(&out, "parsing-time", outcome->parsing_time, true);
    xmlref_buffer_format(&out, "\"ok\":%s}", outcome->failed ? "false" : "true");
    if (out.failed)
        cli_die("out of memory");
    drain(&out, job->report);
    xmlref_buffer_free(&out);
}

static void note_outcome(void *user, const xmlref_outcome *outcome)
{
    fetching *job = user;
    xmlref_outcome placed = *outcome;
    /* The parser, which owned the name, is gone. */
    placed.position.source = job->request.document ? job->request.document : "-";
    job->status = outcome->failed ? EXIT_REJECTED : job->status;
    if (!interrupting_signal)
        describe_outcome(&job->messages, &placed);
    drain(&job->messages, stderr);
    if (job->report)
        write_report(job, outcome);
}

static int plan_event(void *user, xmlref_parser *parser, const xmlref_event *event)
{
    fetching *job = user;
    if (event->type == XMLREF_ERROR) {
        xmlref_problem problem = *xmlref_error(parser);
        problem.excerpt = (xmlref_string){0}; /* the line may hold a password */
        describe_problem(&job->messages, &problem, "error");
        return exit_status_of(problem.rule);
    }
    if (job->module->add(job->expansion, parser, event))
        return 0;
    cli_warn("out of memory");
    return EXIT_LIMIT;
}

/* All of the document is read first, so that a fault in it prevents every request. */
static int read_plan(fetching *job, const char *path)
{
    job->common.parser.resolve = job->common.external ? job->module->resolve : NULL;
    job->common.parser.resolve_user = job->expansion;
    job->common.holds_document = true;
    int status = read_document(path, &job->common, &(consumer){.event = plan_event, .user = job},
                               &job->messages);
    drain(&job->messages, stderr);
    return status;
}

static int run_requests(fetching *job)
{
    if (job->report_path && !(job->report = fopen(job->report_path, "w"))) {
        cli_warn("%s: %s", job->report_path, strerror(errno));
        return EXIT_USAGE;
    }
    if (job->report)
        fputs("{\"requests\":[", job->report);
    if (!job->module->run(job->expansion)) {
        if (!ferror(stdout))
            cli_warn("out of memory");
        job->status = ferror(stdout) ? EXIT_USAGE : EXIT_LIMIT;
    }
    if (!job->report)
        return job->status;
    bool written = fputs("\n]}\n", job->report) >= 0 && !ferror(job->report);
    if (fclose(job->report) == 0 && written)
        return job->status;
    cli_warn("cannot write %s: %s", job->report_path, strerror(errno));
    return EXIT_USAGE;
}

/* Expands the file, or if that is NULL, fetches the URL. */
static int run(fetching *job, const char *path, const char *url)
{
    xmlref_fetch_settings *request = &job->request;
    int status = EXIT_USAGE;
    if (path) {
        request->document = strcmp(path, "-") == 0 ? NULL : path;
    } else {
        request->values[OPTION(URL)] = url;
        if (job->common.parser.encoding)
            request->values[OPTION(ENCODING)] = job->common.parser.encoding;
        if (job->common.parser.content_type)
            request->values[OPTION(CONTENT_TYPE)] = job->common.parser.content_type;
    }
    request->write = write_output;
    request->report = note_outcome;
    request->user = job;
    job->module = load_fetch_module();
    job->expansion = job->module->create(request, &job->messages);
    if (!job->expansion) {
        cli_warn("%.*s", (int)job->messages.length, job->messages.data);
    } else if (!path || !(status = read_plan(job, path))) {
        defer_interrupts();
        status = run_requests(job);
        allow_interrupts();
    }
    job->module->destroy(job->expansion);
    xmlref_buffer *buffers[] = {&job->header_list, &job->parameters, &job->folders,
                                &job->headers,     &job->messages,   &job->name};
    for (size_t i = 0; i < sizeof buffers / sizeof(void *); i++)
        xmlref_buffer_free(buffers[i]);
    return status;
}

int command_fetch(int argc, char **argv)
{
    fetching job = {0};
    return run(&job, NULL, read_options(&job, argc, argv));
}

/* A document at a URL is a fetched one, whose elements are data without --follow. */
int command_expand(int argc, char **argv)
{
    fetching job = {0};
    const char *operand = read_options(&job, argc, argv);
    return run(&job, local_file(operand, &job.name), operand);
}
