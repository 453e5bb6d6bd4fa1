/* JUnit XML and TAP, for CI systems. Cases that do not apply to the parser are left out. */
#include "report/report.h"

#include "support/display.h"
#include "xmlref/output.h"

static bool is_listed(const run *r, size_t index)
{
    return r->chosen[index] && r->records[index].status != STATUS_NOT_APPLICABLE;
}

static size_t count_tests(const run_report *report)
{
    size_t count = report->stale + (report->exit_failure != NULL);
    for (int status = 0; status < STATUS_NOT_APPLICABLE; status++)
        count += report->summary.total.statuses[status];
    return count;
}

static const char *skip_reason(const run *r, const case_record *record)
{
    return record->status == STATUS_KNOWN     ? r->known->blocks[record->excuse->block].reason
           : record->status == STATUS_REFUSED ? "the parser declines what it need not read"
           : record->status == STATUS_NOT_RUN ? "the run stopped early"
                                              : "it needs a feature that the profile omits";
}

static void put_attribute(xmlref_buffer *out, const char *name, xmlref_string value)
{
    xmlref_buffer_format(out, " %s=\"", name);
    xmlref_escape_value(out, value);
    xmlref_buffer_append_text(out, "\"");
}

static void put_junit_case(xmlref_buffer *out, xmlref_string family, const char *name)
{
    xmlref_buffer_append_text(out, "<testcase");
    put_attribute(out, "classname", family);
    put_attribute(out, "name", xmlref_string_of(name));
}

static void put_junit_failure(xmlref_buffer *out, const char *message, xmlref_buffer *text)
{
    xmlref_buffer_format(out, "><failure message=\"%s\">", message);
    xmlref_escape_text(out, xmlref_buffer_string(text));
    xmlref_buffer_append_text(out, "</failure></testcase>\n");
    text->length = 0;
}

void write_junit(xmlref_buffer *out, const run_report *report)
{
    const run *r = report->run;
    const size_t *statuses = report->summary.total.statuses;
    size_t tests = count_tests(report);
    size_t failures = statuses[STATUS_FAIL] + report->stale + (report->exit_failure != NULL);
    xmlref_buffer text = BUFFER;
    xmlref_buffer_append_text(out,
                              "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites><testsuite");
    put_attribute(out, "name", xmlref_string_of(r->profile.name));
    xmlref_buffer_format(
        out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\" time=\"%.3f\">\n", tests,
        failures, tests - failures - statuses[STATUS_PASS], r->seconds);
    for (size_t i = 0; i < r->suite->count; i++) {
        const case_record *record = &r->records[i];
        const char *id = r->suite->cases[i].request.id;
        if (!is_listed(r, i))
            continue;
        put_junit_case(out, (xmlref_string){id, strcspn(id, "/")}, id);
        if (record->status == STATUS_PASS) {
            xmlref_buffer_append_text(out, "/>\n");
        } else if (record->status == STATUS_FAIL) {
            describe_failure(report, i, append_described, &text);
            put_junit_failure(out, assay_outcome_names[record->judged.observed], &text);
        } else {
            xmlref_buffer_append_text(out, "><skipped");
            put_attribute(out, "message", xmlref_string_of(skip_reason(r, record)));
            xmlref_buffer_append_text(out, "/></testcase>\n");
        }
    }
    for (size_t i = 0; r->known && i < r->known->count; i++) {
        if (r->known->entries[i].state == ENTRY_STALE) {
            put_junit_case(out, xmlref_string_of("baseline"), r->known->entries[i].id);
            describe_stale(&text, r->known, &r->known->entries[i]);
            put_junit_failure(out, "stale", &text);
        }
    }
    if (report->exit_failure) {
        put_junit_case(out, xmlref_string_of("parser"), "exit");
        append_printable(&text, xmlref_string_of(report->exit_failure));
        put_junit_failure(out, "crash", &text);
    }
    xmlref_buffer_append_text(out, "</testsuite></testsuites>\n");
    xmlref_buffer_free(&text);
}

/* In a test line, '#' would begin a directive. */
static void put_tap_text(xmlref_buffer *out, const char *text)
{
    while (*text) {
        size_t plain = strcspn(text, "#\\");
        xmlref_escape_terminal(out, (xmlref_string){text, plain});
        text += plain;
        if (*text)
            xmlref_buffer_format(out, "\\%c", *text++);
    }
}

/* A JSON string is a YAML one too. Items of a list, because a label can repeat. */
static void put_yaml_field(void *out, const char *label, const char *text)
{
    xmlref_buffer_format(out, "    - %s: ", label);
    xmlref_escape_json(out, xmlref_string_of(text));
    xmlref_buffer_append_text(out, "\n");
}

void write_tap(xmlref_buffer *out, const run_report *report)
{
    const run *r = report->run;
    size_t number = 0;
    xmlref_buffer_format(out, "TAP version 13\n1..%zu\n", count_tests(report));
    for (size_t i = 0; i < r->suite->count; i++) {
        const case_record *record = &r->records[i];
        if (!is_listed(r, i))
            continue;
        xmlref_buffer_format(out, "%s %zu - ", is_failure(record->status) ? "not ok" : "ok",
                             ++number);
        put_tap_text(out, r->suite->cases[i].request.id);
        if (record->status == STATUS_FAIL) {
            xmlref_buffer_append_text(out, "\n  ---\n  failure:\n");
            describe_failure(report, i, put_yaml_field, out);
            xmlref_buffer_append_text(out, "  ...");
        } else if (record->status != STATUS_PASS) {
            xmlref_buffer_format(out, " # %s ", record->status == STATUS_KNOWN ? "TODO" : "SKIP");
            put_tap_text(out, skip_reason(r, record));
        }
        xmlref_buffer_append_text(out, "\n");
    }
    for (size_t i = 0; r->known && i < r->known->count; i++) {
        if (r->known->entries[i].state == ENTRY_STALE) {
            xmlref_buffer text = BUFFER;
            describe_stale(&text, r->known, &r->known->entries[i]);
            xmlref_buffer_format(out, "not ok %zu - ", ++number);
            put_tap_text(out, keep_buffer(&text));
            xmlref_buffer_append_text(out, "\n");
        }
    }
    if (report->exit_failure) {
        xmlref_buffer_format(out, "not ok %zu - the parser's exit\n  ---\n  failure:\n", ++number);
        put_yaml_field(out, "actual", report->exit_failure);
        xmlref_buffer_append_text(out, "  ...\n");
    }
}
