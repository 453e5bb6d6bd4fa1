/* A run's failures as findings: one for each bug as far as the evidence tells, the gravest first.
 *
 * Inputs that are not the suite's take this path too: see compare/trial.h. */
#ifndef ASSAY_FINDINGS_H
#define ASSAY_FINDINGS_H

#include "run/run.h"
#include "run/symptom.h"

/* Failures of one finding that look alike, and the most ordinary of them. */
typedef struct finding_part {
    size_t first, count;
    const xmlref_rule_info *broken; /* by these documents, if they were accepted; or NULL */
} finding_part;

typedef struct finding {
    const char *title;
    const char *shared; /* what the inputs have that passing ones lack, or NULL */
    gravity gravity;
    size_t oddness;
    bool known;
    bool new_cases;       /* all of them came into the suite after the baseline was last updated */
    size_t *cases, count; /* the gravest first, and then the most ordinary */
    const finding_part *parts;
    size_t part_count;
} finding;

/* It lasts until the program ends. Regressions come first, then new cases, and known ones last. */
typedef struct finding_list {
    const finding *items;
    size_t count, unknown;
} finding_list;

finding_list list_findings(const run *r);

/* For each case, 1 more than the number of the baseline's block that has all known failures of
 * its kind, or 0. The caller frees it. */
size_t *blocks_of_like_failures(const run *r);

#endif
