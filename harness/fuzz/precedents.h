/* Finding the case of a suite that shows the same bug as a reduced input. Cases are put to the
 * parser only when they might, and then once. */
#ifndef ASSAY_PRECEDENTS_H
#define ASSAY_PRECEDENTS_H

#include "compare/trial.h"
#include "fuzz/marks.h"

/* How a parser fails on an input. */
typedef struct likeness {
    size_t symptom;   /* equal for equal keys of append_failure_key; 0 for no failure */
    const char *rule; /* that the input breaks, or NULL if it is well-formed */
    marks marks;
    bool breakdown; /* such as a crash, to which the rule makes no difference */
} likeness;

typedef struct precedent {
    const test_case *test;
    const baseline *known; /* bound to its suite, or NULL */
    size_t index;          /* in its suite */
    likeness like;
    bool asked, excused;
} precedent;

typedef struct precedents {
    xmlref_buffer all;
    size_t studied; /* so many have their rule and marks */
    xmlref_table symptoms;
    xmlref_buffer key;
} precedents;

precedents precedents_new(void);
void precedents_free(precedents *p);

/* The suite and the baseline must last. */
void precedents_add(precedents *p, const test_suite *suite, const baseline *known);

/* Of the failing case `index` of a trial, which was asked with this request. */
likeness likeness_of(precedents *p, const trial *t, size_t index, const assay_request *request);

/* Whether an input that fails as `whole` has all that the reduced one `part` needs to fail so. */
bool is_like(const likeness *whole, const likeness *part);

/* One that the baseline excuses if there is any, or NULL for none. It clears the trial. */
const precedent *find_precedent(precedents *p, trial *t, const likeness *reduced);

#endif
