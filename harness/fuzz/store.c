#include "fuzz/store.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "compare/reference.h"
#include "fuzz/likeness.h"
#include "fuzz/sample.h"
#include "run/symptom.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/words.h"

static bool read_number(const char *line, const char *keyword, uint64_t *number)
{
    size_t length = strlen(keyword);
    if (strncmp(line, keyword, length) != 0 || !is_digit((uint8_t)line[length]))
        return false;
    char *end;
    *number = strtoull(line + length, &end, 10);
    return !*end;
}

bool load_bookmark(const char *folder, bookmark *place)
{
    const char *path = keep_format("%s/bookmark", folder);
    xmlref_buffer text = BUFFER;
    bool good = access(path, F_OK) != 0 || load_file(path, &text);
    if (good && text.length) {
        line_reader lines = lines_start(path, xmlref_buffer_string(&text));
        lines_read_format(&lines, "xmlassay-bookmark", 1);
        while (lines_next(&lines))
            if (*lines.text && !read_number(lines.text, "seed ", &place->seed) &&
                !read_number(lines.text, "next ", &place->next))
                lines_mistake(&lines, "expected 'seed' or 'next', and a number");
        good = !lines.failed;
    }
    xmlref_buffer_free(&text);
    return good;
}

static bool write_bookmark(void *user, xmlref_string old, xmlref_buffer *out)
{
    const bookmark *place = user;
    (void)old;
    return xmlref_buffer_format(out, "xmlassay-bookmark 1\nseed %" PRIu64 "\nnext %" PRIu64 "\n",
                                place->seed, place->next);
}

bool save_bookmark(const char *folder, bookmark place)
{
    return change_file(keep_format("%s/bookmark", folder), write_bookmark, &place);
}

const char *finding_id(assay_request request)
{
    xmlref_buffer frames = BUFFER;
    request.id = "";
    assay_request_write(&frames, &request);
    uint64_t hash = hash_on(FIRST_HASH, xmlref_buffer_string(&frames));
    xmlref_buffer_free(&frames);
    return keep_format("fuzz/%012" PRIx64, hash >> 16);
}

/* Whether two lines of a trace part only in or after this field, counted from 0. */
static bool agree_up_to(const char *expected, const char *actual, int field)
{
    for (; field > 0 && *expected && *expected != '\n' && *expected == *actual;
         expected++, actual++)
        field -= expected[0] == '"' && expected[-1] != ' ' && expected[-1] != '\\';
    return field == 0;
}

/* A well-formed document breaks no rule, so this is the one that governs what was misreported. */
static const char *rule_of_output(const trial *t, const assay_request *request)
{
    const judgement *judged = &t->run.records->judged;
    if (judged->observed != ASSAY_WRONG_EVENTS)
        return "document";
    symptom found = symptom_of(t, 0, request);
    xmlref_string expected = xmlref_string_of(judged->expected);
    if (found.expected == ESCAPED('r') || found.actual == ESCAPED('r'))
        return "line-ends";
    if ((begins_with(expected, "start ") && agree_up_to(expected.data, judged->actual, 1)) ||
        (begins_with(expected, "attribute ") && agree_up_to(expected.data, judged->actual, 2)))
        return "ns-scoping";
    if (begins_with(expected, "text ") &&
        (found.expected == ' ' || found.expected == ESCAPED('n') || found.expected == ESCAPED('t')))
        return "white-space";
    static const char *const rules[][2] = {{"attribute-decl ", "att-def"},
                                           {"attribute ", "attribute-normalization"},
                                           {"defaulted ", "attribute-defaults"},
                                           {"text ", "char-data"},
                                           {"start ", "element"},
                                           {"comment ", "comment"},
                                           {"pi ", "pi"},
                                           {"skipped", "entity-skipped"},
                                           {"xml ", "xml-decl"},
                                           {"doctype ", "doctype-decl"},
                                           {"element-decl ", "element-decl"},
                                           {"entity-decl ", "replacement-text"},
                                           {"parameter-decl ", "replacement-text"},
                                           {"notation-decl ", "notation-decl"}};
    const char *lines[] = {judged->expected, judged->actual};
    for (size_t k = 0; k < LENGTH(lines); k++)
        for (size_t i = 0; i < LENGTH(rules); i++)
            if (begins_with(xmlref_string_of(lines[k]), rules[i][0]))
                return rules[i][1];
    return "document";
}

typedef struct addition {
    const test_suite *features;
    xmlref_buffer frames;
    size_t id_length; /* of the first frame */
} addition;

