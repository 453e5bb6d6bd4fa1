/* The unit tests of ref/core and ref/output, one suite a file. */
#ifndef XMLREF_SUITES_H
#define XMLREF_SUITES_H

#include <check.h>

#include "trial.h"

#include "support/array.h"
/* A string literal, which may hold NULs. */
#define BYTES(literal)                                                                             \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }

void add_container_tests(TCase *tests);
void add_error_tests(TCase *tests);
void add_bomb_tests(TCase *tests);
void add_property_tests(TCase *tests);
void add_scan_tests(TCase *tests);
void add_streaming_tests(TCase *tests);

/* A seeded generator, so that every run tries the same inputs. */
static inline uint32_t random_below(uint64_t *state, size_t bound)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((*state >> 33) % bound);
}

#endif
