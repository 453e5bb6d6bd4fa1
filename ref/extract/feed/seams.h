/* An element that holds fields and lacks a tag leaves a seam: the place where it begins or ends is
 * not written. That place is told from the fields that the entry has twice, and from what the whole
 * items of the feed have. */
#ifndef XMLREF_SEAMS_H
#define XMLREF_SEAMS_H

#include "outline.h"

/* A part's kind is its term, but for links that are not the entry's own. */
enum { SELF_LINK = MOST_TERMS, FURTHER_LINK, KINDS };

unsigned xmlref_kind_of(const part *field);

/* Moves each part beside a seam to its owner, or voids it if that is an aside. `in_asides` has the
 * kinds that were seen in whole ones. */
void xmlref_mend_seams(outline *made, const bool in_asides[KINDS]);

#endif
