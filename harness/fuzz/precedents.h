/* Finding the case of a suite that shows the same bug as a reduced input. Cases are read, put to
 * the parser and reduced only when they might, and then once. */
#ifndef ASSAY_PRECEDENTS_H
#define ASSAY_PRECEDENTS_H

#include "fuzz/simplify.h"

typedef struct case_list {
    xmlref_buffer cases;
    size_t studied; /* so many have their rule and marks */
} case_list;

typedef struct precedents {
    case_list listed;   /* in a baseline */
    case_list passed;   /* of `core`, when a baseline that does not list them was made */
    case_list unlisted; /* the others */
} precedents;

precedents precedents_new(void);
void precedents_free(precedents *p);

/* The suite and the baseline, which may be NULL, must last. */
void precedents_add(precedents *p, const test_suite *suite, const baseline *known,
                    bool only_listed);

/* A case that fails as the baseline lists, and needs all that the input does for that; or NULL.
 * Both functions clear the trial. */
const test_case *find_excuse(precedents *p, trial *t, const likeness *reduced, effort *spent);

/* The same among the cases that no baseline lists. */
const test_case *find_unlisted(precedents *p, trial *t, const likeness *reduced, effort *spent);

#endif
