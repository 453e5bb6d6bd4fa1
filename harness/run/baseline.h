/* Known failures. docs/baselines.md defines the format. */
#ifndef ASSAY_BASELINE_H
#define ASSAY_BASELINE_H

#include "suite/suite.h"

enum { BASELINE_VERSION = 2 };

/* The lines of a finding that only linked fuzzers read: see fuzz/kit/excuses.h. Ends with NULL. */
extern const char *const excuse_keywords[];

typedef enum entry_kind {
    ENTRY_EXACT,
    ENTRY_SOMETIMES, /* the case may also pass, and its output may be any */
    ENTRY_PATTERN    /* from version 1 */
} entry_kind;

typedef enum entry_state {
    ENTRY_UNTRIED, /* the run says nothing of it */
    ENTRY_USED,
    ENTRY_CHANGED, /* its case fails in another way, which is a new failure */
    ENTRY_STALE
} entry_state;

typedef struct baseline_entry {
    const char *id; /* or the pattern */
    assay_outcome observed;
    uint32_t fingerprint; /* 0 if none is given */
    entry_kind kind;
    size_t block, line;

    /* Set by baseline_settle. */
    entry_state state;
    bool loose;      /* it excused a failure that it does not describe exactly */
    bool too_wide;   /* it names a case that does not fail so */
    bool past_scope; /* it names a case that the profile omits */
} baseline_entry;

/* The entries of one finding. Version 1 has one for each reason between two comments. */
typedef struct baseline_block {
    const char *reason;
    size_t first_line, last_line;
    bool witnessed; /* it has such lines, and so stays when it has no case */
} baseline_block;

typedef struct baseline {
    const char *path;
    xmlref_buffer text, strings;
    unsigned version, edition;
    size_t version_line, edition_line; /* the latter is 0 if there is none */
    baseline_entry *entries;
    baseline_block *blocks;
    size_t count, block_count;

    /* Set by baseline_bind: for each case, a list of the entries that name it. */
    size_t *first_link;
    xmlref_buffer links;
} baseline;

/* Fails with the line of the mistake. Either way, the caller frees the baseline. */
bool baseline_read(baseline *known, const char *path, xmlref_string text);
void baseline_free(baseline *known);

/* The functions below know cases by their numbers in this suite. */
void baseline_bind(baseline *known, test_suite *suite);

/* The entry that excuses a failure, or NULL. */
const baseline_entry *baseline_excuse(const baseline *known, size_t index, assay_outcome observed,
                                      uint32_t fingerprint);

/* The entry that told how a case failed before it began to fail in another way, or NULL. */
const baseline_entry *baseline_former(const baseline *known, size_t index);

/* The reason of a finding that names the case. There must be one. */
const char *baseline_reason(const baseline *known, size_t index);

/* Whether a pattern names the case, or an entry that lacks the fingerprint of its output. */
bool baseline_is_loose_on(const baseline *known, size_t index);

struct run;

/* Says of each entry what the run made of it. */
void baseline_settle(baseline *known, const struct run *r);

size_t baseline_count(const baseline *known, entry_state state);

/* Whether a case came into the suite after the baseline was last updated. */
static inline bool is_new_case(const baseline *known, const test_case *test)
{
    return known && test->since > known->edition;
}

#endif
