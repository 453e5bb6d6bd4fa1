/* Many ids on one line, with braces as in the shell: a/{b,c}/{d,e} stands for four. */
#ifndef ASSAY_BRACES_H
#define ASSAY_BRACES_H

#include "support/memory.h"

/* Appends each word that `text` stands for, with a NUL after it. Returns NULL, or what is wrong.
 * Braces do not nest. */
const char *braces_expand(xmlref_string text, xmlref_buffer *words);

/* Replaces words, each with a NUL after it, by fewer that stand for the same. None of them has a
 * brace or a comma at first. */
void braces_compress(xmlref_buffer *words);

/* Appends an id with %XX for each byte that has a meaning in a baseline. */
void append_escaped_id(xmlref_buffer *out, const char *id);

/* Undoes that in place. Returns false for a % that begins no such escape. */
bool unescape_id(char *id);

#endif
