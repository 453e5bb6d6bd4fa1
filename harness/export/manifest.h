/* A case as one line of JSON. docs/export.md defines the members. */
#ifndef ASSAY_MANIFEST_H
#define ASSAY_MANIFEST_H

#include "run/plan.h"
#include "trace/trace.h"

/* Start with `out` as an empty buffer, and zeros for what is not given. */
typedef struct case_manifest {
    test_suite *suite;
    bool in_files;       /* the lines name files, and do not hold the bytes and events themselves */
    const char *licence; /* to go into the next line, or NULL */
    xmlref_buffer out;
    assay_reader reader;
} case_manifest;

/* Appends the line. With a plan, it has only the result that the plan's parser owes. */
bool manifest_add(case_manifest *manifest, const test_case *test, const case_plan *plan);

void manifest_free(case_manifest *manifest);

#endif
