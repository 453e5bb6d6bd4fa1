/* The words about a case that every format shares. */
#include "report/report.h"

#include "support/display.h"

void describe_input(const assay_request *request, size_t most, field_function *field, void *user)
{
    xmlref_buffer text = BUFFER;
    if (request->before.data) {
        show_bytes(&text, request->before, most);
        field(user, "before", buffer_text(&text));
        text.length = 0;
    }
    if (request->build && request->document.length <= most)
        append_printable(&text, request->document);
    else
        show_bytes(&text, request->document, most);
    field(user, request->build ? "events" : "document", buffer_text(&text));
    for (size_t i = 0; i < request->entity_count; i++) {
        text.length = 0;
        xmlref_buffer_format(&text, "%s:\n", request->entities[i].name);
        show_bytes(&text, request->entities[i].bytes, most);
        field(user, "entity", buffer_text(&text));
    }
    xmlref_buffer_free(&text);
    if (request->mode != ASSAY_STRICT)
        field(user, "mode", assay_mode_names[request->mode]);
    const char *const settings[][2] = {
        {"off", request->off},       {"served as", request->content_type},
        {"chunks", request->chunks}, {"units", request->units},
        {"unset", request->unset},   {"on error", request->after_error},
        {"write", request->write},   {"build", request->build}};
    for (size_t i = 0; i < LENGTH(settings); i++)
        if (settings[i][1])
            field(user, settings[i][0], settings[i][1]);
}

void describe_failure(const run_report *report, size_t index, field_function *field, void *user)
{
    const test_case *test = &report->run->suite->cases[index];
    const case_record *record = &report->run->records[index];
    const xmlref_rule_info *rule = case_rule(test, record->plan.result);
    xmlref_buffer text = BUFFER;
    field(user, "case", test->request.id);
    field(user, "about", test->about);
    if (area_of(group_of(test, &record->plan)) < AREA_RECOVERY) {
        if (rule)
            field(user, "rule", rule->id);
        append_clause(&text, test, record->plan.result);
        field(user, "clause", buffer_text(&text));
    }
    if (test->path)
        field(user, "file", test->path);
    assay_request request = run_request(report->run, index);
    if (test->recipe)
        field(user, "recipe", growth_recipe_line(test));
    else
        describe_input(&request, DOCUMENT_SHOWN, field, user);
    if (record->judged.written)
        field(user, "written", record->judged.written);
    field(user, "expected", record->judged.expected);
    field(user, "actual", record->judged.actual);
    text.length = 0;
    xmlref_buffer_append_text(&text, report->rerun_before);
    show_argument(&text, test->request.id);
    xmlref_buffer_append_text(&text, report->rerun_after);
    field(user, "rerun", buffer_text(&text));
    xmlref_buffer_free(&text);
}

void print_described(void *user, const char *label, const char *text)
{
    (void)user;
    print_field(label, "%s", text);
}

void append_described(void *buffer, const char *label, const char *text)
{
    xmlref_buffer_format(buffer, "%s: %s\n", label, text);
}

void describe_stale(xmlref_buffer *out, const baseline *known, const baseline_entry *entry)
{
    xmlref_buffer_format(out, "%s:%zu: stale entry: no case under '%s' fails with '%s' any more",
                         known->path, entry->line, entry->pattern,
                         assay_outcome_names[entry->observed]);
}
