/* The runner is a command: it exits at a user's mistake, and keeps some memory until then. A target
 * that links this can call its readers again and again. */
#ifndef FUZZ_CONTAIN_H
#define FUZZ_CONTAIN_H

#include "xmlref/buffer.h"

/* Calls `reader`, which describes in `out` what it has read, and then frees all that the runner has
 * allocated. Returns false if it exited, which it must do with a message and the status 2. */
bool contain(void (*reader)(xmlref_string text, xmlref_buffer *out), xmlref_string text,
             xmlref_buffer *out);

/* Requires the text to be read as the same with a byte order mark, CRLF and blank lines. */
void require_same_however_saved(void (*reader)(xmlref_string text, xmlref_buffer *out),
                                xmlref_string text);

#endif
