/* Names that may be used before they are defined. Only the first such use of each is kept, so
 * memory grows with the names and not with the references. */
#include <inttypes.h>

#include "validator.h"

#define DEFINED SIZE_MAX

typedef struct early_use {
    xmlref_position position;
    xmlref_rule rule;
    uint64_t count;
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
        early_use first = {xmlref_locate_within(validator->parser, at), rule, 1};
        xmlref_allocated(validator, xmlref_buffer_append(&set->uses, &first, sizeof first) &&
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
        if (use->count == 1)
            xmlref_report_at(validator, use->rule, use->position, "%s '%.*s%s'", lack, SHOWN(name));
        else
            xmlref_report_at(validator, use->rule, use->position,
                             "%s '%.*s%s'; this is the first of %" PRIu64 " references to it", lack,
                             SHOWN(name), use->count);
    }
}
