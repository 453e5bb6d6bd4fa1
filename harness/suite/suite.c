#include "suite/suite.h"

#include <fnmatch.h>

test_suite *suite_without_cases(void)
{
    test_suite empty = {.name = "", .ids = TABLE, .feature_names = TABLE};
    return (void *)keep((xmlref_string){(const char *)&empty, sizeof empty});
}

const test_case *suite_find(test_suite *suite, const char *id)
{
    size_t index = table_get(&suite->ids, xmlref_string_of(id));
    return index == XMLREF_ABSENT ? NULL : &suite->cases[index];
}

bool id_matches(const char *pattern, const char *id)
{
    /* Baselines try many patterns on many ids, and nearly all differ before a wildcard. */
    while (*pattern && *pattern == *id && *pattern != '[' && *pattern != '*' && *pattern != '\\')
        pattern++, id++;
    return *pattern ? strchr("*?[\\", *pattern) && fnmatch(pattern, id, 0) == 0 : !*id;
}

const suite_feature *suite_find_feature(test_suite *suite, xmlref_string name)
{
    size_t index = table_get(&suite->feature_names, name);
    return index == XMLREF_ABSENT ? NULL : &suite->features[index];
}

bool next_condition(const char **list, xmlref_string *name, bool *wanted)
{
    if (!assay_next_word(list, name))
        return false;
    *wanted = *name->data != '!';
    if (!*wanted)
        *name = (xmlref_string){name->data + 1, name->length - 1};
    return true;
}

const xmlref_rule_info *case_rule(const test_case *test, const case_result *result)
{
    static xmlref_table rules = {.allocator = &exiting_allocator};
    for (size_t rule = rules.count; rule < XMLREF_RULE_COUNT; rule++)
        xmlref_table_add(&rules, xmlref_string_of(xmlref_rule_describe(rule)->id), rule);
    const char *list = result && result->clause ? result->clause : test->rules;
    xmlref_string id;
    size_t rule = assay_next_word(&list, &id) ? table_get(&rules, id) : XMLREF_ABSENT;
    return rule == XMLREF_ABSENT ? NULL : xmlref_rule_describe(rule);
}

void append_clause(xmlref_buffer *out, const test_case *test, const case_result *result)
{
    const xmlref_rule_info *rule = case_rule(test, result);
    if (rule && *rule->section)
        xmlref_buffer_format(out, "%s section %s, ", rule->specification, rule->section);
    if (rule)
        xmlref_buffer_format(out, "%s: %s", rule->title, rule->message);
    else
        xmlref_buffer_format(out, "%s", test->sections ? test->sections : "none is given");
}

size_t case_size(const test_case *test)
{
    size_t size = test->request.document.length;
    for (size_t i = 0; i < test->request.entity_count; i++)
        size += test->request.entities[i].bytes.length;
    return size;
}
