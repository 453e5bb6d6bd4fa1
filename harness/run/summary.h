/* The counts of a run, for each area and each group of rules. */
#ifndef ASSAY_SUMMARY_H
#define ASSAY_SUMMARY_H

#include "run/groups.h"
#include "run/run.h"

typedef struct ratio {
    size_t right, of;
} ratio;

typedef struct tally {
    size_t statuses[STATUS_COUNT];
    ratio good, bad; /* the cases to accept and to reject, with their passes */
    ratio verdicts, outputs;
    size_t accepted;
} tally;

typedef struct run_summary {
    tally groups[GROUP_COUNT], areas[AREA_COUNT], total;
    tally damage[GROUP_COUNT]; /* recovery, by the group of the rule that the document breaks */
} run_summary;

run_summary summarise(const run *r);

/* The lower of the pass rates on good and on bad documents, so that neither accepting nor rejecting
 * everything earns any of it. In tenths of a percent, rounded down, or -1 if nothing was judged. */
int score_of(const tally *counts);

/* How many cases a tally has, of any status. */
size_t cases_in(const tally *counts);

#endif
