#include "export/xmlconf.h"

#include "export/names.h"
#include "run/plan.h"
#include "xmlref/output.h"

/* The choices that a W3C-format catalog can speak of, or takes for granted. */
#define CATALOG_CHOICES                                                                            \
    "namespaces xml11 external-general external-parameter internal-parameter validating"
/* And those that it takes every parser to lack. */
#define LACKED "stops-at-invalid standalone-skips-subset standalone-skips-parameters"

/* Appends the features that a case's needs and conditions name. Returns false if one is a choice of
 * which a catalog cannot speak. */
static bool gather_features(test_suite *suite, const test_case *test, xmlref_buffer *names)
{
    for (size_t i = 0; i <= test->result_count; i++) {
        const char *list = i ? test->results[i - 1].when : test->needs;
        bool wanted;
        for (xmlref_string name; next_condition(&list, &name, &wanted);) {
            const suite_feature *feature = suite_find_feature(suite, name);
            if (!feature ||
                (feature->class == FEATURE_CHOICE && !assay_has_word(LACKED, feature->name) &&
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

/* Takes the value from the buffer, and frees that. */
static void put_made(xmlref_buffer *out, const char *name, xmlref_buffer *value)
{
    put_attribute(out, name, buffer_text(value));
    xmlref_buffer_free(value);
}

static void put_catalog_test(xmlref_buffer *out, const test_case *test, const case_plan *plan,
                             const char *features)
{
    static const char *const recommendations[][2] = {{"XML1.0", "XML1.1"}, {"NS1.0", "NS1.1"}};
    static const char *const entities[][2] = {{"none", "parameter"}, {"general", "both"}};
    const xmlref_rule_info *rule = case_rule(test, plan->result);
    bool xml11 = assay_has_word(features, "xml11");
    bool namespaces = !plan->off && assay_has_word(features, "namespaces");
    bool fifth = strstr(features, "fifth-edition") != NULL;
    xmlref_buffer name = BUFFER;
    xmlref_buffer_append_text(out, "<TEST");
    /* The format's DTD makes this a name, in which no slash can stand. */
    for (const char *p = test->request.id; *p; p++)
        xmlref_buffer_append(&name, *p == '/' ? "__" : p, 1 + (*p == '/'));
    put_made(out, "ID", &name);
    put_attribute(out, "TYPE", catalog_type(plan));
    append_document_name(&name, test);
    put_made(out, "URI", &name);
    if (plan->result->trace.data) {
        append_result_name(&name, test, plan->result, "canonical");
        put_made(out, "OUTPUT", &name);
    }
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

size_t write_xmlconf(xmlref_buffer *out, test_suite *suite, const bool *chosen)
{
    static const char text[] = "xmlassay-profile 1\nchoices " CATALOG_CHOICES "\n"
                               "switches namespaces\n";
    parser_profile profile;
    profile_read(&profile, suite, "the catalog's profile", xmlref_string_of(text));
    xmlref_buffer_append_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                   "<TESTSUITE PROFILE=\"xmlassay " XMLASSAY_VERSION "\">\n"
                                   "<TESTCASES PROFILE=\"xmlassay\">\n");
    size_t count = 0;
    for (size_t i = 0; i < suite->count; i++) {
        if (!chosen[i])
            continue;
        xmlref_buffer features = BUFFER;
        case_plan plan = plan_case(suite, &profile, NULL, &suite->cases[i]);
        if (plan.scope == PLAN_APPLIES && gather_features(suite, &suite->cases[i], &features)) {
            put_catalog_test(out, &suite->cases[i], &plan, buffer_text(&features));
            count++;
        }
        xmlref_buffer_free(&features);
    }
    xmlref_buffer_append_text(out, "</TESTCASES>\n</TESTSUITE>\n");
    return count;
}
