/* Telling which failures have one cause, from how they fail, and from the traits that they share
 * and that passes lack. split.c parts them into kinds, and join.c puts kinds together. */
#ifndef ASSAY_CLUSTER_H
#define ASSAY_CLUSTER_H

#include "run/traits.h"

/* Two failures with one symptom are likelier to have one cause the further down this list it is. */
typedef enum symptom_sign {
    SIGN_SILENCE,
    SIGN_OUTPUT,
    SIGN_MESSAGE,
    SIGN_BREAKDOWN,
    SIGN_COUNT
} symptom_sign;

typedef struct specimen {
    const trait *traits;
    size_t trait_count;
    bool derived;   /* recovery, or a round trip's second round, which misreading fails too */
    bool good;      /* a document that is to be accepted */
    size_t symptom; /* 0 for a pass; the others count from 1, with no gap */
    symptom_sign sign;
    double surprise;    /* of its message, as in wording.h */
    size_t kind, cause; /* set for a failure; each counts from 0 */
} specimen;

/* What the failures of a cause share, and how many passes have all of that too. */
typedef struct evidence {
    trait traits[2];
    size_t trait_count, failing, passing;
} evidence;

/* Appends an `evidence` for each cause. In a `regression`, the failing cases used to pass. */
void cluster(specimen *specimens, size_t count, bool regression, const trait_reader *reader,
             xmlref_buffer *causes);

#endif
