/* The input of the targets that read XML: a document, then any number of settings. Each setting is
 * a form feed, a tilde, a letter and a value, so a plain XML file is an input too, and an input can
 * be read and edited as text. docs/fuzzing.md lists the letters. */
#ifndef FUZZ_INPUT_H
#define FUZZ_INPUT_H

#include "trial.h"

#define SETTING_MARK "\f~"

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
