/* Judging the output for an input of any size. Neither it nor the right one is ever held whole. */
#ifndef ASSAY_OUTPUTS_H
#define ASSAY_OUTPUTS_H

#include "compare/reference.h"
#include "run/run.h"

/* Sets the record's judgement as judge_reply would, and its fingerprint and place. `expected` is
 * a trace, or NULL for the reference's. */
void compare_outputs(output_kind kind, const asked_input *input, const long_text *expected,
                     long_text actual, case_record *record);

#endif
