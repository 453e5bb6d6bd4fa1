/* Judging a long trace a window at a time, so that neither the expected trace nor the normal form
 * of either is ever held whole. Both sides are cut before the same start or end tag. */
#ifndef ASSAY_WINDOWS_H
#define ASSAY_WINDOWS_H

#include "compare/reference.h"
#include "run/run.h"

/* Sets the record's `judged`, `fingerprint` and `place` for a reply that accepts a good document.
 * The expected trace is the reference's, unless `expected` is present. */
void judge_in_windows(case_judge *judge, const asked_input *input, xmlref_string expected,
                      xmlref_string actual, case_record *record);

#endif
