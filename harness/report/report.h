/* A run's results, for people and for tools. docs/reports.md defines the formats. */
#ifndef ASSAY_REPORT_H
#define ASSAY_REPORT_H

#include "run/findings.h"
#include "run/score.h"
#include "run/summary.h"

typedef struct run_report {
    const run *run;
    run_summary summary;
    run_scores scores;
    finding_list findings;
    size_t stale;             /* entries of the baseline */
    const char *exit_failure; /* how the parser failed after its last answer, or NULL */
    /* The command that reruns a case has the case's id between these two. */
    const char *rerun_before, *rerun_after;
} run_report;

/* Works out all but the last three members. */
run_report report_on(const run *r);

/* Whether the run is to fail a build. */
bool is_red(const run_report *report);

/* Whether the reports on standard output have colour. */
extern bool report_in_colour;

/* What starts this program, for the commands that those reports show. A saved report may be read on
 * another machine, so it always has "xmlassay". */
extern const char *report_program;

/* How much of a document a report shows; `xmlassay show` has it all. */
enum { DOCUMENT_SHOWN = 384 };

/* Gets each labelled part of a description in turn. */
typedef void field_function(void *user, const char *label, const char *text);

/* A case's input: its document, entities and settings. */
void describe_input(const assay_request *request, size_t most, field_function *field, void *user);

/* All that is to be said of the case `index`, which has failed. */
void describe_failure(const run_report *report, size_t index, field_function *field, void *user);

/* Two such functions. One prints on standard output, and one appends lines to a buffer. */
field_function print_described, append_described;

typedef struct text_style {
    size_t most_findings;
    bool brief;   /* two lines for a finding, and one for the scores */
    bool verbose; /* every finding, the known ones too, with every case */
} text_style;

void print_report(const run_report *report, text_style style);

/* Its first part: the findings, and the stale entries of the baseline. */
void print_findings(const run_report *report, text_style style);

void write_json(xmlref_buffer *out, const run_report *report);
void write_junit(xmlref_buffer *out, const run_report *report);
void write_tap(xmlref_buffer *out, const run_report *report);

/* One self-contained page from files of saved results. */
bool write_html(xmlref_buffer *out, char *const *paths, size_t count);

/* Says why a stale entry fails the run. */
void describe_stale(xmlref_buffer *out, const baseline *known, const baseline_entry *entry);

#endif
