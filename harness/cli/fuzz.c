/* xmlassay fuzz */
#include "cli/commands.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/verdict.h"
#include "compare/inputs.h"
#include "fuzz/outcome.h"
#include "report/text.h"
#include "run/update.h"
#include "support/display.h"
#include "support/files.h"

enum {
    DEFAULT_SECONDS = 60,
    LARGEST_SUITE_SEED = 2048,
    LARGEST_OWN_SEED = 256 << 10,
    BYTES_SHOWN = 160
};

/* Each suite needs a copy of the baseline, since that is bound to one. */
enum { BUILT_IN, KEPT, SAVED, REPLAYED, SUITE_COUNT };

typedef struct fuzzing {
    parser_options parser;
    verdict_options verdict;
    const char *profile, *time, *seed, *folder, *kept, *saved;
    size_t inputs;
    bool fail_fast;
    xmlref_buffer seed_paths;
    char **operands;
    baseline known[SUITE_COUNT];
    campaign campaign;
} fuzzing;

static void parse_options(fuzzing *f, int argc, char **argv)
{
    const cli_option options[] = {
        PARSER_OPTIONS(f->parser),
        {"profile", "FILE", "what the parser reports, chooses and leaves out", .text = &f->profile},
        {"time", "SECONDS", "how long to go on (default 60)", .text = &f->time},
        {"inputs", "N", "stop after N inputs", .number = &f->inputs},
        {"seed", "N", "which inputs to make (default: as before, or 1)", .text = &f->seed},
        {"out", "DIR", "for the findings, and the place to resume (default xmlassay-fuzz)",
         .text = &f->folder},
        {"from", "PATH", "mutate this file too, or the *.xml in this folder",
         .list = &f->seed_paths},
        {"suite", "FILE", "findings that you have kept, and that the baseline may list",
         .text = &f->kept},
        {"fail-fast", NULL, "stop at the first new finding", .flag = &f->fail_fast},
        VERDICT_OPTIONS(f->verdict),
        {0}};
    f->operands = argv + cli_parse(argc, argv, options, NULL);
    f->folder = f->folder ? f->folder : "xmlassay-fuzz";
    if (!*f->folder)
        cli_misuse("--out takes a folder");
    f->saved = keep_format("%s/" FINDINGS_FILE, f->folder);
    f->verdict.inputs[0] = f->profile;
    f->verdict.inputs[1] = f->kept;
    f->verdict.inputs[2] = f->saved;
    check_verdict_options(&f->verdict);
}

static double read_time(const fuzzing *f)
{
    char *end = NULL;
    double seconds = f->time ? strtod(f->time, &end) : f->inputs ? INFINITY : DEFAULT_SECONDS;
    if (f->time && (*end || !(seconds > 0)))
        cli_misuse("--time takes a positive number of seconds, not '%s'", f->time);
    return seconds;
}

static bookmark read_place(const fuzzing *f)
{
    bookmark place = {1, 0};
    or_die(load_bookmark(f->folder, &place));
    if (!f->seed)
        return place;
    errno = 0;
    uint64_t seed = strtoull(f->seed, NULL, 10);
    if (!*f->seed || f->seed[strspn(f->seed, "0123456789")] || errno)
        cli_misuse("--seed takes a whole number, not '%s'", f->seed);
    return (bookmark){seed, seed == place.seed ? place.next : 0};
}

static baseline *bind_baseline(fuzzing *f, int which, test_suite *suite)
{
    if (!f->verdict.baseline)
        return NULL;
    or_die(baseline_load(&f->known[which], f->verdict.baseline, f->verdict.update));
    baseline_bind(&f->known[which], suite);
    return &f->known[which];
}

static test_suite *add_precedents(fuzzing *f, int which, test_suite *suite)
{
    precedents_add(&f->campaign.precedents, suite, bind_baseline(f, which, suite), which == SAVED);
    return suite;
}

static void add_suite_seeds(generator *g, const test_suite *suite)
{
    for (const test_case *test = suite->cases; test < suite->cases + suite->count; test++) {
        const assay_request *request = &test->request;
        bool within = g->can.doctype || !assay_has_word(test->needs, "doctype");
        within &= g->can.dtd || !assay_has_word(test->needs, "dtd");
        if (within && !test->recipe && case_size(test) <= LARGEST_SUITE_SEED && !request->chunks &&
            sample_can_hold(request))
            xmlref_buffer_append(&g->suite_seeds, &request, sizeof(void *));
    }
}

static void add_own_seed(generator *g, const char *path)
{
    input_file file;
    or_die(input_load(&file, path, false));
    xmlref_string bytes = file.request.document;
    if (bytes.length > LARGEST_OWN_SEED) {
        cli_warn("%s is left out, since it is over %d KiB", path, LARGEST_OWN_SEED >> 10);
    } else {
        assay_request request = {.document = {keep(bytes), bytes.length}};
        const void *lasting = keep((xmlref_string){(const char *)&request, sizeof request});
        PUSH(&g->own_seeds, lasting);
    }
    input_unload(&file);
}

static void add_own_seeds(fuzzing *f)
{
    xmlref_buffer paths = BUFFER;
    for (size_t i = 0; i < COUNT(&f->seed_paths, char *); i++)
        find_inputs(ITEMS(&f->seed_paths, char *)[i], &paths);
    for (size_t i = 0; i < COUNT(&paths, char *); i++)
        add_own_seed(&f->campaign.generator, ITEMS(&paths, char *)[i]);
    if (f->seed_paths.length && !f->campaign.generator.own_seeds.length)
        cli_die("--from gives no file to mutate");
    xmlref_buffer_free(&paths);
    xmlref_buffer_free(&f->seed_paths);
}

