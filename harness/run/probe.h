/* Working out a profile from what a parser does. */
#ifndef ASSAY_PROBE_H
#define ASSAY_PROBE_H

#include "run/run.h"

/* Replaces the run's profile. What only the adapter's author can know is kept: the name and
 * version, the features omitted, and the frames of a request that it heeds. Fails if the parser
 * keeps hanging. */
bool probe_profile(run *r);

#endif
