/* A short digest of a wrong output, by which a baseline knows it again. */
#ifndef ASSAY_FINGERPRINT_H
#define ASSAY_FINGERPRINT_H

#include "support/memory.h"

enum { FINGERPRINT_DIGITS = 6 };

/* It is never 0, and is the same on every machine. So it leaves out the folders that a parser may
 * put before a system identifier: the runner's temporary one, the working one, and that of the
 * document's `path`, which may be NULL. Baselines store it, so it must never change. */
uint32_t fingerprint_of(xmlref_string output, const char *path);

/* Of an output in parts. `first` is 0 before the first part. */
uint32_t fingerprint_join(uint32_t first, uint32_t next);

#endif
