/* Fuzzing one parser: making inputs, and sorting its failures into old and new. A function that
 * returns false has said why, through fail(). */
#ifndef ASSAY_CAMPAIGN_H
#define ASSAY_CAMPAIGN_H

#include "fuzz/generate.h"
#include "fuzz/precedents.h"
#include "fuzz/store.h"

/* A reduced failure. */
typedef struct witness {
    const char *id;
    xmlref_string document;
    likeness like;
    const test_case *precedent; /* or NULL */
    bool known;                 /* the baseline excuses that */
} witness;

typedef struct campaign {
    const char *folder, *replay; /* as for save_finding */
    generator generator;
    precedents precedents;
    bookmark place;
    bool progress, fail_fast;

    trial batch, single;
    xmlref_buffer witnesses;
    xmlref_buffer patterns;     /* the likeness of each failure that was pruned */
    xmlref_table seen, reduced; /* how many failures, by the key of their symptom */
    effort spent;
    size_t tried, judged, failed;
    size_t unsteady; /* failures that did not recur when their input was given again */
} campaign;

/* Set the first fields afterwards. The campaign must not move. */
void campaign_start(campaign *c, const test_suite *features, tested_parser *parser,
                    parser_profile profile, output_kind output);
void campaign_end(campaign *c);

/* Takes the cases that were saved before, and that still fail, as witnesses. */
void campaign_recall(campaign *c, const test_suite *saved);

/* Goes on from the bookmark until either bound, or until the parser cannot be started again. */
bool campaign_run(campaign *c, double seconds, uint64_t inputs);

size_t count_witnesses(const campaign *c, bool known);

#endif
