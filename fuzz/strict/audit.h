/* What the strict target requires of any parser's events, whatever the input. It is written apart
 * from the parser so that the same target can be timed over expat. */
#ifndef FUZZ_AUDIT_H
#define FUZZ_AUDIT_H

#include "trial.h"

typedef struct audit {
    const trial *setup;
    xmlref_buffer *open; /* the names of the open elements, each followed by its length */
    size_t roots, allocations, blocks;
} audit;

typedef enum audit_verdict { ACCEPTED, REJECTED, OUT_OF_MEMORY } audit_verdict;

/* Each of xmlref.c and expat.c has this. It parses the trial, and calls the functions below. */
audit_verdict parse_audited(audit *a);

void audit_string(xmlref_string text);
void audit_start(audit *a, xmlref_string name);
void audit_end(audit *a, xmlref_string name);
void audit_text(const audit *a, xmlref_string text);

/* An allocator, with the audit as `user`, that makes the trial's allocation fail. */
void *audit_resize(void *user, void *block, size_t size);

/* The trial's entity for a system identifier, or an absent string. */
xmlref_string audit_entity(const audit *a, const char *system_id);

#endif
