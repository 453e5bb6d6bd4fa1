/* What a campaign leaves in its folder. docs/fuzz-your-parser.md describes the files. A function
 * that returns false has said why, through fail(). */
#ifndef ASSAY_STORE_H
#define ASSAY_STORE_H

#include "compare/trial.h"

#define FINDINGS_FILE "findings.cases"

typedef struct bookmark {
    uint64_t seed, next; /* the number of the first input that has not been tried */
} bookmark;

/* Leaves the bookmark as it is if the folder has none. */
bool load_bookmark(const char *folder, bookmark *place);
bool save_bookmark(const char *folder, bookmark place);

/* It depends on the request alone, and lasts until the program ends. */
const char *finding_id(assay_request request);

/* Adds a case to the folder's suite, and writes its files. The trial's one case is the failure on
 * this request. `like` is a case that shows the same bug, or NULL. `replay` is what follows the
 * id in a command that runs it. */
bool save_finding(const char *folder, const char *replay, trial *t, const assay_request *request,
                  const test_case *like);

#endif
