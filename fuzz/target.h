/* What every fuzz target has: one entry point, which libFuzzer, AFL++ and replay.c all call. */
#ifndef FUZZ_TARGET_H
#define FUZZ_TARGET_H

#include <stdio.h>
#include <stdlib.h>

#include "xmlref/buffer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A target may also define this, to be called once before any input. */
int LLVMFuzzerInitialize(const int *count, char ***arguments);

/* scripts/fuzz takes two findings with the same claim for the same fault. */
static inline void require(bool holds, const char *claim)
{
    if (!holds) {
        fprintf(stderr, "It is not so that %s.\n", claim);
        abort();
    }
}

#endif
