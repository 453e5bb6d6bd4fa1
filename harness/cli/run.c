/* xmlassay run */
#include "cli/commands.h"

#include <stdlib.h>
#include <unistd.h>

#include "report/report.h"
#include "suite/filter.h"
#include "support/display.h"
#include "support/files.h"
#include "support/lines.h"

enum { JSON, JUNIT, TAP, FORMAT_COUNT };

typedef struct run_options {
    parser_options parser;
    case_filter filter;
    const char *profile, *baseline, *must_pass, *files[FORMAT_COUNT];
    xmlref_buffer without;
    size_t chunk, give_up;
    bool update, fail_fast, verbose;
    char **operands;
} run_options;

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
        {"verbose", NULL, "show known failures, and name every case", 'v', .flag = &o->verbose},
        {0}};
    o->operands = argv + cli_parse(argc, argv, options, filter_options(&o->filter));
    if (o->update && !o->baseline)
        cli_misuse("--update-baseline needs --baseline FILE");
}

static void keep_listed(const char *path, test_suite *suite, bool *chosen)
{
    bool *listed = allocate(suite->count, sizeof *listed);
    xmlref_buffer text = BUFFER;
    read_file(path, &text);
    for (line_reader lines = lines_open(path, xmlref_buffer_string(&text)); lines_next(&lines);) {
        const test_case *test = suite_find(suite, lines.text);
        if (test)
            listed[test - suite->cases] = true;
        else if (*lines.text)
            lines_fail(&lines, "no case has the id '%s'", lines.text);
    }
    for (size_t i = 0; i < suite->count; i++)
        chosen[i] &= listed[i];
    free(listed);
    xmlref_buffer_free(&text);
}

static baseline load_baseline(const run_options *o)
{
    xmlref_buffer text = BUFFER;
    if (!o->update || access(o->baseline, F_OK) == 0)
        read_file(o->baseline, &text);
    if (o->update && !text.length)
        xmlref_buffer_append_text(&text, "xmlassay-baseline 1\n# id or pattern, outcome, reason\n");
    size_t length = text.length;
    return baseline_read(o->baseline, (xmlref_string){keep_buffer(&text), length});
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
        xmlref_buffer out = BUFFER;
        writers[format](&out, report);
        write_file(o->files[format], xmlref_buffer_string(&out));
        xmlref_buffer_free(&out);
        printed |= strcmp(o->files[format], "-") == 0;
    }
    if (!printed)
        print_report(report, o->verbose);
}

/* Afterwards the run is reported against the new baseline. */
static void update_baseline(const run_options *o, run *r)
{
    if (r->stopped) {
        cli_warn("%s is unchanged, because the run stopped early", o->baseline);
        return;
    }
    size_t stale = baseline_find_stale(r->known, r), kept = r->known->count - stale;
    baseline_update(r->known, r);
    baseline_free(r->known);
    *r->known = load_baseline(o);
    run_excuse_again(r);
    cli_warn("%s: entries added: %s, removed: %s", o->baseline, thousands(r->known->count - kept),
             thousands(stale));
}

int run_command(int argc, char **argv)
{
    run_options o = {0};
    parse_options(&o, argc, argv);
    tested_parser parser;
    baseline known = o.baseline ? load_baseline(&o) : (baseline){0};
    run r = {.suite = suite_load(o.filter.suite, o.filter.validate),
             .parser = &parser,
             .chunks = o.chunk ? keep_format("%zu", o.chunk) : NULL,
             .known = o.baseline ? &known : NULL,
             .fail_fast = o.fail_fast,
             .must_pass = o.must_pass,
             .most_stalls = o.give_up,
             .progress = isatty(STDERR_FILENO)};
    bool *chosen = filter_cases(&o.filter, r.suite, !o.parser.adapter && !o.must_pass);
    if (o.must_pass)
        keep_listed(o.must_pass, r.suite, chosen);
    r.chosen = chosen;
    r.output = open_parser(&parser, &o.parser, o.operands);
    r.profile = open_profile(&parser, r.output, r.suite, o.profile);
    r.without = join_switched_off(&o, &r);
    if (r.chunks && !(r.profile.takes & TAKES_CHUNKS))
        cli_die("--chunk needs an adapter whose profile has the line 'takes chunks'");

    run_cases(&r);
    bool ended_well = parser_close(&parser);
    if (o.update)
        update_baseline(&o, &r);
    run_report report = {&r, summarise(&r), "xmlassay run --id", rerun_options(&o, &r)};
    write_reports(&o, &report);
    free(r.records);
    baseline_free(&known);
    xmlref_buffer_free(&o.without);
    const size_t *statuses = report.summary.total.statuses;
    if (!report.summary.total.verdicts.of && !statuses[STATUS_REFUSED])
        cli_die("none of the chosen cases applies to this parser's profile");
    bool failed = statuses[STATUS_FAIL] || report.summary.stale || r.stopped || !ended_well;
    return failed ? EXIT_REJECTED : EXIT_SUCCESS;
}
