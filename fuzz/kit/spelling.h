/* Between a sample and its spelling as an input, which settings.h describes. */
#ifndef KIT_SPELLING_H
#define KIT_SPELLING_H

#include "fuzz/sample.h"

/* Returns whether the input asks for validation. Settings that only the reference has are passed
 * over. */
bool read_sample(sample *s, xmlref_string input);

/* Appends the input as one line, with the escapes of printf(1). */
void spell_sample(xmlref_buffer *out, const sample *s, bool validate);

/* Appends the bytes for which such a line stands. In a `pattern`, a doubled backslash stays so. */
void unescape(xmlref_buffer *out, const char *line, bool pattern);

#endif
