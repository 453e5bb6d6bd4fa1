/* A rough reading of any bytes as the tokens of XML, each in the construct where it stands. It
 * judges nothing, so that good and bad documents can be compared. */
#ifndef ASSAY_TOKENS_H
#define ASSAY_TOKENS_H

#include "support/memory.h"

enum { CONSTRUCT_COUNT = 18, TOKEN_COUNT = 168 };

typedef enum construct_kind {
    IN_TEXT = 1,
    IN_START_TAG,
    IN_END_TAG,
    IN_VALUE,
    IN_COMMENT,
    IN_PI,
    IN_XML_DECL,
    IN_CDATA,
    IN_DOCTYPE,
    IN_SUBSET,
    IN_ELEMENT_DECL,
    IN_ATTLIST,
    IN_DEFAULT,
    IN_ENTITY_DECL,
    IN_ENTITY_VALUE,
    IN_NOTATION,
    IN_IDENTIFIER
} construct_kind;

/* Neither a construct nor a kind is ever 0. */
typedef struct placed_token {
    uint8_t construct, kind;
    uint8_t class; /* a kind that stands for all white space, both quotes, or all beyond ASCII */
    uint32_t character; /* if it is one character beyond ASCII, else 0 */
} placed_token;

/* Calls `take` for each token near the start or the end of UTF-8 or UTF-16, and for the end. */
void read_tokens(xmlref_string bytes, void (*take)(void *user, placed_token token), void *user);

/* Appends bytes that read_tokens cannot tell from these. */
void append_ends_read(xmlref_buffer *out, xmlref_string bytes);

/* The keyword of an attribute type whose values have their spaces collapsed, but for NOTATION. */
bool is_tokenized_type(unsigned kind);

/* Puts UTF-16 into `out` as UTF-8, less its byte order mark. It checks nothing. */
xmlref_string from_utf16(xmlref_string wide, xmlref_buffer *out);

void describe_token(xmlref_buffer *out, unsigned kind);
const char *construct_name(unsigned which);

#endif
