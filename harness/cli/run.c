/* xmlassay run */
#include "cli/commands.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli/verdict.h"
#include "run/update.h"
#include "support/display.h"
#include "support/files.h"
#include "support/lines.h"

typedef struct run_options {
    parser_options parser;
    case_filter filter;
    verdict_options verdict;
    const char *profile, *must_pass;
    xmlref_buffer without;
    size_t chunk, give_up;
    bool fail_fast;
    char **operands;
} run_options;

static void parse_options(run_options *o, int argc, char **argv)
{
    const cli_option options[] = {
        PARSER_OPTIONS(o->parser),
        {"profile", "FILE", "what the parser reports, chooses and leaves out", .text = &o->profile},
        {"without", "CHOICE", "switch this choice off for every case", .list = &o->without},
        {"chunk", "N", "feed every document in pieces of N bytes", .number = &o->chunk},
        {"must-pass", "FILE", "only the ids on its lines, and a refusal fails too",
         .text = &o->must_pass},
        {"fail-fast", NULL, "stop at the first new failure", .flag = &o->fail_fast},
        {"give-up", "N", "stop after N new timeouts and floods (default 20)",
         .number = &o->give_up},
        VERDICT_OPTIONS(o->verdict),
        {0}};
    o->operands = argv + cli_parse(argc, argv, options, filter_options(&o->filter));
    o->verdict.inputs[0] = o->profile;
    o->verdict.inputs[1] = o->must_pass;
    o->verdict.inputs[2] = o->filter.suite;
    check_verdict_options(&o->verdict);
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

/* The options that decide a case's result, and none that choose cases or report them. */
static const char *rerun_options(const run_options *o, const run *r)
{
    xmlref_buffer command = BUFFER;
    append_option(&command, "--suite", o->filter.suite);
    if (o->filter.validate)
        show_argument(&command, "--validate");
    append_option(&command, "--profile", o->profile);
    for (size_t i = 0; i < COUNT(&o->without, char *); i++)
        append_option(&command, "--without", ITEMS(&o->without, char *)[i]);
    append_option(&command, "--chunk", r->chunks);
    append_parser(&command, &o->parser, o->operands);
    return keep_buffer(&command);
}

static bool ran_any(const run *r)
{
    for (size_t i = 0; i < r->suite->count; i++)
        if (r->chosen[i] && r->records[i].status <= STATUS_REFUSED)
            return true;
    return false;
}

/* A run that chooses no cases checks the writer too, so that a plain gate cannot miss it. */
static case_tier usual_tier(const run_options *o)
{
    const case_filter *filter = &o->filter;
    if (o->must_pass)
        return TIER_FULL;
    if (!o->parser.adapter)
        return TIER_CORE;
    bool narrowed =
        filter->tier || filter->ids.length || filter->rules.length || filter->families.length;
    return narrowed ? TIER_FULL : TIER_FULL_AND_WRITING;
}

/* One case, which a finding's rerun line asks for, needs only its part of the suite. Grouping, a
 * baseline and a growth shape each refer to cases that were not chosen. */
static test_suite *load_needed(const run_options *o)
{
    const case_filter *filter = &o->filter;
    const char *id = COUNT(&filter->ids, char *) == 1 ? *ITEMS(&filter->ids, char *) : NULL;
    if (id && !strpbrk(id, "*?[") && !filter->suite && !o->verdict.baseline && !o->must_pass) {
        test_suite *part = filter_suite(filter);
        const test_case *test = suite_find(part, id);
        if (test && !test->recipe)
            return part;
    }
    return suite_load(filter->suite, filter->validate);
}

static run prepare_run(run_options *o, tested_parser *parser, baseline *known)
{
    run r = {.suite = load_needed(o),
             .parser = parser,
             .chunks = o->chunk ? keep_format("%zu", o->chunk) : NULL,
             .known = o->verdict.baseline ? known : NULL,
             .updating = o->verdict.update,
             .fail_fast = o->fail_fast,
             .must_pass = o->must_pass,
             .most_stalls = o->give_up,
             .progress = isatty(STDERR_FILENO)};
    if (r.known) {
        or_die(baseline_load(known, o->verdict.baseline, o->verdict.update));
        baseline_bind(known, r.suite);
    }
    case_tier usual = usual_tier(o);
    bool *chosen = filter_cases(&o->filter, r.suite, usual);
    if (o->must_pass)
        keep_listed(o->must_pass, r.suite, chosen);
    r.chosen = chosen;
    r.output = open_parser(parser, &o->parser, o->operands);
    r.profile = open_profile(parser, r.output, r.suite, o->profile);
    if (usual == TIER_FULL_AND_WRITING && !r.profile.writes)
        for (size_t i = 0; i < r.suite->count; i++)
            chosen[i] &= !r.suite->cases[i].apart;
    r.without = join_switched_off(o, &r);
    if (r.chunks && !(r.profile.takes & TAKES_CHUNKS))
        cli_die("--chunk needs an adapter whose profile has the line 'takes chunks'");
    return r;
}

int run_command(int argc, char **argv)
{
    run_options o = {0};
    parse_options(&o, argc, argv);
    tested_parser parser;
    baseline known = {0};
    run r = prepare_run(&o, &parser, &known);
    run_cases(&r);
    const char *exit_failure = finish_parser(&parser);
    bool applies = ran_any(&r);
    if (o.verdict.update && applies)
        update_baseline(&r);
    run_report report = report_on(&r);
    report.exit_failure = exit_failure;
    report.rerun_before = "xmlassay run --id";
    report.rerun_after = rerun_options(&o, &r);
    if (write_reports(&o.verdict, &report))
        print_report(&report, o.verdict.style);
    bool red = is_red(&report);
    free(r.records);
    baseline_free(&known);
    xmlref_buffer_free(&o.without);
    if (!applies)
        cli_die("none of the chosen cases applies to this parser's profile");
    return red ? EXIT_REJECTED : EXIT_SUCCESS;
}
