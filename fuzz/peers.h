#ifndef FUZZ_PEERS_H
#define FUZZ_PEERS_H

#include "kit/comparison.h"

/* Only a fault that someone has written down with its witness is excused. */
#define PEER(name)                                                                                 \
    ((entrant){&assay_##name, NULL, FUZZ_ADAPTERS "/" #name "/baseline", .witnesses_only = true})

#endif
