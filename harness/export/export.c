#include "export/export.h"

#include "options.h"
#include "run/plan.h"
#include "support/files.h"
#include "trace/trace.h"

/* The choices that a W3C-format catalog can speak of, or takes for granted. */
#define CATALOG_CHOICES                                                                            \
    "namespaces xml11 external-general external-parameter internal-parameter validating"

typedef struct exporter {
    test_suite *suite;
    const char *folder;
    parser_profile catalog_parser;
    assay_reader reader;
    xmlref_buffer manifest, catalog, path, canonical;
} exporter;

/* The name, within the folder, of one of a case's files. It lives until the next call. */
static const char *case_file(exporter *e, const test_case *test, const char *ending)
{
    e->path.length = 0;
    xmlref_buffer_format(&e->path, "%s/cases/%s%s", e->folder, test->request.id, ending);
    const char *name = e->path.data + strlen(e->folder) + 1;
    if (strstr(name, "/../"))
        cli_die("the case %s would lie outside the folder", test->request.id);
    return name;
}

static const char *document_file(exporter *e, const test_case *test)
{
    return case_file(e, test, test->request.entity_count ? ".files/" ASSAY_DOCUMENT_NAME : ".xml");
}

static const char *result_file(exporter *e, const test_case *test, const case_result *result,
                               const char *extension)
{
    char ending[48];
    if (result == test->results)
        snprintf(ending, sizeof ending, ".%s", extension);
    else
        snprintf(ending, sizeof ending, ".%td.%s", result - test->results + 1, extension);
    return case_file(e, test, ending);
}

static void put_text(xmlref_buffer *out, const char *name, const char *text)
{
    if (!text)
        return;
    xmlref_buffer_format(out, ",\"%s\":", name);
    xmlref_escape_json(out, xmlref_string_of(text));
}

static void put_item(xmlref_buffer *out, xmlref_string text)
{
    xmlref_buffer_append_text(out, out->data[out->length - 1] == '[' ? "" : ",");
    xmlref_escape_json(out, text);
}

static void put_words(xmlref_buffer *out, const char *name, const char *list)
{
    xmlref_buffer_format(out, ",\"%s\":[", name);
    for (xmlref_string word; assay_next_word(&list, &word);)
        put_item(out, word);
    xmlref_buffer_append_text(out, "]");
}

static void put_features(exporter *e, const char *list, bool mandatory)
{
    bool wanted;
    for (xmlref_string name; next_condition(&list, &name, &wanted);) {
        const suite_feature *feature = suite_find_feature(e->suite, name);
        if ((wanted && feature && feature->class == FEATURE_MANDATORY) == mandatory)
            put_item(&e->manifest, (xmlref_string){name.data - !wanted, name.length + !wanted});
    }
}

static void put_result(exporter *e, const test_case *test, const case_result *result)
{
    xmlref_buffer *out = &e->manifest, clause = BUFFER;
    append_clause(&clause, test, result);
    xmlref_buffer_format(out, "\"verdict\":\"%s\"",
                         result->verdict == ASSAY_ACCEPT ? "accept" : "reject");
    put_text(out, "outcome", assay_outcome_names[result->verdict]);
    put_text(out, "clause", buffer_text(&clause));
    xmlref_buffer_free(&clause);
    if (result->trace.data) {
        put_text(out, "trace", result_file(e, test, result, "trace"));
        write_file(e->path.data, result->trace);
        if (!assay_normalise(&e->reader, result->trace, ASSAY_ALL_FACETS,
                             XMLREF_CANONICAL_NOTATIONS, &e->canonical))
            cli_die("the trace of %s is damaged", test->request.id);
        put_text(out, "canonical", result_file(e, test, result, "canonical"));
        write_file(e->path.data, xmlref_buffer_string(&e->canonical));
    }
    if (result->keep_count) {
        xmlref_buffer_append_text(out, ",\"keep\":[");
        for (size_t i = 0; i < result->keep_count; i++)
            put_item(out, e->suite->keeps[result->first_keep + i]);
        xmlref_buffer_append_text(out, "]");
    }
}

static void put_manifest_line(exporter *e, const test_case *test)
{
    xmlref_buffer *out = &e->manifest;
    xmlref_buffer_append_text(out, "{\"id\":");
    xmlref_escape_json(out, xmlref_string_of(test->request.id));
    put_text(out, "file", document_file(e, test));
    put_text(out, "about", test->about);
    put_words(out, "rules", test->rules);
    put_text(out, "tier", test->core ? "core" : "full");
    put_text(out, "mode", assay_mode_names[test->request.mode]);
    xmlref_buffer_append_text(out, ",\"needs\":[");
    put_features(e, test->needs, false);
    put_features(e, test->results->when, false);
    xmlref_buffer_append_text(out, "],\"uses\":[");
    put_features(e, test->needs, true);
    xmlref_buffer_append_text(out, "]");
    put_text(out, "twin", test->twin_id);
    put_text(out, "content_type", test->request.content_type);
    put_text(out, "chunks", test->request.chunks);
    xmlref_buffer_append_text(out, ",");
    put_result(e, test, test->results);
    if (test->result_count > 1) {
        put_words(out, "when", test->results->when);
        for (size_t i = 1; i < test->result_count; i++) {
            xmlref_buffer_append_text(out, i == 1 ? ",\"otherwise\":[{" : ",{");
            put_result(e, test, &test->results[i]);
            put_words(out, "when", test->results[i].when);
            xmlref_buffer_append_text(out, "}");
        }
        xmlref_buffer_append_text(out, "]");
    }
    xmlref_buffer_append_text(out, "}\n");
}

/* Appends the features that a case's needs and conditions name. Returns false if one is a choice of
 * which a catalog cannot speak. */
