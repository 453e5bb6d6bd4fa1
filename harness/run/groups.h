/* The areas that are scored apart, and the groups of rules within them. */
#ifndef ASSAY_GROUPS_H
#define ASSAY_GROUPS_H

#include "run/run.h"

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
    GROUP_OTHER,
    GROUP_GROWTH,
    GROUP_WRITING,
    GROUP_COUNT
} rule_group;

extern const char *const area_names[], *const group_names[];

rule_group group_of(const run *r, size_t index);

/* For a case of recovery: the group of the rule that its document breaks. */
rule_group damage_of(const test_case *test);

score_area area_of(rule_group group);

/* The later areas are governed by no specification, so a failure in them breaks no clause. */
static inline bool is_governed(score_area area)
{
    return area < AREA_RECOVERY;
}

#endif