static test_suite *load_saved(const fuzzing *f)
{
    return access(f->saved, F_OK) == 0 ? suite_load(f->saved, false) : NULL;
}

static const char *replay_options(const fuzzing *f)
{
    xmlref_buffer command = BUFFER;
    append_option(&command, "--suite", f->saved);
    append_option(&command, "--profile", f->profile);
    append_parser(&command, &f->parser, f->operands);
    return keep_buffer(&command);
}

static void prepare_campaign(fuzzing *f, tested_parser *parser)
{
    campaign *c = &f->campaign;
    bookmark place = read_place(f);
    test_suite *suite = suite_load(NULL, false), *saved = load_saved(f);
    output_kind output = open_parser(parser, &f->parser, f->operands);
    campaign_start(c, suite, parser, open_profile(parser, output, suite, f->profile), output);
    c->folder = f->folder;
    c->replay = replay_options(f);
    c->place = place;
    c->fail_fast = f->fail_fast;
    c->generator.seed = place.seed;
    c->progress = isatty(STDERR_FILENO);
    add_suite_seeds(&c->generator, add_precedents(f, BUILT_IN, suite));
    add_own_seeds(f);
    if (f->kept)
        add_precedents(f, KEPT, suite_load(f->kept, false));
    if (saved)
        campaign_recall(c, add_precedents(f, SAVED, saved));
}

/* The findings are reported from a run of the saved cases, so each has been seen to replay. */
static run replay(fuzzing *f)
{
    const run *fuzzed = &f->campaign.batch.run;
    test_suite *saved = load_saved(f);
    saved = saved ? saved : suite_read(NULL, false, &BUFFER);
    or_die(saved);
    run r = {.suite = saved,
             .parser = fuzzed->parser,
             .profile = open_profile(fuzzed->parser, fuzzed->output, saved, f->profile),
             .output = fuzzed->output,
             .chosen = choose_saved(&f->campaign, saved),
             .known = bind_baseline(f, REPLAYED, saved)};
    run_cases(&r);
    return r;
}

static void print_passed_over(const campaign *c)
{
    xmlref_buffer text = BUFFER;
    for (size_t i = 0; i < COUNT(&c->witnesses, witness); i++) {
        const witness *each = &ITEMS(&c->witnesses, witness)[i];
        if (!each->known)
            continue;
        xmlref_buffer_format(&text, "KNOWN like %s: ", each->precedent->request.id);
        show_escaped(&text, each->document, BYTES_SHOWN);
        xmlref_buffer_append_text(&text, "\n");
    }
    print_lines(stdout, "", "", xmlref_buffer_string(&text));
    xmlref_buffer_free(&text);
}

static void print_summary(const fuzzing *f, const run_report *report, uint64_t first)
{
    const campaign *c = &f->campaign;
    xmlref_buffer text = BUFFER;
    xmlref_buffer_format(&text, "%s: %s of seed %" PRIu64, report->run->profile.name,
                         counted(c->tried, "input"), c->place.seed);
    if (first)
        xmlref_buffer_format(&text, ", after the %s tried before", thousands((size_t)first));
    xmlref_buffer_format(&text, ". %s were judged, and %s failed.\n", thousands(c->judged),
                         thousands(c->failed));
    if (count_witnesses(c, true))
        xmlref_buffer_format(&text, "Passed over, as like failures that the baseline lists: %s.\n",
                             counted(count_witnesses(c, true), "reduced input"));
    if (report->findings.unknown)
        xmlref_buffer_format(&text, "%s, saved in %s.\n",
                             counted(report->findings.unknown, "new finding"), f->saved);
    else if (!c->unsteady)
        xmlref_buffer_append_text(&text, "No new finding.\n");
    print_lines(stdout, "", "", xmlref_buffer_string(&text));
    xmlref_buffer_free(&text);
}

static bool give_verdict(fuzzing *f, run *r, uint64_t first)
{
    const campaign *c = &f->campaign;
    const char *exit_failure = finish_parser(r->parser);
    if (f->verdict.update)
        update_baseline(r);
    run_report report = report_on(r);
    report.findings = group_findings(c, r);
    report.exit_failure = exit_failure;
    report.rerun_before = "xmlassay run --id";
    report.rerun_after = c->replay;
    if (write_reports(&f->verdict, &report)) {
        print_findings(&report, f->verdict.style);
        if (f->verdict.style.verbose)
            print_passed_over(c);
        print_summary(f, &report, first);
    }
    if (c->unsteady)
        cli_warn("%s failed, and then passed when given again, so the parser may keep something "
                 "from one document to the next. The first is in %s/unsteady",
                 counted(c->unsteady, "input"), f->folder);
    return is_red(&report) || c->unsteady;
}

int fuzz_command(int argc, char **argv)
{
    fuzzing f = {0};
    tested_parser parser;
    parse_options(&f, argc, argv);
    double seconds = read_time(&f);
    prepare_campaign(&f, &parser);
    uint64_t first = f.campaign.place.next;
    or_die(campaign_run(&f.campaign, seconds, f.inputs ? f.inputs : UINT64_MAX));
    run r = replay(&f);
    bool red = give_verdict(&f, &r, first);
    free(r.records);
    for (int i = 0; i < SUITE_COUNT; i++)
        baseline_free(&f.known[i]);
    campaign_end(&f.campaign);
    return red ? EXIT_REJECTED : EXIT_SUCCESS;
}
