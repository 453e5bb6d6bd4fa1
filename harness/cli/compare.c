/* xmlassay diff and xmlassay reduce */
#include "cli/commands.h"

#include <stdlib.h>

#include "cli/verdict.h"
#include "compare/inputs.h"
#include "compare/reduce.h"
#include "fuzz/precedents.h"
#include "run/update.h"
#include "support/display.h"
#include "support/files.h"

enum { BATCH_BYTES = 2 << 20, BATCH_DOCUMENTS = 1024 };

typedef struct member {
    const char *adapter;
    tested_parser parser;
    trial trial;
} member;

typedef struct comparing {
    parser_options parser;
    verdict_options verdict;
    const char *profile;
    xmlref_buffer adapters;
    bool external;
    char **paths, **arguments; /* the latter end with NULL */
    size_t path_count;
    member *members;
    size_t member_count, first_judged; /* which is 1 if the first member is the authority */
    int trouble;                       /* the exit status for files that could not be compared */
} comparing;

/* What follows -- is the parser's, unless no path comes before it. */
static void parse_options(comparing *c, int argc, char **argv, const cli_option *more)
{
    const cli_option options[] = {
        {"adapter", "NAME_OR_PATH", "held against the reference, or if repeated against the first",
         .list = &c->adapters},
        {"output", "FORM", "compare a command's output too: canonical or trace",
         .text = &c->parser.output},
        {"profile", "FILE", "what the parser reports, chooses and leaves out", .text = &c->profile},
        {"external", NULL, "give the parsers external entities from local files",
         .flag = &c->external},
        PROCESS_OPTIONS(c->parser),
        {0}};
    int own = 1;
    while (own < argc && strcmp(argv[own], "--") != 0)
        own++;
    int first = cli_parse(own, argv, options, more), rest = own + (own < argc);
    c->paths = argv + (first < own ? first : rest);
    c->path_count = (size_t)(first < own ? own - first : argc - rest);
    c->arguments = argv + (first < own ? rest : argc);
    if (c->parser.output && strcmp(c->parser.output, "xml") == 0)
        cli_misuse("--output takes canonical or trace here");
    c->verdict.inputs[0] = c->profile;
    check_verdict_options(&c->verdict);
}

static void open_members(comparing *c)
{
    static const char *const usual[] = {"expat", "libxml2"}, *const command[] = {NULL};
    size_t count = COUNT(&c->adapters, char *);
    const char *const *names = count           ? ITEMS(&c->adapters, const char *)
                               : *c->arguments ? command
                                               : usual;
    count = count ? count : names == usual ? LENGTH(usual) : 1;
    c->first_judged = count > 1 && names != usual;
    if (c->first_judged && strcmp(*names, "ref") == 0)
        names++, count--, c->first_judged--;
    const verdict_options *v = &c->verdict;
    if (count > 1 && (*c->arguments || c->profile || v->baseline || v->files[REPORT_JSON] ||
                      v->files[REPORT_JUNIT] || v->files[REPORT_TAP]))
        cli_misuse("arguments, --profile, --baseline and reports in files are for one parser: "
                   "give one --adapter, or a command");
    test_suite *features = suite_read(NULL, false, &BUFFER);
    or_die(features);
    c->members = allocate(c->member_count = count, sizeof *c->members);
    for (member *m = c->members; m < c->members + count; m++) {
        c->parser.adapter = m->adapter = *names++;
        output_kind output = open_parser(&m->parser, &c->parser, c->arguments);
        trial_start(&m->trial, "your own files", features, &m->parser,
                    open_profile(&m->parser, output, features, c->profile), output);
    }
}

static contest contest_of(comparing *c, size_t index)
{
    return (contest){&c->members[index].trial, c->first_judged ? &c->members[0].trial : NULL};
}

static void close_members(comparing *c)
{
    for (size_t i = 0; i < c->member_count; i++)
        trial_end(&c->members[i].trial);
    free(c->members);
    xmlref_buffer_free(&c->adapters);
}

static run_report report_of(comparing *c, size_t index)
{
    xmlref_buffer command = BUFFER;
    append_option(&command, "--profile", c->profile);
    if (c->external)
        show_argument(&command, "--external");
    if (c->first_judged)
        append_option(&command, "--adapter", c->members[0].adapter);
    c->parser.adapter = c->members[index].adapter;
    append_parser(&command, &c->parser, c->arguments);
    run_report report = report_on(&c->members[index].trial.run);
    report.rerun_before = "xmlassay diff";
    report.rerun_after = keep_buffer(&command);
    return report;
}

