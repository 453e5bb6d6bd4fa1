/* Bringing a baseline's file up to date with a run. */
#ifndef ASSAY_UPDATE_H
#define ASSAY_UPDATE_H

#include "run/run.h"

typedef struct baseline_changes {
    size_t added, changed, removed;
    bool migrated; /* from version 1 */
} baseline_changes;

/* Loads a baseline, which is then to be bound. With `may_be_new`, a missing or empty file lists
 * nothing. */
bool baseline_load(baseline *known, const char *path, bool may_be_new);

/* The file is read again first, so that the changes of other runs stay. Afterwards the run stands
 * against the new baseline. */
bool baseline_update(run *r, baseline_changes *changes);

#endif
