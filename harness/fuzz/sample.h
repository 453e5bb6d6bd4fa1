/* A request that owns its bytes, so that it can be changed. */
#ifndef ASSAY_SAMPLE_H
#define ASSAY_SAMPLE_H

#include "suite/suite.h"

enum { MOST_ENTITIES = 6, LONGEST_SCHEDULE = 48 };

/* All zeros is an empty one. */
typedef struct sample {
    xmlref_buffer files[1 + MOST_ENTITIES]; /* the document, and then its entities */
    assay_entity entities[MOST_ENTITIES];   /* whose names must last */
    size_t entity_count;
    char schedule[LONGEST_SCHEDULE]; /* of pieces, or empty */
    bool in_units, round_trip;
} sample;

/* It borrows from the sample, until that changes or moves. */
assay_request sample_request(sample *s);

/* Whether a sample can stand for all that a request says. */
bool sample_can_hold(const assay_request *request);

/* FNV-1a, going on from `hash`. Baselines store ids that are made with it, so it must not change.
 */
#define FIRST_HASH 0xCBF29CE484222325u
static inline uint64_t hash_on(uint64_t hash, xmlref_string bytes)
{
    for (size_t i = 0; i < bytes.length; i++)
        hash = (hash ^ (uint8_t)bytes.data[i]) * 0x100000001B3u;
    return hash;
}

void sample_copy(sample *to, sample *from);
void sample_set(sample *s, const assay_request *request);
void sample_clear(sample *s);
void sample_free(sample *s);

#endif
