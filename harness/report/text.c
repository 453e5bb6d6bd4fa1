/* The report for a terminal, second part: the scores, the notes and the verdict. */
#include "report/text.h"

bool report_in_colour;
const char *report_program = "xmlassay";

enum { REFUSALS_NAMED = 10 };

static const char *show_ratio(ratio counts)
{
    return counts.of ? keep_format("%s of %s", thousands(counts.right), thousands(counts.of)) : "-";
}

static const char *show_score(int score)
{
    return score < 0 ? "-" : keep_format("%d.%d%%", score / 10, score % 10);
}

static void print_headline(const run_report *report, bool brief)
{
    const run_scores *scores = &report->scores;
    if (scores->conformance >= 0)
        printf("  conformance %s over %s%s", show_score(scores->conformance),
               counted(scores->rules, "rule"),
               scores->partial ? ", on the chosen cases alone" : "");
    if (scores->within_scope >= 0)
        printf("%s %s within the parser's own scope", scores->conformance >= 0 ? ";" : " ",
               show_score(scores->within_scope));
    if (scores->conformance < 0 && scores->within_scope < 0)
        return;
    putchar('\n');
    xmlref_buffer omissions = BUFFER, names = BUFFER;
    list_omissions(report->run, &omissions);
    for (size_t i = 0; i < COUNT(&omissions, char *); i++) {
        const char *phrase = ITEMS(&omissions, char *)[i];
        if (brief)
            xmlref_buffer_format(&names, "%s%.*s", i ? ", " : "", (int)strcspn(phrase, ":"),
                                 phrase);
        else
            xmlref_buffer_format(&names, "%s\n", phrase);
    }
    print_lines(stdout, "  omits ", "        ", xmlref_buffer_string(&names));
    xmlref_buffer_free(&omissions);
    xmlref_buffer_free(&names);
}

static void print_area(const char *name, const tally *counts)
{
    const size_t *statuses = counts->statuses;
    int score = score_of(counts);
    if (score < 0 && !statuses[STATUS_REFUSED] && !statuses[STATUS_OUT_OF_SCOPE])
        return;
    printf("  %-15s %7s %19s %19s %8s %13s\n", name, show_score(score), show_ratio(counts->good),
           show_ratio(counts->bad), thousands(statuses[STATUS_REFUSED]),
           thousands(statuses[STATUS_OUT_OF_SCOPE]));
}

static void print_damage(const run_summary *summary)
{
    const tally *recovery = &summary->areas[AREA_RECOVERY];
    if (recovery->good.right == recovery->good.of)
        return;
    puts("  Recovered, by where the damage is:");
    for (int group = 0; group < GROUP_COUNT; group++)
        if (summary->damage[group].good.of)
            printf("    %-30s %19s\n", group_names[group], show_ratio(summary->damage[group].good));
}

static void print_table(const run_summary *summary)
{
    printf("  %-15s %7s %19s %19s %8s %13s\n", "", "score", "good, read right", "bad, rejected",
           "refused", "out of scope");
    for (int area = 0; area < AREA_COUNT; area++)
        print_area(area_names[area], &summary->areas[area]);
    print_damage(summary);
    ratio verdicts = summary->total.verdicts, outputs = summary->total.outputs;
    if (verdicts.of == summary->areas[AREA_GROWTH].verdicts.of)
        return;
    if (outputs.of)
        printf("  %s verdicts and %s outputs are right.\n", show_ratio(verdicts),
               show_ratio(outputs));
    else
        printf("  %s verdicts are right, and no output was compared.\n", show_ratio(verdicts));
}

static void print_growth_notes(const run_report *report, bool verbose)
{
    const run *r = report->run;
    size_t refused = 0;
    for (size_t i = 0; i < r->suite->count; i++)
        refused += r->records[i].growth && r->records[i].growth->refusal;
    if (!r->suite->name && !cases_in(&report->summary.areas[AREA_GROWTH]))
        puts("  Growth was left out: --family growth measures time, memory and stack.");
    bool named = verbose || refused <= REFUSALS_NAMED;
    if (refused)
        printf("  The parser refuses %s past a limit, which is allowed%s\n",
               counted(refused, "growth shape"), named ? ":" : "; --verbose names them.");
    for (size_t i = 0; named && i < r->suite->count; i++)
        if (r->records[i].growth && r->records[i].growth->refusal)
            print_lines(stdout, "    ", "    ",
                        xmlref_string_of(keep_format("%s: %s", r->suite->cases[i].request.id,
                                                     r->records[i].growth->refusal)));
}

