/* The report for a terminal: each cause with its smallest case, and then the scoreboard. */
#include "report/report.h"

#include "options.h"
#include "support/display.h"

enum { OTHER_CASES_NAMED = 2 };

static const char *paint(const char *text, const char *colour)
{
    return cli_colour(stdout) ? keep_format("\033[1;%sm%s\033[0m", colour, text) : text;
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void print_cause(const run_report *report, const failure_cause *cause, bool verbose)
{
    const char *mark = cause->known ? paint("KNOWN ", "33") : paint("FAIL ", "31");
    print_lines(stdout, mark, "",
                xmlref_string_of(keep_format("%s (%s case%s)", cause->title,
                                             thousands(cause->count), plural(cause->count))));
    describe_failure(report, cause->cases[0], print_described, NULL);
    size_t named =
        verbose || cause->count <= 2 + OTHER_CASES_NAMED ? cause->count : 1 + OTHER_CASES_NAMED;
    for (size_t i = 1; i < named; i++)
        print_field(i == 1 ? "also" : "", "%s",
                    report->run->suite->cases[cause->cases[i]].request.id);
    if (named < cause->count)
        print_field("", "and %s more", thousands(cause->count - named));
    putchar('\n');
}

static const char *show_ratio(ratio counts)
{
    return counts.of ? keep_format("%s of %s", thousands(counts.right), thousands(counts.of)) : "-";
}

static void print_area(const char *name, const tally *counts)
{
    const size_t *statuses = counts->statuses;
    int score = score_of(counts);
    if (score < 0 && !statuses[STATUS_REFUSED] && !statuses[STATUS_OUT_OF_SCOPE])
        return;
    printf("  %-15s %7s %19s %19s %8s %13s\n", name,
           score < 0 ? "-" : keep_format("%d.%d%%", score / 10, score % 10),
           show_ratio(counts->good), show_ratio(counts->bad), thousands(statuses[STATUS_REFUSED]),
           thousands(statuses[STATUS_OUT_OF_SCOPE]));
}

static void print_notes(const run_report *report)
{
    const run *r = report->run;
    const tally *total = &report->summary.total;
    size_t judged = total->verdicts.of, skipped = total->statuses[STATUS_NOT_APPLICABLE];
    if (skipped && r->profile.choices_known)
        printf("  %s more do not apply to this parser's profile.\n", thousands(skipped));
    else if (skipped)
        printf("  %s more depend on a profile: 'xmlassay probe' writes one, for --profile.\n",
               thousands(skipped));
    if (total->bad.of > 1 && total->accepted == judged)
        puts("  The parser accepted every document.");
    if (total->good.of > 1 && !total->accepted && !r->stopped)
        puts("  The parser accepted none of the documents.");
    if (r->stopped)
        printf("  The run stopped %s, with %s cases untried.\n", r->stopped,
               thousands(total->statuses[STATUS_NOT_RUN]));
}

static void print_conclusion(const run_summary *summary)
{
    const size_t *statuses = summary->total.statuses;
    size_t fresh = 0;
    for (size_t i = 0; i < summary->cause_count; i++)
        fresh += !summary->causes[i].known;
    bool failed = fresh || summary->stale || statuses[STATUS_NOT_RUN];
    printf("%s: %s passed, %s failed", failed ? paint("FAILED", "31") : paint("PASSED", "32"),
           thousands(statuses[STATUS_PASS]), thousands(statuses[STATUS_FAIL]));
    if (fresh)
        printf(" from %s cause%s", thousands(fresh), plural(fresh));
    if (statuses[STATUS_KNOWN])
        printf(", %s known to fail", thousands(statuses[STATUS_KNOWN]));
    if (summary->stale)
        printf(", %s stale in the baseline", thousands(summary->stale));
    putchar('\n');
}

void print_report(const run_report *report, bool verbose)
{
    const run *r = report->run;
    const run_summary *summary = &report->summary;
    for (size_t i = 0; i < summary->cause_count; i++)
        if (verbose || !summary->causes[i].known)
            print_cause(report, &summary->causes[i], verbose);
    xmlref_buffer line = BUFFER;
    for (size_t i = 0; r->known && i < r->known->count; i++) {
        if (r->known->entries[i].stale) {
            describe_stale(&line, r->known, &r->known->entries[i]);
            xmlref_buffer_append_text(&line, "\n");
        }
    }
    xmlref_buffer_format(
        &line, "%s%s%s%s: %s cases in %.2f s", line.length ? "\n" : "", r->profile.name,
        r->profile.version ? " " : "", r->profile.version ? r->profile.version : "",
        thousands(summary->total.verdicts.of + summary->total.statuses[STATUS_REFUSED]),
        r->seconds);
    print_lines(stdout, "", "", xmlref_buffer_string(&line));
    xmlref_buffer_free(&line);
    printf("  %-15s %7s %19s %19s %8s %13s\n", "", "score", "good, read right", "bad, rejected",
           "refused", "out of scope");
    for (int area = 0; area < AREA_COUNT; area++)
        print_area(area_names[area], &summary->areas[area]);
    ratio verdicts = summary->total.verdicts, outputs = summary->total.outputs;
    if (verdicts.of && outputs.of)
        printf("  %s verdicts and %s outputs are right.\n", show_ratio(verdicts),
               show_ratio(outputs));
    else if (verdicts.of)
        printf("  %s verdicts are right, and no output was compared.\n", show_ratio(verdicts));
    print_notes(report);
    print_conclusion(summary);
}
