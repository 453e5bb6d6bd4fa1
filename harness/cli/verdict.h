/* What the subcommands that judge a parser share: the baseline, and the reports. */
#ifndef ASSAY_VERDICT_H
#define ASSAY_VERDICT_H

#include "cli/parser_options.h"
#include "report/report.h"

enum { REPORT_JSON, REPORT_JUNIT, REPORT_TAP, REPORT_COUNT };
enum { FINDINGS_PRINTED = 10 };

typedef struct verdict_options {
    const char *baseline, *files[REPORT_COUNT];
    bool update;
    text_style style;
    const char *inputs[3]; /* other files that the command reads, or NULL */
} verdict_options;

#define VERDICT_OPTIONS(options)                                                                   \
    {"baseline", "FILE", "the known failures", .text = &(options).baseline},                       \
        {"update-baseline", NULL, "make the baseline match this run", .flag = &(options).update},  \
        {"json", "FILE", "save the results, for tools and 'xmlassay report'",                      \
         .text = &(options).files[REPORT_JSON]},                                                   \
        {"junit", "FILE", "write JUnit XML", .text = &(options).files[REPORT_JUNIT]},              \
        {"tap", "FILE", "write TAP", .text = &(options).files[REPORT_TAP]},                        \
        {"findings", "N", "print the N gravest findings (default 10)",                             \
         .number = &(options).style.most_findings},                                                \
        {"brief", NULL, "print two lines for each finding, and few for the scores",                \
         .flag = &(options).style.brief},                                                          \
    {                                                                                              \
        "verbose", NULL, "print every finding, known ones too, and name every case", 'v',          \
            .flag = &(options).style.verbose                                                       \
    }

/* Exits at a mistake in them, and fills in the defaults. */
void check_verdict_options(verdict_options *options);

/* Lets the parser end. Returns how it failed at that, having said so, or NULL. */
const char *finish_parser(tested_parser *parser);

/* Unless the run stopped early. Afterwards it stands against the new baseline. */
void update_baseline(run *r);

/* Writes the files that the options name. Returns false if one took the place of the text. */
bool write_reports(const verdict_options *options, const run_report *report);

/* For a command line that reruns a case: an option if it has a value, and the words that name the
 * parser. `operands` end with NULL. */
void append_option(xmlref_buffer *command, const char *name, const char *value);
void append_parser(xmlref_buffer *command, const parser_options *options, char **operands);

#endif
