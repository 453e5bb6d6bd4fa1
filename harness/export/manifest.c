#include "export/manifest.h"

#include "export/names.h"
#include "support/failure.h"
#include "trace/line.h"

static void put_comma(xmlref_buffer *out)
{
    if (!strchr("[{", out->data[out->length - 1]))
        xmlref_buffer_append_text(out, ",");
}

static void put_item(xmlref_buffer *out, xmlref_string text)
{
    put_comma(out);
    xmlref_escape_json(out, text);
}

/* `opening` is the start of the value. */
static void put_member(xmlref_buffer *out, const char *name, const char *opening)
{
    put_item(out, xmlref_string_of(name));
    xmlref_buffer_format(out, ":%s", opening);
}

static void put_text(xmlref_buffer *out, const char *name, const char *text)
{
    if (!text)
        return;
    put_member(out, name, "");
    xmlref_escape_json(out, xmlref_string_of(text));
}

/* Takes the text from the buffer, and frees that. */
static void put_made(xmlref_buffer *out, const char *name, xmlref_buffer *text)
{
    put_text(out, name, buffer_text(text));
    xmlref_buffer_free(text);
}

static void put_words(xmlref_buffer *out, const char *name, const char *list)
{
    put_member(out, name, "[");
    for (xmlref_string word; assay_next_word(&list, &word);)
        put_item(out, word);
    xmlref_buffer_append_text(out, "]");
}

static void put_base64(xmlref_buffer *out, const char *name, xmlref_string bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    put_member(out, name, "\"");
    for (size_t at = 0; at < bytes.length; at += 3) {
        uint8_t group[3] = {0};
        size_t count = bytes.length - at < 3 ? bytes.length - at : 3;
        memcpy(group, bytes.data + at, count);
        unsigned bits = (unsigned)group[0] << 16 | (unsigned)group[1] << 8 | group[2];
        char text[] = "====";
        for (size_t i = 0; i <= count; i++)
            text[i] = digits[bits >> (18 - 6 * i) & 63];
        xmlref_buffer_append(out, text, 4);
    }
    xmlref_buffer_append_text(out, "\"");
}

static void put_input(case_manifest *m, const test_case *test)
{
    const assay_request *request = &test->request;
    if (m->in_files) {
        xmlref_buffer name = BUFFER;
        append_document_name(&name, test);
        put_made(&m->out, "file", &name);
        return;
    }
    put_base64(&m->out, "document", request->document);
    if (!request->entity_count)
        return;
    put_member(&m->out, "entities", "{");
    for (size_t i = 0; i < request->entity_count; i++)
        put_base64(&m->out, request->entities[i].name, request->entities[i].bytes);
    xmlref_buffer_append_text(&m->out, "}");
}

/* The fields of a trace are JSON already, so only the spaces between them change. */
static void put_event(xmlref_buffer *out, xmlref_string line)
{
    const char *end = line.data + line.length, *p = memchr(line.data, ' ', line.length);
    p = p ? p : end;
    put_comma(out);
    xmlref_buffer_format(out, "[\"%.*s\"", (int)(p - line.data), line.data);
    for (bool quoted = false; p < end; p++) {
        quoted ^= *p == '"';
        size_t length = 1 + (*p == '\\');
        xmlref_buffer_append(out, *p == ' ' && !quoted ? "," : p, length);
        p += length - 1;
    }
    xmlref_buffer_append_text(out, "]");
}

static bool put_events(case_manifest *m, xmlref_string trace, unsigned facets)
{
    xmlref_buffer normal = BUFFER;
    bool good = assay_normalise(&m->reader, trace, facets, XMLREF_TRACE, &normal);
    /* Without that facet, an unread entity may be dropped or kept as text. */
    if (good && (facets & ASSAY_SKIPPED || !m->reader.skipped.count)) {
        put_member(&m->out, "events", "[");
        trace = xmlref_buffer_string(&normal);
        for (xmlref_string line; assay_next_line(&trace, &line);)
            put_event(&m->out, line);
        xmlref_buffer_append_text(&m->out, "]");
    }
    xmlref_buffer_free(&normal);
    return good;
}

