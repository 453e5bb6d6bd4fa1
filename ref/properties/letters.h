/* Invariant 6 of docs/recovery.md, by counting: no letter or digit is lost in silence. */
#ifndef XMLREF_LETTERS_H
#define XMLREF_LETTERS_H

#include "trial.h"

/* How many of each byte a repaired document owes. Only ASCII's letters and digits are compared. */
typedef struct letters {
    long owed[UINT8_MAX + 1];
} letters;

/* Runs the trial, and counts its document and its external subset. With `validity_facts` it sees
 * where each general entity is entered, and counts that entity's text each time too. */
record run_counting_letters(const trial *setup, letters *counted);

/* Whether the record's XML and its repairs that begin "dropped" have them all. Always true for a
 * document that is not in UTF-8. */
bool has_every_letter(const record *result, letters counted);

#endif