/* A file that cannot be loaded is named, and the others are still compared. */
static bool load(comparing *c, input_file *file, const char *path)
{
    if (input_load(file, path, c->external))
        return true;
    cli_warn("%s", failure_message());
    c->trouble = is_too_large(path) && c->trouble != EXIT_USAGE ? EXIT_LIMIT : EXIT_USAGE;
    input_unload(file);
    return false;
}

static void compare_files(comparing *c, const char *const *paths, size_t count)
{
    input_file *files = allocate(BATCH_DOCUMENTS, sizeof *files);
    assay_request *requests = allocate(BATCH_DOCUMENTS, sizeof *requests);
    xmlref_table seen = TABLE;
    for (size_t next = 0; next < count;) {
        size_t size = 0;
        for (size_t bytes = 0; next < count && size < BATCH_DOCUMENTS && bytes < BATCH_BYTES;) {
            input_file *file = &files[size];
            if (!load(c, file, paths[next++]))
                continue;
            bytes += file->document.length + file->frames.length;
            if ((*table_slot(&seen, xmlref_string_of(file->request.id)))++)
                input_unload(file);
            else
                requests[size++] = file->request;
        }
        for (size_t i = c->first_judged; i < c->member_count; i++)
            contest_ask(contest_of(c, i), requests, size);
        for (size_t i = 0; i < size; i++)
            input_unload(&files[i]);
    }
    xmlref_table_free(&seen);
    free(files);
    free(requests);
}

static void print_member(const comparing *c, const run_report *report)
{
    const size_t *statuses = report->summary.total.statuses;
    const char *name = report->run->profile.name;
    size_t unjudged =
        statuses[STATUS_OUT_OF_SCOPE] + statuses[STATUS_NOT_APPLICABLE] + statuses[STATUS_REFUSED];
    xmlref_buffer text = BUFFER;
    if (statuses[STATUS_FAIL])
        xmlref_buffer_format(&text, "%s and %s differ on %s of the files:\n",
                             c->first_judged ? c->members[0].trial.run.profile.name : "xmlref",
                             name, thousands(statuses[STATUS_FAIL]));
    print_lines(stdout, "", "", xmlref_buffer_string(&text));
    print_findings(report, c->verdict.style);
    text.length = 0;
    if (statuses[STATUS_KNOWN])
        xmlref_buffer_format(&text, "Known to differ: %s.\n", thousands(statuses[STATUS_KNOWN]));
    if (unjudged)
        xmlref_buffer_format(
            &text,
            "Not compared with %s: %s, for what its profile omits or does not say, "
            "an optional encoding, or a limit of the reference.\n",
            name, thousands(unjudged));
    for (size_t i = 0; c->verdict.style.verbose && i < report->run->suite->count; i++)
        if (report->run->records[i].status > STATUS_KNOWN)
            xmlref_buffer_format(&text, "  %s: %s\n", report->run->suite->cases[i].request.id,
                                 status_names[report->run->records[i].status]);
    print_lines(stdout, "", "", xmlref_buffer_string(&text));
    xmlref_buffer_free(&text);
}

static size_t count_agreed(const comparing *c)
{
    size_t agreed = 0;
    for (size_t file = 0; file < c->members[c->first_judged].trial.suite.count; file++) {
        bool all = true;
        for (size_t i = c->first_judged; i < c->member_count; i++)
            all &= c->members[i].trial.run.records[file].status == STATUS_PASS;
        agreed += all;
    }
    return agreed;
}

/* Returns whether any parser differs or failed. */
static bool give_verdict(comparing *c, baseline *known)
{
    bool red = c->first_judged && finish_parser(&c->members[0].parser), printing = true;
    for (size_t i = c->first_judged; i < c->member_count; i++) {
        run *r = &c->members[i].trial.run;
        const char *exit_failure = finish_parser(r->parser);
        if (c->verdict.baseline) {
            baseline_bind(r->known = known, r->suite);
            run_excuse(r);
        }
        if (c->verdict.update)
            update_baseline(r);
        run_report report = report_of(c, i);
        report.exit_failure = exit_failure;
        if ((printing = write_reports(&c->verdict, &report)))
            print_member(c, &report);
        red |= is_red(&report);
    }
    if (printing)
        printf("The parsers agree on %s of %s files.\n", thousands(count_agreed(c)),
               thousands(c->members[c->first_judged].trial.suite.count));
    return red;
}

