/* xmlref html */
#include "xmlref/html.h"

#include <errno.h>
#include <stdlib.h>

#include "cli.h"

enum { BLOCK_SIZE = 65536, LARGEST_GRAMMAR = 1 << 20 };

typedef struct formatting {
    xmlref_html_grammar *grammar;
    size_t chunk;
    xmlref_html *parser;
    xmlref_html_writer *writer;
    xmlref_buffer out;
} formatting;

static FILE *open_input(const char *path)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        cli_die("%s: %s", path, strerror(errno));
    return file;
}

static void read_grammar_file(const char *path, xmlref_buffer *text)
{
    FILE *file = open_input(path);
    if (!xmlref_buffer_reserve(text, LARGEST_GRAMMAR + 1))
        cli_die("out of memory");
    text->length = fread(text->data, 1, LARGEST_GRAMMAR + 1, file);
    if (ferror(file))
        cli_die("%s: %s", path, strerror(errno));
    if (text->length > LARGEST_GRAMMAR)
        cli_die("%s: a grammar may not be longer than 1 MiB", path);
    if (file != stdin)
        fclose(file);
}

static void describe_mistake(const char *path, const xmlref_html_mistake *mistake)
{
    xmlref_buffer message = {0};
    xmlref_escape_terminal(&message, xmlref_string_of(path ? path : "(default grammar)"));
    xmlref_buffer_format(&message, ":%zu: error: %s\n", mistake->line, mistake->message);
    drain(&message, stderr);
    xmlref_buffer_free(&message);
}

/* One after another they are a grammar with the same meaning, if no byte order mark is left in. */
static void dump(xmlref_string text)
{
    size_t mark = text.length >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    fwrite(text.data + mark, 1, text.length - mark, stdout);
    if (text.length > mark && text.data[text.length - 1] != '\n')
        putchar('\n');
}

/* A path of NULL stands for the default grammar. Returns NULL after describing a mistake. */
static xmlref_html_grammar *load_grammar(const char *const *paths, size_t count, bool dumping)
{
    xmlref_buffer *files = calloc(count, sizeof *files);
    xmlref_string *texts = calloc(count, sizeof *texts);
    if (!files || !texts)
        cli_die("out of memory");
    for (size_t i = 0; i < count; i++) {
        if (paths[i])
            read_grammar_file(paths[i], &files[i]);
        texts[i] = paths[i] ? xmlref_buffer_string(&files[i]) : xmlref_html_default_grammar();
    }
    xmlref_html_mistake mistake;
    xmlref_html_grammar *grammar = xmlref_html_grammar_new(texts, count, NULL, &mistake);
    if (!grammar)
        describe_mistake(paths[mistake.text], &mistake);
    for (size_t i = 0; i < count; i++) {
        if (grammar && dumping)
            dump(texts[i]);
        xmlref_buffer_free(&files[i]);
    }
    free(files);
    free(texts);
    return grammar;
}

static void show_problem(const xmlref_problem *problem, const char *severity)
{
    xmlref_buffer message = {0};
    describe_problem(&message, problem, severity);
    drain(&message, stderr);
    xmlref_buffer_free(&message);
}

static void warn(void *user, const xmlref_problem *problem)
{
    (void)user;
    show_problem(problem, "warning");
}

/* Returns an exit status, or GO_ON when the parser needs input. */
static int write_events(formatting *job)
{
    const xmlref_event *event;
    do {
        event = xmlref_html_next(job->parser);
        if (!xmlref_html_write(job->writer, event)) {
            cli_warn("out of memory");
            return EXIT_LIMIT;
        }
        if (job->out.length >= BLOCK_SIZE && !drain(&job->out, stdout))
            return EXIT_USAGE;
    } while (event->type > XMLREF_ERROR);
    if (event->type != XMLREF_ERROR)
        return event->type == XMLREF_NEED_INPUT ? GO_ON : 0;
    show_problem(xmlref_html_error(job->parser), "error");
    return exit_status_of(xmlref_html_error(job->parser)->rule);
}

static int format_bytes(void *user, const xmlref_options *options, xmlref_string bytes, bool last)
{
    formatting *job = user;
    if (!job->parser && !(job->parser = xmlref_html_new(options, job->grammar)))
        cli_die("out of memory");
    int status;
    size_t done = 0;
    do {
        size_t rest = bytes.length - done;
        size_t piece = job->chunk && job->chunk < rest ? job->chunk : rest;
        xmlref_html_feed(job->parser, bytes.data + done, piece, last);
        done += piece;
        status = write_events(job);
    } while (status == GO_ON && done < bytes.length);
    return drain(&job->out, stdout) && fflush(stdout) == 0 ? status : EXIT_USAGE;
}

static int format(const char *path, settings *common, xmlref_html_grammar *grammar,
                  xmlref_html_format how)
{
    xmlref_buffer messages = {0};
    common->parser.report = warn;
    /* HTML has no namespaces, so indented output keeps a name such as o:p as it is. */
    common->parser.no_namespaces |= how != XMLREF_HTML_AS_XML;
    formatting job = {.grammar = grammar, .chunk = common->chunk};
    job.writer = xmlref_html_writer_new(how, &job.out);
    if (!job.writer)
        cli_die("out of memory");
    int status = read_bytes(path, common, format_bytes, &job, &messages);
    drain(&messages, stderr);
    xmlref_buffer_free(&messages);
    xmlref_html_writer_free(job.writer);
    xmlref_html_free(job.parser);
    xmlref_buffer_free(&job.out);
    return status;
}

int command_html(int argc, char **argv)
{
    settings common = {0};
    const char *base = NULL;
    xmlref_buffer paths = {0};
    bool dumping = false, unmarked = false, xml = false;
    const cli_option own[] = {
        {"config", "FILE", "add to the grammar or override it; may be repeated", .list = &paths},
        {"compile", "FILE", "use this grammar in place of the default", .text = &base},
        {"dump-config", NULL, "print the grammar, and read no document", .flag = &dumping},
        {"no-added-tag", NULL, "leave out the comments at supplied and ignored tags",
         .flag = &unmarked},
        {"xml", NULL, "print well-formed XML, with nothing added but tags", .flag = &xml},
        {0}};
    if (!xmlref_buffer_append(&paths, &base, sizeof base))
        cli_die("out of memory");
    int first = parse_settings(argc, argv, own, &common);
    if (argc - first > !dumping)
        cli_misuse(dumping ? "--dump-config takes no file" : "html takes one file at most");
    memcpy(paths.data, &base, sizeof base);
    xmlref_html_grammar *grammar =
        load_grammar((const char **)(void *)paths.data, paths.length / sizeof base, dumping);
    int status = grammar ? 0 : EXIT_USAGE;
    if (grammar && !dumping)
        status = format(first < argc ? argv[first] : "-", &common, grammar,
                        xml        ? XMLREF_HTML_AS_XML
                        : unmarked ? XMLREF_HTML_INDENTED
                                   : XMLREF_HTML_ANNOTATED);
    xmlref_html_grammar_free(grammar);
    xmlref_buffer_free(&paths);
    return status;
}
