/* Changes to an input that follow the structure of XML, and so often leave it well-formed. */
#ifndef FUZZ_MUTATOR_H
#define FUZZ_MUTATOR_H

#include "xmlref/buffer.h"

/* Makes one change to any bytes. The result depends on them and on `random` alone. */
void mutate(xmlref_buffer *input, uint64_t *random);

#endif
