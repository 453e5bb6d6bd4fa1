/* Saved results. They hold all that the HTML report shows, so they outlive the suite's release. */
#include "report/report.h"

#include "support/display.h"
#include "xmlref/output.h"

/* `before` is the punctuation that comes first. */
static void put_text(xmlref_buffer *out, const char *before, const char *name, const char *text)
{
    xmlref_buffer_append_text(out, before);
    xmlref_escape_json(out, xmlref_string_of(name));
    xmlref_buffer_append_text(out, ":");
    xmlref_escape_json(out, xmlref_string_of(text));
}

/* Drops the comma after the last item of a list, and closes it. */
static void close_list(xmlref_buffer *out, const char *end)
{
    out->length -= out->data[out->length - 1] == ',';
    xmlref_buffer_append_text(out, end);
}

static void put_ratio(xmlref_buffer *out, const char *name, ratio counts)
{
    xmlref_buffer_format(out, ",\"%s\":[%zu,%zu]", name, counts.right, counts.of);
}

static void put_score(xmlref_buffer *out, const char *before, const char *name, int score)
{
    xmlref_buffer_format(out, "%s\"%s\":", before, name);
    if (score < 0)
        xmlref_buffer_append_text(out, "null");
    else
        xmlref_buffer_format(out, "%d.%d", score / 10, score % 10);
}

static void put_flag(xmlref_buffer *out, const char *name, bool value)
{
    xmlref_buffer_format(out, ",\"%s\":%s", name, value ? "true" : "false");
}

static void put_tally(xmlref_buffer *out, const tally *counts)
{
    put_score(out, "{", "score", score_of(counts));
    put_ratio(out, "good", counts->good);
    put_ratio(out, "bad", counts->bad);
    put_ratio(out, "verdicts", counts->verdicts);
    put_ratio(out, "outputs", counts->outputs);
    for (int status = 0; status < STATUS_COUNT; status++)
        xmlref_buffer_format(out, ",\"%s\":%zu", status_names[status], counts->statuses[status]);
    xmlref_buffer_append_text(out, "}");
}

/* Those from `first_optional` on are left out if they have no case. */
static void put_tallies(xmlref_buffer *out, const char *name, const tally *tallies,
                        const char *const *names, size_t count, size_t first_optional)
{
    xmlref_buffer_format(out, ",\n\"%s\":{", name);
    for (size_t i = 0; i < count; i++) {
        if (i >= first_optional && !cases_in(&tallies[i]))
            continue;
        xmlref_buffer_format(out, "\n\"%s\":", names[i]);
        put_tally(out, &tallies[i]);
        xmlref_buffer_append_text(out, ",");
    }
    close_list(out, "}");
}

static void put_scores(xmlref_buffer *out, const run_report *report)
{
    const run_summary *summary = &report->summary;
    put_score(out, ",\n", "conformance", report->scores.conformance);
    put_score(out, ",", "within-scope", report->scores.within_scope);
    put_flag(out, "partial", report->scores.partial);
    xmlref_buffer omissions = BUFFER;
    list_omissions(report->run, &omissions);
    xmlref_buffer_append_text(out, ",\n\"omits\":[");
    for (size_t i = 0; i < COUNT(&omissions, char *); i++) {
        xmlref_escape_json(out, xmlref_string_of(ITEMS(&omissions, char *)[i]));
        xmlref_buffer_append_text(out, ",");
    }
    xmlref_buffer_free(&omissions);
    close_list(out, "],\n\"total\":");
    put_tally(out, &summary->total);
    put_tallies(out, "scores", summary->areas, area_names, AREA_COUNT, AREA_GROWTH);
    put_tallies(out, "groups", summary->groups, group_names, GROUP_COUNT, GROUP_GROWTH);
    put_tallies(out, "damage", summary->damage, group_names, GROUP_COUNT, 0);
}

static void put_pair(void *out, const char *label, const char *text)
{
    xmlref_buffer_format(out, "[\"%s\",", label);
    xmlref_escape_json(out, xmlref_string_of(text));
    xmlref_buffer_append_text(out, "],");
}

