/* Choosing cases, with the options that run, list and export share. */
#ifndef ASSAY_CASES_H
#define ASSAY_CASES_H

#include "options.h"
#include "suite/suite.h"

typedef struct case_filter {
    const char *suite, *tier, *shard;
    bool validate;
    xmlref_buffer ids, rules, families; /* of strings */
    cli_option options[8];
} case_filter;

/* The table of options that fills in `filter`. */
const cli_option *filter_options(case_filter *filter);

/* The whole of a suite, as suite_read gives it. It exits after a failure. */
test_suite *suite_load(const char *path, bool validate);

/* Enough of the filter's suite to hold every case that it can choose. It exits after a failure. */
test_suite *filter_suite(const case_filter *filter);

/* The last is `full` and the family `write`. It is a default, and has no name for --tier. */
typedef enum case_tier { TIER_CORE, TIER_FULL, TIER_ALL, TIER_FULL_AND_WRITING } case_tier;

/* Returns a flag for each case, which lasts until the program ends, and frees the filter's lists.
 * Exits if nothing is chosen. `usual` is the tier when the filter names no tier and no id. */
bool *filter_cases(case_filter *filter, test_suite *suite, case_tier usual);

#endif
