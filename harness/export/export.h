/* The cases as plain files, for use without the runner. docs/export.md defines the layout. */
#ifndef ASSAY_EXPORT_H
#define ASSAY_EXPORT_H

#include "suite/suite.h"

#define MANIFEST_NAME "manifest.jsonl"

/* Writes the chosen cases into `folder`, and returns how many of them the catalog has. */
size_t export_cases(test_suite *suite, const bool *chosen, const char *folder);

/* Whether files can stand for the case. One that is about how a parser is called needs the runner.
 */
bool is_exportable(const test_case *test);

#endif
