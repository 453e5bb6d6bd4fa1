/* Regular expressions over the files of a sample. A file in UTF-16 is seen as UTF-8. */
#ifndef KIT_PATTERNS_H
#define KIT_PATTERNS_H

#include <regex.h>

#include "fuzz/sample.h"

/* Whether the document or any entity has a match. */
bool sample_matches(const sample *s, const regex_t *pattern);

/* Replaces every match. In `replacement`, \1 to \9 are the groups. Returns whether that changed
 * anything. */
bool sample_replace(sample *s, const regex_t *pattern, xmlref_string replacement);

#endif
