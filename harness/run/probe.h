/* Working out a profile from what a parser does. */
#ifndef ASSAY_PROBE_H
#define ASSAY_PROBE_H

#include "run/run.h"

/* Replaces the run's profile, but for the name, the version and whether it takes chunks, which no
 * answer shows. Exits if the parser keeps hanging. */
void probe_profile(run *r);

#endif
