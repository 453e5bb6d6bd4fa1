/* Names that may be used before they are defined. Only the first such use of each is kept, so
 * memory grows with the names and not with the references. */
#include <inttypes.h>

#include "validator.h"

#define DEFINED SIZE_MAX

typedef struct early_use {
    xmlref_position position;
    uint64_t count;
    size_t excerpt_start; /* in `excerpts` */
    uint16_t excerpt_length, excerpt_offset;
    xmlref_rule rule;
} early_use;

bool xmlref_define_name(xmlref_validator *validator, forward_names *set, xmlref_string name)
{
    size_t found = xmlref_table_find(&set->names, name);
    if (found == XMLREF_ABSENT) {
        xmlref_allocated(validator, xmlref_table_add(&set->names, name, DEFINED));
        return true;
    }
    size_t *value = xmlref_table_value(&set->names, found), before = *value;
    *value = DEFINED;
    return before != DEFINED;
}

void xmlref_use_name(xmlref_validator *validator, forward_names *set, xmlref_string name,
                     xmlref_rule rule, const char *at)
{
    size_t found = xmlref_table_find(&set->names, name), number = COUNT(&set->uses, early_use);
    if (found == XMLREF_ABSENT) {
        xmlref_problem placed = xmlref_place_problem(validator, rule, at);
        early_use first = {.position = placed.position,
                           .count = 1,
                           .excerpt_start = set->excerpts.length,
                           .excerpt_length = (uint16_t)placed.excerpt.length,
                           .excerpt_offset = (uint16_t)placed.excerpt_offset,
                           .rule = rule};
        xmlref_allocated(validator, xmlref_buffer_append_string(&set->excerpts, placed.excerpt) &&
                                        xmlref_buffer_append(&set->uses, &first, sizeof first) &&
                                        xmlref_table_add(&set->names, name, number));
    } else if ((number = *xmlref_table_value(&set->names, found)) != DEFINED) {
        ITEMS(&set->uses, early_use)[number].count++;
    }
}

void xmlref_check_uses(xmlref_validator *validator, const forward_names *set, const char *lack)
{
    for (size_t i = 0; i < set->names.count; i++) {
        size_t number = *xmlref_table_value(&set->names, i);
        if (number == DEFINED)
            continue;
        const early_use *use = ITEMS(&set->uses, early_use) + number;
        xmlref_string name = xmlref_table_key(&set->names, i);
        xmlref_problem placed = {
            .rule = use->rule,
            .position = use->position,
            .excerpt = {set->excerpts.data + use->excerpt_start, use->excerpt_length},
            .excerpt_offset = use->excerpt_offset};
        if (use->count == 1)
            xmlref_report_at(validator, placed, "%s '%.*s%s'", lack, SHOWN(name));
        else
            xmlref_report_at(validator, placed,
                             "%s '%.*s%s'; this is the first of %" PRIu64 " references to it", lack,
                             SHOWN(name), use->count);
    }
}
