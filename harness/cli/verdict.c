#include "cli/verdict.h"

#include "cli/commands.h"
#include "run/update.h"
#include "support/display.h"
#include "support/files.h"

/* The files that a command writes must be none of those that it reads, and no two the same. */
static void check_destinations(const verdict_options *o)
{
    static const char *const names[] = {"--json", "--junit", "--tap"};
    const char *paths[] = {o->files[REPORT_JSON], o->files[REPORT_JUNIT], o->files[REPORT_TAP],
                           o->baseline,           o->inputs[0],           o->inputs[1],
                           o->inputs[2]};
    for (size_t i = 0; i < REPORT_COUNT; i++) {
        if (!paths[i] || strcmp(paths[i], "-") == 0 || strcmp(paths[i], "/dev/null") == 0)
            continue;
        for (size_t k = i + 1; k < LENGTH(paths); k++)
            if (paths[k] && is_same_file(paths[i], paths[k]))
                cli_die("%s would overwrite %s, which this command also uses", names[i], paths[k]);
    }
}

void check_verdict_options(verdict_options *o)
{
    if (o->update && (!o->baseline || strcmp(o->baseline, "-") == 0))
        cli_misuse("--update-baseline needs --baseline FILE");
    if (!o->style.most_findings)
        o->style.most_findings = FINDINGS_PRINTED;
    check_destinations(o);
}

const char *finish_parser(tested_parser *parser)
{
    if (parser_finish(parser))
        return NULL;
    print_lines(stderr, "xmlassay: ", "  ", xmlref_string_of(failure_message()));
    return keep_format("%s", failure_message());
}

void update_baseline(run *r)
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

bool write_reports(const verdict_options *o, const run_report *report)
{
    static void (*const writers[])(xmlref_buffer *, const run_report *) = {
        [REPORT_JSON] = write_json, [REPORT_JUNIT] = write_junit, [REPORT_TAP] = write_tap};
    bool printed = false;
    for (int format = 0; format < REPORT_COUNT; format++) {
        if (!o->files[format])
            continue;
        check_destinations(o); /* A new file can be told from others only once it exists. */
        xmlref_buffer out = BUFFER;
        writers[format](&out, report);
        or_die(save_file(o->files[format], xmlref_buffer_string(&out)));
        xmlref_buffer_free(&out);
        printed |= strcmp(o->files[format], "-") == 0;
    }
    return !printed;
}

void append_option(xmlref_buffer *command, const char *name, const char *value)
{
    if (value) {
        show_argument(command, name);
        show_argument(command, value);
    }
}

void append_parser(xmlref_buffer *command, const parser_options *options, char **operands)
{
    append_option(command, "--timeout", options->timeout);
    append_option(command, "--output", options->output);
    append_option(command, "--adapter", options->adapter);
    if (*operands)
        show_argument(command, "--");
    for (; *operands; operands++)
        show_argument(command, *operands);
}
