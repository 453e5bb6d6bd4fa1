/* Known failures. docs/baselines.md defines the format. */
#ifndef ASSAY_BASELINE_H
#define ASSAY_BASELINE_H

#include "suite/suite.h"

typedef struct baseline_entry {
    const char *pattern, *reason;
    assay_outcome observed;
    size_t line;
    bool used;  /* a failure matched it */
    bool stale; /* none did, though every case that it names was tried */
} baseline_entry;

typedef struct baseline {
    const char *path;
    xmlref_string text;
    baseline_entry *entries;
    size_t count;
    xmlref_table ids;       /* from an id and an outcome to the entry that has no wildcard */
    xmlref_buffer patterns; /* the numbers of the other entries */
    xmlref_buffer hangs;    /* the ids and patterns listed with a timeout */
} baseline;

/* Reads one from `text`, which it borrows, or reports the line of its mistake and exits. */
baseline baseline_read(const char *path, xmlref_string text);
void baseline_free(baseline *known);

/* The entry that excuses a failure, or NULL. Each that matches is marked as used. */
const baseline_entry *baseline_excuse(baseline *known, const char *id, assay_outcome observed);

bool baseline_expects_hang(const baseline *known, const char *id);

struct run;

/* Marks the stale entries, and returns how many there are. */
size_t baseline_find_stale(baseline *known, const struct run *r);

/* Rewrites the file without its stale entries and with the run's new failures. */
void baseline_update(const baseline *known, const struct run *r);

#endif
