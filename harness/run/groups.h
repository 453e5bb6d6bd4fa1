/* The areas that are scored apart, and the groups of rules within them. */
#ifndef ASSAY_GROUPS_H
#define ASSAY_GROUPS_H

#include "run/plan.h"

typedef enum score_area {
    AREA_STRICT,
    AREA_ENCODINGS,
    AREA_VALIDATION,
    AREA_RECOVERY,
    AREA_GROWTH,
    AREA_WRITING,
    AREA_COUNT
} score_area;

typedef enum rule_group {
    GROUP_CHARACTERS,
    GROUP_TEXT,
    GROUP_PROLOG,
    GROUP_LINE_ENDS,
    GROUP_TAGS,
    GROUP_ELEMENT_DECLS,
    GROUP_ATTRIBUTE_DECLS,
    GROUP_REFERENCES,
    GROUP_ENTITY_DECLS,
    GROUP_ENTITIES,
    GROUP_NAMESPACES,
    GROUP_XML11,
    GROUP_ENCODINGS,
    GROUP_VALIDATION,
    GROUP_RECOVERY,
    GROUP_GROWTH,
    GROUP_WRITING,
    GROUP_OTHER,
    GROUP_COUNT
} rule_group;

extern const char *const area_names[], *const group_names[];

rule_group group_of(const test_case *test, const case_plan *plan);
score_area area_of(rule_group group);

#endif