int diff_command(int argc, char **argv)
{
    comparing c = {0};
    parse_options(&c, argc, argv, (cli_option[]){VERDICT_OPTIONS(c.verdict), {0}});
    if (!c.path_count)
        cli_misuse("give files or folders");
    xmlref_buffer found = BUFFER;
    for (size_t i = 0; i < c.path_count; i++)
        find_inputs(c.paths[i], &found);
    size_t count = COUNT(&found, char *);
    const char *const *paths = keep_buffer(&found);
    if (!count)
        cli_die("found no file named *.xml");
    for (size_t i = 0; i < count; i++) {
        c.verdict.inputs[1] = paths[i];
        check_verdict_options(&c.verdict);
    }
    baseline known = {0};
    if (c.verdict.baseline)
        or_die(baseline_load(&known, c.verdict.baseline, c.verdict.update));
    open_members(&c);
    compare_files(&c, paths, count);
    bool red = give_verdict(&c, &known);
    baseline_free(&known);
    close_members(&c);
    return red ? EXIT_REJECTED : c.trouble;
}

/* It looks among the suite's cases, as fuzzing does for a reduced input. */
static void name_known_bug(trial *t, baseline *known, const assay_request *reduced)
{
    test_suite *suite = suite_load(NULL, false);
    precedents cases = precedents_new();
    sample input = {0};
    effort spent = {0};
    const test_case *same = NULL;
    baseline_bind(known, suite);
    precedents_add(&cases, suite, known, true);
    if (sample_can_hold(reduced)) {
        sample_set(&input, reduced);
        if (simplify(t, &input, RESPELLED, &spent)) {
            assay_request plain = sample_request(&input);
            likeness like = likeness_of(t, 0, &plain);
            same = find_excuse(&cases, t, &like, &spent);
        }
    }
    const char *line =
        same ? keep_format("%s has this bug, in the case %s: %s", known->path, same->request.id,
                           baseline_reason(known, (size_t)(same - suite->cases)))
             : keep_format("%s has no case with this bug", known->path);
    print_lines(stderr, "xmlassay: ", "  ", xmlref_string_of(line));
    sample_free(&input);
    precedents_free(&cases);
}

int reduce_command(int argc, char **argv)
{
    comparing c = {0};
    const cli_option options[] = {{"baseline", "FILE", "say which of its findings is the same bug",
                                   .text = &c.verdict.baseline},
                                  {0}};
    parse_options(&c, argc, argv, options);
    if (c.path_count != 1)
        cli_misuse("give one file");
    baseline known = {0};
    if (c.verdict.baseline)
        or_die(baseline_load(&known, c.verdict.baseline, false));
    input_file file;
    if (!load(&c, &file, *c.paths))
        return c.trouble;
    size_t before = file.document.length;
    open_members(&c);
    size_t index = c.first_judged;
    while (index < c.member_count &&
           !reduce_input(contest_of(&c, index), file.request, &file.document))
        index++;
    bool good = index < c.member_count;
    if (good) {
        const run *r = &c.members[index].trial.run;
        xmlref_buffer text = BUFFER;
        xmlref_buffer_format(&text, "%s %s\nexpected: %s\nactual: %s", r->profile.name,
                             list_findings(r).items->title, r->records->judged.expected,
                             r->records->judged.actual);
        print_lines(stderr, "", "  ", xmlref_buffer_string(&text));
        xmlref_buffer_free(&text);
        cli_warn("from %s bytes to %s", thousands(before), thousands(file.document.length));
        file.request.document = xmlref_buffer_string(&file.document);
        if (c.verdict.baseline)
            name_known_bug(&c.members[index].trial, &known, &file.request);
        or_die(save_file("-", file.request.document));
    } else {
        cli_warn(
            "the parsers agree on %s, or are not compared on it, so there is nothing to reduce",
            *c.paths);
    }
    for (size_t i = 0; i < c.member_count; i++)
        good &= !finish_parser(&c.members[i].parser);
    baseline_free(&known);
    input_unload(&file);
    close_members(&c);
    return good ? EXIT_SUCCESS : EXIT_REJECTED;
}
