/* The words about a case that every format shares. */
#include "report/report.h"

#include "support/display.h"

run_report report_on(const run *r)
{
    return (run_report){.run = r,
                        .summary = summarise(r),
                        .scores = score_run(r),
                        .findings = list_findings(r),
                        .stale = baseline_count(r->known, ENTRY_STALE)};
}

bool is_red(const run_report *report)
{
    return report->findings.unknown || report->stale || report->run->stopped ||
           report->exit_failure;
}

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

/* A case's `about` names the bug that it looks for, which need not be the one that it found. */
static void describe_rule(const run *r, size_t index, field_function *field, void *user)
{
    const test_case *test = &r->suite->cases[index];
    const case_result *result = r->records[index].plan.result;
    const xmlref_rule_info *rule = case_rule(test, result);
    rule_group group = group_of(r, index);
    if (group == GROUP_RECOVERY && damage_of(test) != GROUP_OTHER)
        field(user, "damage", group_names[damage_of(test)]);
    if (!is_governed(area_of(group)) || !(rule || test->sections))
        return;
    if (r->suite->catalog && *test->about)
        field(user, "about", test->about);
    if (rule)
        field(user, "rule", rule->id);
    xmlref_buffer text = BUFFER;
    append_clause(&text, test, result);
    field(user, "clause", buffer_text(&text));
    xmlref_buffer_free(&text);
}

/* Of a case's several results, the profile has picked one, and the reader must know why. */
static void describe_choices(const run *r, size_t index, field_function *field, void *user)
{
    const case_result *result = r->records[index].plan.result;
    if (!result || !result->when)
        return;
    xmlref_buffer text = BUFFER;
    xmlref_string name;
    bool wanted;
    for (const char *rest = result->when; next_condition(&rest, &name, &wanted);)
        xmlref_buffer_format(&text, "%s %s %.*s", text.length ? ", and" : "the profile",
                             wanted ? "has" : "lacks", (int)name.length, name.data);
    if (text.length)
        field(user, "given", buffer_text(&text));
    xmlref_buffer_free(&text);
}

static void describe_history(const run *r, size_t index, field_function *field, void *user)
{
    if (!r->known || r->records[index].status != STATUS_FAIL)
        return;
    const baseline_entry *former = baseline_former(r->known, index);
    xmlref_buffer text = BUFFER;
    if (former)
        xmlref_buffer_format(&text, "%s:%zu has it as '%s'%s", r->known->path, former->line,
                             assay_outcome_names[former->observed],
                             former->observed == r->records[index].judged.observed
                                 ? ", but with another output"
                                 : "");
    else if (is_new_case(r->known, &r->suite->cases[index]))
        xmlref_buffer_format(&text, "the case is new: edition %u of the suite added it",
                             r->suite->cases[index].since);
    if (text.length)
        field(user, "baseline", buffer_text(&text));
    xmlref_buffer_free(&text);
}

void describe_failure(const run_report *report, size_t index, field_function *field, void *user)
{
    const test_case *test = &report->run->suite->cases[index];
    const case_record *record = &report->run->records[index];
    xmlref_buffer text = BUFFER;
    bool own = report->run->own_inputs;
    field(user, own ? "file" : "case", test->request.id);
    describe_rule(report->run, index, field, user);
    describe_choices(report->run, index, field, user);
    if (test->path)
        field(user, "file", test->path);
    assay_request request = run_request(report->run, index);
    if (test->recipe)
        field(user, "recipe", growth_recipe_line(test));
    else if (!own || case_size(test) <= DOCUMENT_SHOWN)
        describe_input(&request, DOCUMENT_SHOWN, field, user);
    if (record->judged.written)
        field(user, "written", record->judged.written);
    if (record->place)
        field(user, "where", record->place);
    field(user, "expected", record->judged.expected);
    field(user, "actual", record->judged.actual);
    describe_history(report->run, index, field, user);
    xmlref_buffer_append_text(&text, report->rerun_before);
    show_argument(&text, test->request.id);
    xmlref_buffer_append_text(&text, report->rerun_after);
    field(user, "rerun", buffer_text(&text));
    xmlref_buffer_free(&text);
}

void print_described(void *user, const char *label, const char *text)
{
    (void)user;
    if (strcmp(label, "rerun") == 0)
        print_field(label, "%s%s", report_program, text + strlen("xmlassay"));
    else
        print_field(label, "%s", text);
}

void append_described(void *buffer, const char *label, const char *text)
{
    xmlref_buffer_format(buffer, "%s: %s\n", label, text);
}

void describe_stale(xmlref_buffer *out, const baseline *known, const baseline_entry *entry)
{
    xmlref_buffer_format(out,
                         entry->kind == ENTRY_PATTERN
                             ? "%s:%zu: stale entry: no case under '%s' fails with '%s' any more"
                             : "%s:%zu: stale entry: '%s' does not fail with '%s' any more",
                         known->path, entry->line, entry->id, assay_outcome_names[entry->observed]);
}
