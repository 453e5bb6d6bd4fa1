/* Output that is held back until it is known to be wanted: in memory, then in a nameless file. */
#ifndef XMLREF_SPOOL_H
#define XMLREF_SPOOL_H

#include "options.h"

/* A spool of zeros is empty. Append to `pending`, then call settle_spool. */
typedef struct spool {
    xmlref_buffer pending;
    FILE *overflow;
} spool;

/* Both exit, with a message, if the output cannot be held. */
void settle_spool(spool *held);
/* Empties the spool, to standard output if `wanted`. */
void release_spool(spool *held, bool wanted);

#endif
