/* Which kinds of token an input has in which constructs, and how it is fed. A reduced input has
 * only the marks that its bug needs, so another that has them all may well show the same bug. */
#ifndef ASSAY_MARKS_H
#define ASSAY_MARKS_H

#include "protocol/request.h"
#include "run/tokens.h"

typedef struct marks {
    uint32_t outline; /* a bit for each construct, and for each way of feeding */
    uint64_t tokens[(CONSTRUCT_COUNT * TOKEN_COUNT + 63) / 64];
} marks;

marks marks_of(const assay_request *request);

/* Without `tokens`, only the outlines are compared. */
bool has_marks(const marks *whole, const marks *part, bool tokens);

#endif
