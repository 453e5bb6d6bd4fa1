/* A run of inputs that are not the suite's, such as users' files. Each becomes a case whose result
 * comes from the reference, and from there takes the path of the suite's cases: `run` can be
 * given to baseline_bind, run_excuse, report_on and the rest. */
#ifndef ASSAY_TRIAL_H
#define ASSAY_TRIAL_H

#include "compare/reference.h"
#include "run/run.h"

typedef struct trial {
    run run;
    test_suite suite;
    xmlref_buffer cases, records, chosen;
    size_t passes_kept; /* bytes of the documents that passed */
    case_judge judge;
    ruling (*rule)(const asked_input *input); /* reference_rule, unless it is changed */
    bool wary; /* set this for random inputs, as in asked_input; their cases keep no bytes */
} trial;

/* `features` is a suite, whose cases are not used, and the profile was read for it. The trial must
 * not move. `name` is what reports give as its suite. */
void trial_start(trial *t, const char *name, const test_suite *features, tested_parser *parser,
                 parser_profile profile, output_kind output);
void trial_end(trial *t);

/* Forgets the cases so far. */
void trial_clear(trial *t);

/* An answer to hold a parser against in place of the reference's: another parser's. */
typedef struct given_answer {
    assay_outcome outcome;
    spool start;
    xmlref_buffer content; /* what follows `start` */
    unsigned facets;
    bool hides_events;
} given_answer;

/* Adds a case and a record for each request, named by its id, which must last. The requests need
 * not outlive the call. `given` is NULL, or has an answer for each. An input is not judged, and has
 * the status of a case that does not apply, if its result rests on what the profile does not say
 * or the reference reaches a limit. A request to `write` is judged as a round trip. */
void trial_ask(trial *t, const assay_request *requests, const given_answer *given, size_t count);

#endif
