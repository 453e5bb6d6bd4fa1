/* The suite as plain data, for those who want no runner. docs/export.md describes it. */
#ifndef ASSAY_EXPORT_H
#define ASSAY_EXPORT_H

#include "run/profile.h"

#define MANIFEST_NAME "manifest.jsonl"

typedef struct export_job {
    test_suite *suite;
    bool *chosen;                  /* it gains twins, and loses what cannot be exported */
    const parser_profile *profile; /* or NULL for every result of every case */
    size_t count, catalogued;      /* set to the numbers of cases written */
} export_job;

bool export_folder(export_job *job, const char *folder);

/* One file of JSON lines, which holds the bytes too. */
bool export_lines(export_job *job, const char *path);

#endif
