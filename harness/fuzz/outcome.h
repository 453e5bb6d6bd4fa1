/* A campaign's findings, from a run of the cases that it saved. */
#ifndef ASSAY_OUTCOME_H
#define ASSAY_OUTCOME_H

#include "fuzz/campaign.h"
#include "run/findings.h"

/* For each saved case, whether it is to be run: all but those like a known failure. It lasts until
 * the program ends. */
bool *choose_saved(const campaign *c, test_suite *saved);

/* The saved cases have no passes to be told from, so they are grouped by their symptoms, and by the
 * cases of the suite that they are like. */
finding_list group_findings(const campaign *c, const run *r);

#endif