static void print_baseline_notes(const run *r)
{
    const baseline *known = r->known;
    size_t loose = 0, untried = 0, unlisted = 0;
    for (size_t i = 0; known && i < known->count; i++) {
        loose += known->entries[i].loose;
        untried += known->entries[i].state == ENTRY_UNTRIED;
    }
    for (size_t i = 0; r->updating && i < r->suite->count; i++)
        unlisted += r->chosen[i] && r->records[i].status == STATUS_KNOWN &&
                    r->records[i].judged.observed == ASSAY_UNEARNED;
    if (unlisted)
        printf("  Known failures that need no entry, because their twins have one: %s.\n",
               thousands(unlisted));
    if (loose)
        printf("  Entries of the baseline that could hide a new failure: %s. --update-baseline "
               "makes them exact.\n",
               thousands(loose));
    if (untried)
        printf("  Entries of the baseline for cases that were not run: %s.\n", thousands(untried));
}

static void print_notes(const run_report *report)
{
    const run *r = report->run;
    const tally *total = &report->summary.total;
    size_t judged = total->verdicts.of, skipped = total->statuses[STATUS_NOT_APPLICABLE];
    if (report->scores.conformance >= 0 && report->scores.conformance < 1000)
        puts("  The table counts the cases that were run. Conformance weighs each rule alike, and\n"
             "  counts what the parser omits as not met.");
    if (skipped && r->profile.choices_known)
        printf("  %s more do not apply to this parser's profile.\n", thousands(skipped));
    else if (skipped)
        printf("  %s more depend on a profile: 'xmlassay probe' writes one, for --profile.\n",
               thousands(skipped));
    if (total->bad.of > 1 && total->accepted == judged)
        puts("  The parser accepted every document.");
    if (total->good.of > 1 && !total->accepted && !r->stopped &&
        judged > report->summary.areas[AREA_GROWTH].verdicts.of)
        puts("  The parser accepted none of the documents.");
}

static void print_conclusion(const run_report *report)
{
    const size_t *statuses = report->summary.total.statuses;
    size_t in_new_cases = 0;
    for (size_t i = 0; i < report->findings.count; i++)
        in_new_cases += report->findings.items[i].new_cases;
    if (report->run->stopped)
        printf("  The run stopped %s, with %s cases untried.\n", report->run->stopped,
               thousands(statuses[STATUS_NOT_RUN]));
    printf("%s: %s passed, %s failed",
           is_red(report) ? paint("FAILED", RED)
           : report->summary.total.verdicts.of || statuses[STATUS_REFUSED]
               ? paint("PASSED", GREEN)
               : paint("NOTHING RUN", RED),
           thousands(statuses[STATUS_PASS]), thousands(statuses[STATUS_FAIL]));
    if (report->findings.unknown)
        printf(" in %s", counted(report->findings.unknown, "finding"));
    if (in_new_cases)
        printf(" (%s, and %s only in cases that are new to the suite)",
               counted(report->findings.unknown - in_new_cases, "regression"),
               thousands(in_new_cases));
    if (statuses[STATUS_KNOWN])
        printf(", %s known to fail", thousands(statuses[STATUS_KNOWN]));
    if (report->stale)
        printf(", %s stale in the baseline", thousands(report->stale));
    puts(report->exit_failure ? ", and the parser failed at its exit" : "");
}

void print_report(const run_report *report, text_style style)
{
    const run *r = report->run;
    const tally *total = &report->summary.total;
    if (!style.brief)
        print_findings(report, style);
    const char *heading = keep_format(
        "%s%s%s: %s in %.2f s", r->profile.name, r->profile.version ? " " : "",
        r->profile.version ? r->profile.version : "",
        counted(total->verdicts.of + total->statuses[STATUS_REFUSED], "case"), r->seconds);
    print_lines(stdout, "", "", xmlref_string_of(heading));
    print_headline(report, style.brief);
    if (style.brief) {
        print_findings(report, style);
    } else {
        print_table(&report->summary);
        print_notes(report);
        print_growth_notes(report, style.verbose);
    }
    print_baseline_notes(r);
    print_conclusion(report);
}
