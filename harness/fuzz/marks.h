/* Which kinds of token an input has in which constructs, and how it is fed. A reduced input has
 * only the marks that its bug needs, so another that has them all may well show the same bug. */
#ifndef ASSAY_MARKS_H
#define ASSAY_MARKS_H

#include "protocol/request.h"
#include "run/tokens.h"

typedef struct marks {
    uint32_t outline; /* a bit for each construct, and for each way of feeding */
    uint64_t tokens[(CONSTRUCT_COUNT * TOKEN_COUNT + 63) / 64];
    uint64_t characters[4]; /* those beyond ASCII, and those that a reference names */
} marks;

/* The plainest characters of two, three and four bytes. They leave no mark but that of their size.
 */
#define PLAIN_CHARACTERS "\u00E9", "\u4E00", "\U00010000"

static inline bool is_plain_character(uint32_t c)
{
    return c == 0xE9 || c == 0x4E00 || c == 0x10000;
}

marks marks_of(const assay_request *request);

/* Without `tokens`, only the outlines are compared. */
bool has_marks(const marks *whole, const marks *part, bool tokens);

size_t count_marks(const marks *found);

/* Takes a character reference from the start of `rest` and returns its character, or returns 0. */
uint32_t take_character_reference(xmlref_string *rest);

/* Appends an entity value with its character references replaced. */
void append_replaced(xmlref_buffer *out, xmlref_string value);

/* Whether a file has nothing, or nothing but a byte order mark. */
bool is_void(xmlref_string file);

#endif
