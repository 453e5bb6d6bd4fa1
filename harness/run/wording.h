/* What a parser's messages tell of the cause of a failure: which of their words are the parser's
 * own and not the document's, and how usual each message is. */
#ifndef ASSAY_WORDING_H
#define ASSAY_WORDING_H

#include "protocol/request.h"
#include "support/memory.h"

/* A digest of how a message begins, less its numbers and quotations. It is never 0. */
uint32_t wording_of(xmlref_string message);

typedef struct phrasebook {
    xmlref_table own_words, wordings;
    size_t right_rejections;
} phrasebook;

#define PHRASEBOOK ((phrasebook){TABLE, TABLE, 0})

void phrasebook_free(phrasebook *book);

/* A word is the parser's own once it begins a message, or a message has it whose input does not. */
void note_words(phrasebook *book, const char *message, const assay_request *input);
void append_own_words(xmlref_buffer *key, phrasebook *book, const char *message);

/* A message that the parser gives for most bad documents says little about any. The surprise is the
 * logarithm of the number of right rejections for each with this wording. */
void note_right_rejection(phrasebook *book, uint32_t wording);
double surprise_of(phrasebook *book, uint32_t wording);

#endif