static void write_case(addition *added, trial *t, const assay_request *request, const char *rules)
{
    xmlref_buffer *out = &added->frames, text = BUFFER;
    const test_case *test = t->suite.cases;
    const case_record *record = t->run.records;
    assay_outcome verdict = record->plan.result->verdict;
    assay_request_write(out, request);
    xmlref_buffer_format(&text, "%s ", t->run.profile.name);
    describe_symptom(&text, &record->judged, false);
    assay_frame_write_text(out, "about", buffer_text(&text));
    assay_frame_write_text(out, "tier", "core");
    assay_frame_write_text(out, "rules", rules);
    const bool *namespaces = profile_flag(&t->run.profile, &t->suite, "namespaces");
    text.length = 0;
    xmlref_buffer_append_text(&text, test->needs ? test->needs : "");
    if (t->run.profile.choices_known && !request->write &&
        !assay_has_word(test->needs, "namespaces"))
        xmlref_buffer_append_text(&text, *namespaces ? "namespaces" : "!namespaces");
    assay_frame_write_text(out, "needs", buffer_text(&text));
    assay_frame_write_text(out, "verdict", assay_outcome_names[verdict]);
    if (verdict == ASSAY_ACCEPT) {
        text.length = 0;
        reference_trace(&(asked_input){&t->suite, &t->run.profile, .request = request}, &text);
        assay_frame_write(out, "trace", xmlref_buffer_string(&text));
    }
    xmlref_buffer_free(&text);
}

static void write_header(xmlref_buffer *out, const test_suite *features)
{
    static const char *const classes[] = {[FEATURE_CHOICE] = "choice",
                                          [FEATURE_MANDATORY] = "mandatory",
                                          [FEATURE_ENCODING] = "encoding",
                                          [FEATURE_CAPACITY] = "capacity"};
    assay_frame_write_text(out, "xmlassay-suite", "1");
    for (size_t i = 0; i < features->feature_count; i++) {
        const suite_feature *each = &features->features[i];
        assay_frame_write_text(
            out, "feature", keep_format("%s %s %s", each->name, classes[each->class], each->about));
    }
}

/* An earlier campaign, or one that runs beside this, may have found the same. */
static bool add_case(void *user, xmlref_string old, xmlref_buffer *out)
{
    const addition *added = user;
    xmlref_buffer_append_string(out, old);
    if (!old.length)
        write_header(out, added->features);
    if (!memmem(out->data, out->length, added->frames.data, added->id_length))
        xmlref_buffer_append_string(out, xmlref_buffer_string(&added->frames));
    return true;
}

/* So that a finding can be read, and sent on, without the report of the run that made it. */
static bool save_note(const char *folder, const char *replay, const trial *t, const test_case *test)
{
    const case_record *record = t->run.records;
    xmlref_buffer note = BUFFER;
    xmlref_buffer_format(&note, "%s ", t->run.profile.name);
    describe_symptom(&note, &record->judged, true);
    if (!test->request.write) {
        xmlref_buffer_format(&note, "\nrules: %s\nclause: ", test->rules);
        append_clause(&note, test, NULL);
    }
    if (record->plan.result->verdict != ASSAY_ACCEPT)
        xmlref_buffer_format(&note, "\nexpected: %s", record->judged.expected);
    xmlref_buffer_format(&note, "\nreplay: xmlassay run --id %s%s\n", test->request.id, replay);
    bool saved =
        save_file(keep_format("%s/%s.txt", folder, test->request.id), xmlref_buffer_string(&note));
    xmlref_buffer_free(&note);
    return saved;
}

bool save_finding(const char *folder, const char *replay, trial *t, const assay_request *request,
                  const test_case *like)
{
    const char *broken = t->suite.cases->rules;
    test_case test = {.request = *request,
                      .rules = broken                ? broken
                               : like && like->rules ? like->rules
                                                     : rule_of_output(t, request)};
    addition added = {&t->suite, BUFFER, 0};
    assay_frame_write_text(&added.frames, "case", request->id);
    added.id_length = added.frames.length;
    added.frames.length = 0;
    write_case(&added, t, request, test.rules);
    xmlref_buffer path = BUFFER;
    xmlref_buffer_format(&path, "%s/%s", folder, request->id);
    bool saved = change_file(keep_format("%s/" FINDINGS_FILE, folder), add_case, &added) &&
                 write_case_files(&path, request) && save_note(folder, replay, t, &test);
    xmlref_buffer_free(&path);
    xmlref_buffer_free(&added.frames);
    return saved;
}
