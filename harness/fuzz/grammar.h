/* Random pieces of XML. */
#ifndef ASSAY_GRAMMAR_H
#define ASSAY_GRAMMAR_H

#include "xmlref/buffer.h"

/* A number below `count`, or 0 if that is 0. */
static inline size_t pick(uint64_t *random, size_t count)
{
    *random = *random * 6364136223846793005u + 1442695040888963407u;
    return count ? (size_t)(*random >> 33) % count : 0;
}

/* Appends `pattern`, with something random in the place of each symbol: a dollar and a letter. */
void expand(xmlref_buffer *out, uint64_t *random, const char *pattern);

#endif
