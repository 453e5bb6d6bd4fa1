/* The two scores of a parser. docs/running.md gives the method. */
#ifndef ASSAY_SCORE_H
#define ASSAY_SCORE_H

#include "run/run.h"

/* Both are in tenths of a percent, rounded down, or -1 if no case counts. */
typedef struct run_scores {
    int conformance;  /* on what XML demands of every processor, whatever the profile says */
    int within_scope; /* on what the profile claims */
    size_t rules;     /* that `conformance` covers */
    bool partial;     /* some of the cases that it covers were not chosen */
} run_scores;

run_scores score_run(const run *r);

/* Whether an accepted case that `conformance` covers came with the data that XML makes every
 * processor pass on. No profile can make that true where it would otherwise be false. */
bool is_read_right(case_judge *judge, const run *r, size_t index, reply answer);

/* Appends a phrase for each thing that XML demands and the profile leaves out. They last until the
 * program ends. */
void list_omissions(const run *r, xmlref_buffer *phrases);

#endif