static void put_failure(xmlref_buffer *out, const run_report *report, size_t index)
{
    const test_case *test = &report->run->suite->cases[index];
    const case_record *record = &report->run->records[index];
    put_text(out, "\n{", "id", test->request.id);
    put_text(out, ",", "observed", assay_outcome_names[record->judged.observed]);
    put_text(out, ",", "group", group_names[group_of(report->run, index)]);
    xmlref_buffer_append_text(out, ",\"details\":[");
    describe_failure(report, index, put_pair, out);
    close_list(out, "]");
    if (test->twin) {
        xmlref_buffer_append_text(out, ",\"twin\":[");
        put_pair(out, "case", test->twin_id);
        describe_input(&test->twin->request, DOCUMENT_SHOWN, put_pair, out);
        close_list(out, "]");
    }
    xmlref_buffer_append_text(out, "},");
}

static void put_causes(xmlref_buffer *out, const run_report *report)
{
    xmlref_buffer_append_text(out, ",\n\"causes\":[");
    for (size_t i = 0; i < report->findings.count; i++) {
        const finding *cause = &report->findings.items[i];
        put_text(out, "\n{", "title", cause->title);
        put_text(out, ",", "gravity", gravity_names[cause->gravity]);
        put_text(out, ",", "shared", cause->shared);
        put_flag(out, "known", cause->known);
        put_flag(out, "new-cases", cause->new_cases);
        xmlref_buffer_append_text(out, ",\"failures\":[");
        for (size_t k = 0; k < cause->count; k++)
            put_failure(out, report, cause->cases[k]);
        close_list(out, "]},");
    }
    close_list(out, "],\n\"stale\":[");
    const baseline *known = report->run->known;
    for (size_t i = 0; known && i < known->count; i++) {
        if (known->entries[i].state == ENTRY_STALE) {
            put_text(out, "\n{", "pattern", known->entries[i].id);
            xmlref_buffer_format(out, ",\"line\":%zu},", known->entries[i].line);
        }
    }
    close_list(out, "]");
}

static void put_growth(xmlref_buffer *out, const run *r)
{
    xmlref_buffer_append_text(out, ",\n\"growth\":{");
    for (size_t i = 0; i < r->suite->count; i++) {
        if (r->records[i].growth) {
            xmlref_buffer_append_text(out, "\n");
            xmlref_escape_json(out, xmlref_string_of(r->suite->cases[i].request.id));
            xmlref_buffer_append_text(out, ":");
            growth_write_json(out, r->records[i].growth);
            xmlref_buffer_append_text(out, ",");
        }
    }
    close_list(out, "}");
}

void write_json(xmlref_buffer *out, const run_report *report)
{
    const run *r = report->run;
    xmlref_buffer profile = BUFFER;
    profile_write(&profile, &r->profile, r->suite, false);
    xmlref_buffer_append_text(out, "{\"format\":\"xmlassay-results\",\"version\":1");
    put_text(out, ",\n", "xmlassay", XMLASSAY_VERSION);
    put_text(out, ",\n", "suite", r->suite->name);
    put_text(out, ",\n\"parser\":{", "name", r->profile.name);
    put_text(out, ",", "version", r->profile.version);
    put_text(out, ",", "profile", keep_buffer(&profile));
    put_text(out, "},\n", "stopped", r->stopped);
    put_text(out, ",\n", "exit-failure", report->exit_failure);
    xmlref_buffer_format(out, ",\n\"seconds\":%.3f", r->seconds);
    put_scores(out, report);
    put_causes(out, report);
    put_growth(out, r);
    xmlref_buffer_append_text(out, ",\n\"cases\":{");
    for (size_t i = 0; i < r->suite->count; i++) {
        if (r->chosen[i]) {
            put_text(out, "\n", r->suite->cases[i].request.id, status_names[r->records[i].status]);
            xmlref_buffer_append_text(out, ",");
        }
    }
    close_list(out, "}}\n");
}
