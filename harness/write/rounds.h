/* What is asked besides, to judge a round trip. judge_ask gathers it. */
#ifndef ASSAY_ROUNDS_H
#define ASSAY_ROUNDS_H

#include "parser/parser.h"

/* Each is NULL if it was not asked. */
typedef struct write_rounds {
    const reply *read;  /* the trace of the same document, from an adapter */
    const reply *again; /* what it wrote when it was given its own output */
} write_rounds;

#endif
