/* What the two halves of simplifying share: simplify.c tries drafts, and respell.c makes some. */
#ifndef ASSAY_DRAFTS_H
#define ASSAY_DRAFTS_H

#include "fuzz/simplify.h"

enum { DRAFTS_REMEMBERED = 1 << 13 };

typedef struct simplifier {
    trial *trial;
    effort *spent;
    sample *best, draft;
    size_t file;   /* the one that is being changed */
    sample origin; /* what had the wanted symptom */
    symptom wanted;
    bool any_symptom, any_rule, changed;
    double deadline;
    uint64_t refused[DRAFTS_REMEMBERED]; /* hashes */
} simplifier;

/* A copy of the best, to be changed. */
sample *new_draft(simplifier *s);

/* Takes the draft as the best, if the parser fails on it alike. */
bool try_draft(simplifier *s);

/* These change the current file. The first adds no marks. */
void blot_out(simplifier *s);
void respell(simplifier *s);
void blank_entities(simplifier *s);

#endif
