/* Bytes as source code, for a unit test. */
#ifndef ASSAY_LITERAL_H
#define ASSAY_LITERAL_H

#include "support/memory.h"

typedef enum literal_language {
    LITERAL_C,
    LITERAL_PYTHON,
    LITERAL_JAVASCRIPT,
    LITERAL_JAVA,
    LITERAL_GO,
    LITERAL_RUST
} literal_language;

/* It ends with NULL. */
extern const char *const literal_languages[];

/* Appends one expression in ASCII. In C, Python and Go it has the bytes. In the others it is a
 * string if the bytes are UTF-8 with no NUL, and otherwise an array of bytes. */
void append_literal(xmlref_buffer *out, xmlref_string bytes, literal_language language);

#endif
