/* One linked parser, with its profile and its known faults. */
#ifndef KIT_SUBJECT_H
#define KIT_SUBJECT_H

#include "fuzz/precedents.h"
#include "kit/comparison.h"
#include "kit/excuses.h"
#include "kit/surroundings.h"

typedef struct subject {
    const char *name, *version;
    linked_parser parsers[2]; /* these two are indexed by whether to validate */
    trial trials[2];
    bool validates;
    baseline known;
    xmlref_buffer excuses;
    precedents cases;      /* those that the baseline lists, if they are to excuse anything */
    xmlref_buffer learned; /* the likeness of each pruned input that has proved to be known */
} subject;

/* The subject lasts until the program ends. Returns NULL after saying why, through fail(). */
subject *subject_new(const entrant *given);

/* Returns whether the parser fails. The failure's strings are kept, as support/memory.h means it.
 */
bool subject_fails(subject *s, sample *input, bool validate, disagreement *failure);

/* Simplifies a failing input, and returns its likeness. */
likeness subject_reduce(subject *s, sample *input, bool validate, thoroughness how);

/* Notes that a pruned input was excused in the end, so that others like it need no reducing. */
void subject_learn(subject *s, const likeness *pruned);

/* Whether a listed case is like the failure that subject_fails has just found without validating.
 * That is quickly known of a likeness met before, and otherwise only of a `reduced` input. */
bool is_like_listed_case(subject *s, sample *input, bool reduced);

#endif
