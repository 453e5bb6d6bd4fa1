/* xmlref check */
#include <stdlib.h>
#include <unistd.h>

#include "batch.h"
#include "cli.h"
#include "files.h"
#include "problems.h"
#include "validate.h"

/* One for each exit status. */
enum { VERDICTS = EXIT_LIMIT + 1 };
static const char *const verdicts[VERDICTS] = {"accepted", "rejected", "unreadable", "undecided"};

typedef struct result {
    int status;
    xmlref_buffer messages;
    xmlref_buffer problems; /* for --json: objects, with commas between them */
} result;

typedef struct checking {
    settings common;
    validation validate;
    file_list list;
    bool json, list_good, list_bad, null, terminal;
    result *results;
    size_t totals[VERDICTS];
    int worst;
} checking;

static void keep_problem(void *user, const xmlref_problem *problem)
{
    list_problem_as_json(&((result *)user)->problems, problem);
}

static int keep_error(void *user, xmlref_parser *parser, const xmlref_event *event)
{
    if (event->type == XMLREF_ERROR)
        keep_problem(user, xmlref_error(parser));
    return 0;
}

static void check_file(void *user, size_t number)
{
    const checking *job = user;
    const listed_file *file = &job->list.files[number];
    result *outcome = &job->results[number];
    consumer use = {.event = job->json ? keep_error : NULL, .user = outcome};
    outcome->status = file->error ? describe_unlisted(&outcome->messages, file)
                                  : validate_document(file->path, &job->common, &job->validate,
                                                      &use, &outcome->messages);
}

static void write_json(xmlref_buffer *out, const char *path, const result *outcome, bool first)
{
    xmlref_buffer_format(out, "%s\n{\"path\":", first ? "" : ",");
    xmlref_escape_json(out, xmlref_string_of(path));
    xmlref_buffer_format(out, ",\"verdict\":\"%s\",\"problems\":[", verdicts[outcome->status]);
    xmlref_buffer_append_string(out, xmlref_buffer_string(&outcome->problems));
    xmlref_buffer_append_text(out, "]}");
}

static void write_name(checking *job, xmlref_buffer *out, const char *path)
{
    if (job->terminal) {
        xmlref_escape_terminal(out, xmlref_string_of(path));
    } else if (job->null || !strchr(path, '\n')) {
        xmlref_buffer_append_text(out, path);
    } else {
        /* The next program would take the halves of this name for two other files. */
        cli_warn("%s: a name with a line break can be listed only with -0", path);
        job->worst = job->worst > EXIT_USAGE ? job->worst : EXIT_USAGE;
        return;
    }
    xmlref_buffer_append(out, job->null ? "" : "\n", 1);
}

static bool report_file(void *user, size_t number)
{
    checking *job = user;
    xmlref_buffer room = {0};
    const char *path = shown_name(job->list.files[number].path, &room);
    result *outcome = &job->results[number];
    xmlref_buffer out = {0};
    bool listed = outcome->status ? job->list_bad : job->list_good;
    if (outcome->messages.length || listed || job->json)
        erase_progress();
    drain(&outcome->messages, stderr);
    if (job->json)
        write_json(&out, path, outcome, number == 0);
    else if (listed)
        write_name(job, &out, path);
    if (out.failed || outcome->problems.failed)
        cli_die("out of memory");
    job->totals[outcome->status]++;
    job->worst = outcome->status > job->worst ? outcome->status : job->worst;
    bool written = drain(&out, stdout);
    xmlref_buffer_free(&out);
    xmlref_buffer_free(&room);
    xmlref_buffer_free(&outcome->messages);
    xmlref_buffer_free(&outcome->problems);
    return written;
}

static void summarise(const checking *job)
{
    size_t count = job->list.count;
    if (job->json) {
        printf("\n],\"summary\":{\"files\":%zu", count);
        for (int i = 0; i < VERDICTS; i++)
            printf(",\"%s\":%zu", verdicts[i], job->totals[i]);
        puts("}}");
    } else if ((count > 1 || (count && job->list.walked)) && fflush(stdout) == 0 &&
               !ferror(stdout)) {
        fprintf(stderr, "%zu file%s: %zu %s", count, count == 1 ? "" : "s", job->totals[0],
                verdicts[0]);
        for (int i = 1; i < VERDICTS; i++)
            if (job->totals[i])
                fprintf(stderr, ", %zu %s", job->totals[i], verdicts[i]);
        fputc('\n', stderr);
    }
}

int command_check(int argc, char **argv)
{
    checking job = {0};
    batch tasks = {.work = check_file, .report = report_file, .user = &job};
    const cli_option own[] = {
        FILE_LIST_OPTIONS(job.list),
        VALIDATION_OPTIONS(job.validate),
        {"json", NULL, "print each file's verdict and problems as JSON", .flag = &job.json},
        {"list-good", NULL, "print the names of the accepted files", .flag = &job.list_good},
        {"list-bad", NULL, "print the names of the others", .flag = &job.list_bad},
        {"null", NULL, "end each name with a NUL, for xargs -0", '0', .flag = &job.null},
        {"jobs", "N", "check N files at a time (one for each core)", 'j', .number = &tasks.threads},
        {0},
    };
    int first = parse_settings(argc, argv, own, &job.common);
    if (first == argc)
        cli_misuse("check takes at least one file or folder, or '-' for standard input");
    if (job.json + job.list_good + job.list_bad > 1)
        cli_misuse("--json, --list-good and --list-bad exclude each other");
    if (job.null && !job.list_good && !job.list_bad)
        cli_misuse("-0 goes with --list-good or --list-bad");
    job.terminal = (job.list_good || job.list_bad) && isatty(STDOUT_FILENO);
    job.worst = list_files(&job.list, argv + first, argc - first);
    tasks.count = job.list.count;
    job.validate.alone = tasks.count == 1;
    job.common.shares_dtds = tasks.count > 1;
    job.validate.problem = job.json ? keep_problem : NULL;
    if (!(job.results = calloc(tasks.count + 1, sizeof *job.results)))
        cli_die("out of memory");
    if (job.json)
        fputs("{\"files\":[", stdout);
    run_batch(&tasks);
    summarise(&job);
    free(job.results);
    free_file_list(&job.list);
    return job.worst;
}