static bool put_result(case_manifest *m, const test_case *test, const case_result *result,
                       unsigned facets)
{
    xmlref_buffer *out = &m->out, text = BUFFER;
    put_text(out, "verdict", result->verdict == ASSAY_ACCEPT ? "accept" : "reject");
    put_text(out, "outcome", assay_outcome_names[result->verdict]);
    if (m->in_files || result->verdict != ASSAY_ACCEPT) {
        append_clause(&text, test, result);
        put_made(out, "clause", &text);
    }
    if (result->keep_count) {
        put_member(out, "keep", "[");
        for (size_t i = 0; i < result->keep_count; i++)
            put_item(out, m->suite->keeps[result->first_keep + i]);
        xmlref_buffer_append_text(out, "]");
    }
    if (!result->trace.data)
        return true;
    if (!m->in_files)
        return put_events(m, result->trace, facets) ||
               fail("the trace of %s is damaged", test->request.id);
    static const char *const kinds[] = {"trace", "canonical"};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        append_result_name(&text, test, result, kinds[i]);
        put_made(out, kinds[i], &text);
    }
    return true;
}

static void put_features(case_manifest *m, const char *list, bool mandatory)
{
    bool wanted;
    for (xmlref_string name; next_condition(&list, &name, &wanted);) {
        const suite_feature *feature = suite_find_feature(m->suite, name);
        if ((wanted && feature &&
             (feature->class == FEATURE_MANDATORY || feature->class == FEATURE_CAPACITY)) ==
            mandatory)
            put_item(&m->out, (xmlref_string){name.data - !wanted, name.length + !wanted});
    }
}

static bool put_all_results(case_manifest *m, const test_case *test)
{
    xmlref_buffer *out = &m->out;
    if (m->in_files) {
        put_words(out, "rules", test->rules);
        put_text(out, "tier", test->core ? "core" : "full");
    }
    put_member(out, "needs", "[");
    put_features(m, test->needs, false);
    put_features(m, test->results->when, false);
    xmlref_buffer_append_text(out, "]");
    put_member(out, "uses", "[");
    put_features(m, test->needs, true);
    xmlref_buffer_append_text(out, "]");
    bool good = put_result(m, test, test->results, ASSAY_ALL_FACETS);
    if (test->result_count == 1)
        return good;
    put_words(out, "when", test->results->when);
    put_member(out, "otherwise", "[");
    for (size_t i = 1; good && i < test->result_count; i++) {
        put_comma(out);
        xmlref_buffer_append_text(out, "{");
        good = put_result(m, test, &test->results[i], ASSAY_ALL_FACETS);
        put_words(out, "when", test->results[i].when);
        xmlref_buffer_append_text(out, "}");
    }
    xmlref_buffer_append_text(out, "]");
    return good;
}

bool manifest_add(case_manifest *m, const test_case *test, const case_plan *plan)
{
    xmlref_buffer *out = &m->out;
    xmlref_buffer_append_text(out, "{");
    put_text(out, "id", test->request.id);
    put_input(m, test);
    put_text(out, "about", test->about);
    put_text(out, "mode", assay_mode_names[plan ? plan->mode : test->request.mode]);
    put_text(out, "twin", test->twin_id);
    put_text(out, "content_type", test->request.content_type);
    put_text(out, "chunks", test->request.chunks);
    if (plan && plan->off)
        put_words(out, "off", plan->off);
    bool good = plan ? put_result(m, test, plan->result, plan->facets) : put_all_results(m, test);
    put_text(out, "licence", m->licence);
    m->licence = NULL;
    xmlref_buffer_append_text(out, "}\n");
    return good;
}

void manifest_free(case_manifest *m)
{
    xmlref_buffer_free(&m->out);
    assay_reader_free(&m->reader);
}
