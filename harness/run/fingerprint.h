/* A short digest of a wrong output, by which a baseline knows it again. */
#ifndef ASSAY_FINGERPRINT_H
#define ASSAY_FINGERPRINT_H

#include "support/memory.h"

enum { FINGERPRINT_DIGITS = 6 };

/* It is never 0, and is the same on every machine. So it leaves out the folders that a parser may
 * put before a system identifier: the runner's temporary one, the working one, and that of the
 * document's `path`, which may be NULL. Baselines store it, so it must never change. */
uint32_t fingerprint_of(xmlref_string output, const char *path);

/* The same, of an output that comes in parts. */
typedef struct fingerprinter {
    uint32_t hash;
    bool in_path;
} fingerprinter;

#define FINGERPRINTER ((fingerprinter){.hash = 0x811C9DC5})

/* It leaves the end of `output`, in which a folder may begin, to be given again with what follows.
 */
void fingerprint_take(fingerprinter *f, xmlref_string *output);
uint32_t fingerprint_end(fingerprinter *f, xmlref_string output, const char *path);

#endif
