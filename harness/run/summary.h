/* What a run comes to: its scores, and its failures grouped by cause. */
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

/* Failures that look like one bug, smallest first. */
typedef struct failure_cause {
    const char *title;
    bool known;
    size_t *cases, count;
} failure_cause;

/* It lasts until the program ends. */
typedef struct run_summary {
    tally groups[GROUP_COUNT], areas[AREA_COUNT], total;
    failure_cause *causes; /* new before known, and then the one with most cases first */
    size_t cause_count;
    size_t stale;
} run_summary;

run_summary summarise(const run *r);

/* The lower of the pass rates on good and on bad documents, so that neither accepting nor rejecting
 * everything earns any of it. In tenths of a percent, rounded down, or -1 if nothing was judged. */
int score_of(const tally *counts);

#endif
