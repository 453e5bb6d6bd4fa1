#include "run/groups.h"

const char *const area_names[] = {"strict parsing", "encodings", "validation",
                                  "recovery",       "growth",    "writing"};

const char *const group_names[] = {[GROUP_CHARACTERS] = "Characters and names",
                                   [GROUP_TEXT] = "Text, comments, PIs, CDATA",
                                   [GROUP_PROLOG] = "Prolog and DOCTYPE",
                                   [GROUP_LINE_ENDS] = "White space and line ends",
                                   [GROUP_TAGS] = "Elements and attributes",
                                   [GROUP_ELEMENT_DECLS] = "Element declarations",
                                   [GROUP_ATTRIBUTE_DECLS] = "Attribute types and defaults",
                                   [GROUP_REFERENCES] = "References",
                                   [GROUP_ENTITY_DECLS] = "Other declarations",
                                   [GROUP_ENTITIES] = "Entity expansion",
                                   [GROUP_NAMESPACES] = "Namespaces",
                                   [GROUP_XML11] = "XML 1.1",
                                   [GROUP_ENCODINGS] = "Encodings",
                                   [GROUP_VALIDATION] = "Validation",
                                   [GROUP_RECOVERY] = "Recovery",
                                   [GROUP_GROWTH] = "Growth",
                                   [GROUP_WRITING] = "Writing",
                                   [GROUP_OTHER] = "Other"};

/* Sections of XML 1.0. The first that is the rule's own, or encloses it, decides. */
static const struct {
    const char *section;
    rule_group group;
} sections[] = {{"2.2", GROUP_CHARACTERS},    {"2.3", GROUP_CHARACTERS},
                {"B", GROUP_CHARACTERS},      {"2.4", GROUP_TEXT},
                {"2.5", GROUP_TEXT},          {"2.6", GROUP_TEXT},
                {"2.7", GROUP_TEXT},          {"2.10", GROUP_LINE_ENDS},
                {"2.11", GROUP_LINE_ENDS},    {"2", GROUP_PROLOG},
                {"3.2", GROUP_ELEMENT_DECLS}, {"3.3", GROUP_ATTRIBUTE_DECLS},
                {"3.4", GROUP_ENTITY_DECLS},  {"3", GROUP_TAGS},
                {"4.1", GROUP_REFERENCES},    {"4.2", GROUP_ENTITY_DECLS},
                {"4.7", GROUP_ENTITY_DECLS},  {"4.3.3", GROUP_ENCODINGS},
                {"4", GROUP_ENTITIES},        {"5", GROUP_ENTITIES}};

static rule_group group_of_rule(const xmlref_rule_info *rule)
{
    if (!rule)
        return GROUP_OTHER;
    if (strncmp(rule->specification, "Namespaces", strlen("Namespaces")) == 0)
        return GROUP_NAMESPACES;
    if (strcmp(rule->specification, "XML 1.0") != 0)
        return strcmp(rule->specification, "XML 1.1") == 0 ? GROUP_XML11
               : *rule->specification                      ? GROUP_ENCODINGS
                                                           : GROUP_OTHER;
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++) {
        size_t length = strlen(sections[i].section);
        if (strncmp(rule->section, sections[i].section, length) == 0 &&
            (!rule->section[length] || rule->section[length] == '.'))
            return sections[i].group;
    }
    return GROUP_OTHER;
}

rule_group damage_of(const test_case *test)
{
    return group_of_rule(case_rule(test, NULL));
}

/* To a parser without namespaces, a colon is a name character like any other. */
rule_group group_of(const run *r, size_t index)
{
    const test_case *test = &r->suite->cases[index];
    const case_plan *plan = &r->records[index].plan;
    if (test->recipe || test->request.write)
        return test->recipe ? GROUP_GROWTH : GROUP_WRITING;
    if (plan->mode != ASSAY_STRICT)
        return plan->mode == ASSAY_VALID ? GROUP_VALIDATION : GROUP_RECOVERY;
    rule_group group = plan->needs_encoding ? GROUP_ENCODINGS : damage_of(test);
    if (group != GROUP_NAMESPACES || plan->scope == PLAN_NOT_APPLICABLE)
        return group;
    const bool *has = profile_flag(&r->profile, r->suite, "namespaces");
    return has && *has && !assay_has_word(plan->off, "namespaces") ? group : GROUP_CHARACTERS;
}

score_area area_of(rule_group group)
{
    return group == GROUP_ENCODINGS    ? AREA_ENCODINGS
           : group == GROUP_VALIDATION ? AREA_VALIDATION
           : group == GROUP_RECOVERY   ? AREA_RECOVERY
           : group == GROUP_GROWTH     ? AREA_GROWTH
           : group == GROUP_WRITING    ? AREA_WRITING
                                       : AREA_STRICT;
}