static bool gather_features(exporter *e, const test_case *test, xmlref_buffer *names)
{
    for (size_t i = 0; i <= test->result_count; i++) {
        const char *list = i ? test->results[i - 1].when : test->needs;
        bool wanted;
        for (xmlref_string name; next_condition(&list, &name, &wanted);) {
            const suite_feature *feature = suite_find_feature(e->suite, name);
            if (!feature || (feature->class == FEATURE_CHOICE &&
                             !assay_has_word(CATALOG_CHOICES, feature->name)))
                return false;
            xmlref_buffer_format(names, " %s", feature->name);
        }
    }
    return true;
}

/* The W3C suite gives optional encodings the type `error`, by which either verdict is right. */
static const char *catalog_type(const case_plan *plan)
{
    if (plan->result->verdict == ASSAY_INVALID)
        return "invalid";
    if (plan->result->verdict != ASSAY_ACCEPT)
        return "not-wf";
    return plan->needs_encoding ? "error" : plan->mode == ASSAY_VALID ? "valid" : "invalid";
}

static void put_attribute(xmlref_buffer *out, const char *name, const char *value)
{
    if (!value)
        return;
    xmlref_buffer_format(out, " %s=\"", name);
    xmlref_escape_value(out, xmlref_string_of(value));
    xmlref_buffer_append_text(out, "\"");
}

static void put_catalog_test(exporter *e, const test_case *test, const case_plan *plan,
                             const char *features)
{
    static const char *const recommendations[][2] = {{"XML1.0", "XML1.1"}, {"NS1.0", "NS1.1"}};
    static const char *const entities[][2] = {{"none", "parameter"}, {"general", "both"}};
    const xmlref_rule_info *rule = case_rule(test, plan->result);
    bool xml11 = assay_has_word(features, "xml11");
    bool namespaces = !plan->off && assay_has_word(features, "namespaces");
    bool fifth = strstr(features, "fifth-edition") != NULL;
    xmlref_buffer *out = &e->catalog;
    xmlref_buffer_append_text(out, "<TEST");
    put_attribute(out, "ID", test->request.id);
    put_attribute(out, "TYPE", catalog_type(plan));
    put_attribute(out, "URI", document_file(e, test));
    if (plan->result->trace.data)
        put_attribute(out, "OUTPUT", result_file(e, test, plan->result, "canonical"));
    put_attribute(out, "ENTITIES",
                  entities[assay_has_word(features, "external-general")]
                          [assay_has_word(features, "external-parameter")]);
    put_attribute(out, "RECOMMENDATION", recommendations[namespaces][xml11]);
    put_attribute(out, "VERSION", xml11 ? "1.1" : fifth ? "1.0" : NULL);
    put_attribute(out, "EDITION", fifth && !xml11 ? "5" : NULL);
    put_attribute(out, "NAMESPACE", plan->off ? "no" : "yes");
    put_attribute(out, "SECTIONS", rule ? rule->section : "");
    xmlref_buffer_append_text(out, ">");
    xmlref_escape_text(out, xmlref_string_of(test->about));
    xmlref_buffer_append_text(out, "</TEST>\n");
}

static bool add_to_catalog(exporter *e, const test_case *test)
{
    xmlref_buffer features = BUFFER;
    case_plan plan = plan_case(e->suite, &e->catalog_parser, NULL, test);
    bool fits = plan.scope == PLAN_APPLIES && gather_features(e, test, &features);
    if (fits)
        put_catalog_test(e, test, &plan, buffer_text(&features));
    xmlref_buffer_free(&features);
    return fits;
}

static void write_document(exporter *e, const test_case *test)
{
    if (test->request.entity_count) {
        case_file(e, test, ".files");
        write_case_files(&e->path, &test->request);
    } else {
        document_file(e, test);
        write_file(e->path.data, test->request.document);
    }
}

bool is_exportable(const test_case *test)
{
    const assay_request *request = &test->request;
    return !(test->recipe || request->units || request->unset || request->after_error ||
             request->before.data || request->write || request->build);
}

size_t export_cases(test_suite *suite, const bool *chosen, const char *folder)
{
    static const char profile[] = "xmlassay-profile 1\nchoices " CATALOG_CHOICES "\n"
                                  "switches namespaces\n";
    exporter e = {suite,
                  folder,
                  profile_read(suite, "the catalog's profile", xmlref_string_of(profile)),
                  .manifest = BUFFER,
                  .catalog = BUFFER,
                  .path = BUFFER,
                  .canonical = BUFFER};
    size_t catalogued = 0;
    xmlref_buffer_append_text(&e.catalog, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                          "<TESTSUITE PROFILE=\"xmlassay " XMLASSAY_VERSION "\">\n"
                                          "<TESTCASES PROFILE=\"xmlassay\">\n");
    for (size_t i = 0; i < suite->count; i++) {
        if (chosen[i]) {
            write_document(&e, &suite->cases[i]);
            put_manifest_line(&e, &suite->cases[i]);
            catalogued += add_to_catalog(&e, &suite->cases[i]);
        }
    }
    xmlref_buffer_append_text(&e.catalog, "</TESTCASES>\n</TESTSUITE>\n");
    write_file(keep_format("%s/xmlconf.xml", folder), xmlref_buffer_string(&e.catalog));
    write_file(keep_format("%s/" MANIFEST_NAME, folder), xmlref_buffer_string(&e.manifest));
    assay_reader_free(&e.reader);
    xmlref_buffer_free(&e.manifest);
    xmlref_buffer_free(&e.catalog);
    xmlref_buffer_free(&e.path);
    xmlref_buffer_free(&e.canonical);
    return catalogued;
}
