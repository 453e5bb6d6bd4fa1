/* xmlassay run */
#include "cli/commands.h"

#include <stdlib.h>
#include <unistd.h>

#include "report/report.h"
#include "run/update.h"
#include "suite/filter.h"
#include "support/display.h"
#include "support/files.h"
#include "support/lines.h"

enum { JSON, JUNIT, TAP, FORMAT_COUNT };
enum { FINDINGS_PRINTED = 10 };

typedef struct run_options {
    parser_options parser;
    case_filter filter;
    const char *profile, *baseline, *must_pass, *files[FORMAT_COUNT];
    xmlref_buffer without;
    size_t chunk, give_up;
    bool update, fail_fast;
    text_style style;
    char **operands;
} run_options;

/* The files that a run writes must be none of those that it reads, and no two the same. */
static void check_destinations(const run_options *o)
{
    static const char *const names[] = {"--json",    "--junit",     "--tap",  "--baseline",
                                        "--profile", "--must-pass", "--suite"};
    const char *paths[] = {o->files[JSON], o->files[JUNIT], o->files[TAP],  o->baseline,
                           o->profile,     o->must_pass,    o->filter.suite};
    for (size_t i = 0; i < FORMAT_COUNT; i++)
        for (size_t k = i + 1; paths[i] && strcmp(paths[i], "-") != 0 && k < LENGTH(paths); k++)
            if (paths[k] && is_same_file(paths[i], paths[k]) && strcmp(paths[i], "/dev/null") != 0)
                cli_die("%s would overwrite %s, the file of %s", names[i], paths[k], names[k]);
}

static void parse_options(run_options *o, int argc, char **argv)
{
    const cli_option options[] = {
        PARSER_OPTIONS(o->parser),
        {"profile", "FILE", "what the parser reports, chooses and leaves out", .text = &o->profile},
        {"without", "CHOICE", "switch this choice off for every case", .list = &o->without},
        {"chunk", "N", "feed every document in pieces of N bytes", .number = &o->chunk},
        {"baseline", "FILE", "the known failures", .text = &o->baseline},
        {"update-baseline", NULL, "make the baseline match this run", .flag = &o->update},
        {"must-pass", "FILE", "only the ids on its lines, and a refusal fails too",
         .text = &o->must_pass},
        {"fail-fast", NULL, "stop at the first new failure", .flag = &o->fail_fast},
        {"give-up", "N", "stop after N new timeouts and floods (default 20)",
         .number = &o->give_up},
        {"json", "FILE", "save the results, for tools and 'xmlassay report'",
         .text = &o->files[JSON]},
        {"junit", "FILE", "write JUnit XML", .text = &o->files[JUNIT]},
        {"tap", "FILE", "write TAP", .text = &o->files[TAP]},
        {"findings", "N", "print the N gravest findings (default 10)",
         .number = &o->style.most_findings},
        {"brief", NULL, "print two lines for each finding, and few for the scores",
         .flag = &o->style.brief},
        {"verbose", NULL, "print every finding, known ones too, and name every case", 'v',
         .flag = &o->style.verbose},
        {0}};
    o->operands = argv + cli_parse(argc, argv, options, filter_options(&o->filter));
    if (o->update && !o->baseline)
        cli_misuse("--update-baseline needs --baseline FILE");
    if (o->update && strcmp(o->baseline, "-") == 0)
        cli_misuse("--update-baseline needs a file, and not standard input");
    check_destinations(o);
}

static void keep_listed(const char *path, test_suite *suite, bool *chosen)
{
    bool *listed = allocate(suite->count, sizeof *listed);
    xmlref_buffer text = BUFFER;
    or_die(load_file(path, &text));
    line_reader lines = lines_start(path, xmlref_buffer_string(&text));
    while (lines_next(&lines)) {
        const test_case *test = suite_find(suite, lines.text);
        if (test)
            listed[test - suite->cases] = true;
        else if (*lines.text)
            lines_mistake(&lines, "no case has the id '%s'", lines.text);
    }
    or_die(!lines.failed);
    for (size_t i = 0; i < suite->count; i++)
        chosen[i] &= listed[i];
    free(listed);
    xmlref_buffer_free(&text);
}

static const char *join_switched_off(const run_options *o, const run *r)
{
    const char *joined = NULL;
    for (size_t i = 0; i < COUNT(&o->without, char *); i++) {
        const char *name = ITEMS(&o->without, char *)[i];
        const suite_feature *feature = suite_find_feature(r->suite, xmlref_string_of(name));
        if (!feature || !r->profile.can_switch[feature - r->suite->features])
            cli_die("the profile of %s does not list '%s' under 'switches'", r->profile.name, name);
        joined = joined ? keep_format("%s %s", joined, name) : name;
    }
    return joined;
}

