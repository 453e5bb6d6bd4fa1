/* An input, as kit/settings.h describes it, for the targets that run the reference alone. */
#ifndef FUZZ_INPUT_H
#define FUZZ_INPUT_H

#include "trial.h"

/* A flush after each piece has an unfinished token read again each time, which is quadratic. */
enum { LONGEST_FLUSHED = 1024 };

typedef struct fuzz_input {
    trial setup;
    xmlref_string extra; /* the setting `x`, whose meaning is the target's own */
    char encoding[64], content_type[128], external_subset[8];
} fuzz_input;

/* The trial points into `data` and into `input`, and lasts until the next call. */
void read_input(fuzz_input *input, const uint8_t *data, size_t size);

/* A number that follows from the document, for a choice that the input leaves open. */
uint32_t hash_of(xmlref_string bytes);

#endif
