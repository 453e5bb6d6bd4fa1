/* A run: some of a suite's cases put to one parser, and what came of each. */
#ifndef ASSAY_RUN_H
#define ASSAY_RUN_H

#include "growth/growth.h"
#include "run/baseline.h"
#include "run/judge.h"

typedef enum case_status {
    STATUS_NOT_RUN,
    STATUS_PASS,
    STATUS_FAIL,
    STATUS_KNOWN,   /* a failure that the baseline lists */
    STATUS_REFUSED, /* it declines what it need not do, such as an optional encoding */
    STATUS_OUT_OF_SCOPE,
    STATUS_NOT_APPLICABLE,
    STATUS_COUNT
} case_status;

extern const char *const status_names[];

typedef struct case_record {
    case_plan plan;
    case_status status;
    judgement judged;
    bool accepted;                /* whatever the events were */
    bool has_output;              /* to be compared, if the parser accepts it */
    bool read_right;              /* by the measure of score.h */
    bool extra;                   /* it was run only to make an entry of the baseline exact */
    uint32_t fingerprint;         /* of a wrong output, or 0 */
    uint32_t wording;             /* of a rejection, as wording_of gives it, or 0 */
    const baseline_entry *excuse; /* for a known failure */
    const char *place; /* of the first difference in an input that is not the suite's, or NULL */
    const growth_result *growth; /* for a case with a recipe, once it is measured */
} case_record;

typedef struct run {
    test_suite *suite;
    tested_parser *parser;
    parser_profile profile;
    output_kind output;
    const bool *chosen;  /* for each case; a twin that is not chosen is run but not counted */
    const char *without; /* as for plan_case */
    const char *chunks;  /* in place of each case's schedule, or NULL */
    baseline *known;     /* or NULL */
    bool updating;       /* so that every case is run which a loose entry of `known` names */
    bool own_inputs; /* the cases are not a suite's, and have only the ends of a long document */
    bool fail_fast;
    bool must_pass;     /* so that a refusal is a failure */
    size_t most_stalls; /* timeouts and floods before giving up; 0 for the default */
    bool progress;

    /* Set by run_cases. */
    case_record *records; /* for each case; the caller frees them */
    const char *stopped;  /* why it ended early, or NULL */
    double seconds;
} run;

void run_cases(run *r);

/* Matches the failures against the baseline anew, and says of each entry what became of it. It is
 * for a baseline that has changed, and for records that something else than run_cases has filled.
 */
void run_excuse(run *r);

/* The case `index` as this run puts it to the parser. */
assay_request run_request(const run *r, size_t index);

static inline bool was_run(case_status status)
{
    return status >= STATUS_PASS && status <= STATUS_REFUSED;
}

static inline bool is_failure(case_status status)
{
    return status == STATUS_FAIL || status == STATUS_KNOWN;
}

#endif