static void add_option(xmlref_buffer *command, const char *name, const char *value)
{
    if (value) {
        show_argument(command, name);
        show_argument(command, value);
    }
}

/* The options that decide a case's result, and none that choose cases or report them. */
static const char *rerun_options(const run_options *o, const run *r)
{
    xmlref_buffer command = BUFFER;
    add_option(&command, "--suite", o->filter.suite);
    if (o->filter.validate)
        show_argument(&command, "--validate");
    add_option(&command, "--profile", o->profile);
    for (size_t i = 0; i < COUNT(&o->without, char *); i++)
        add_option(&command, "--without", ITEMS(&o->without, char *)[i]);
    add_option(&command, "--chunk", r->chunks);
    add_option(&command, "--timeout", o->parser.timeout);
    add_option(&command, "--output", o->parser.output);
    add_option(&command, "--adapter", o->parser.adapter);
    if (*o->operands)
        show_argument(&command, "--");
    for (char **operand = o->operands; *operand; operand++)
        show_argument(&command, *operand);
    return keep_buffer(&command);
}

static void write_reports(const run_options *o, const run_report *report)
{
    static void (*const writers[])(xmlref_buffer *, const run_report *) = {
        [JSON] = write_json, [JUNIT] = write_junit, [TAP] = write_tap};
    bool printed = false;
    for (int format = 0; format < FORMAT_COUNT; format++) {
        if (!o->files[format])
            continue;
        check_destinations(o); /* A new file can be told from others only once it exists. */
        xmlref_buffer out = BUFFER;
        writers[format](&out, report);
        or_die(save_file(o->files[format], xmlref_buffer_string(&out)));
        xmlref_buffer_free(&out);
        printed |= strcmp(o->files[format], "-") == 0;
    }
    if (!printed)
        print_report(report, o->style);
}

static void update_baseline(run *r)
{
    baseline_changes changes;
    if (r->stopped) {
        cli_warn("%s is unchanged, because the run stopped early", r->known->path);
        return;
    }
    or_die(baseline_update(r, &changes));
    cli_warn("%s: %sentries added: %s, changed: %s, removed: %s", r->known->path,
             changes.migrated ? "now of version 2; " : "", thousands(changes.added),
             thousands(changes.changed), thousands(changes.removed));
}

static bool ran_any(const run *r)
{
    for (size_t i = 0; i < r->suite->count; i++)
        if (r->chosen[i] && r->records[i].status <= STATUS_REFUSED)
            return true;
    return false;
}

static run prepare_run(run_options *o, tested_parser *parser, baseline *known)
{
    run r = {.suite = suite_load(o->filter.suite, o->filter.validate),
             .parser = parser,
             .chunks = o->chunk ? keep_format("%zu", o->chunk) : NULL,
             .known = o->baseline ? known : NULL,
             .updating = o->update,
             .fail_fast = o->fail_fast,
             .must_pass = o->must_pass,
             .most_stalls = o->give_up,
             .progress = isatty(STDERR_FILENO)};
    if (o->baseline)
        or_die(baseline_load(known, o->baseline, r.suite, o->update));
    bool *chosen = filter_cases(&o->filter, r.suite, !o->parser.adapter && !o->must_pass);
    if (o->must_pass)
        keep_listed(o->must_pass, r.suite, chosen);
    r.chosen = chosen;
    r.output = open_parser(parser, &o->parser, o->operands);
    r.profile = open_profile(parser, r.output, r.suite, o->profile);
    r.without = join_switched_off(o, &r);
    if (r.chunks && !(r.profile.takes & TAKES_CHUNKS))
        cli_die("--chunk needs an adapter whose profile has the line 'takes chunks'");
    return r;
}

int run_command(int argc, char **argv)
{
    run_options o = {.style.most_findings = FINDINGS_PRINTED};
    parse_options(&o, argc, argv);
    tested_parser parser;
    baseline known = {0};
    run r = prepare_run(&o, &parser, &known);
    run_cases(&r);
    const char *exit_failure = parser_finish(&parser) ? NULL : keep_format("%s", failure_message());
    if (exit_failure)
        print_lines(stderr, "xmlassay: ", "  ", xmlref_string_of(exit_failure));
    bool applies = ran_any(&r);
    if (o.update && applies)
        update_baseline(&r);
    run_report report = report_on(&r);
    report.exit_failure = exit_failure;
    report.rerun_before = "xmlassay run --id";
    report.rerun_after = rerun_options(&o, &r);
    write_reports(&o, &report);
    bool red = is_red(&report);
    free(r.records);
    baseline_free(&known);
    xmlref_buffer_free(&o.without);
    if (!applies)
        cli_die("none of the chosen cases applies to this parser's profile");
    return red ? EXIT_REJECTED : EXIT_SUCCESS;
}
