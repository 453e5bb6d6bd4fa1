/* The known faults that a target passes over. They are these lines of a baseline's finding:
 *
 *   witness INPUT      An input that shows the fault. There may be several. If the linked version
 *                      of the parser passes them all, the finding excuses nothing.
 *   near-miss INPUT    An input that the finding must not excuse, even if the parser came to fail
 *                      on it as it does on a witness. The target refuses to start otherwise.
 *   trigger PATTERN    What the document or an entity must have. There may be several.
 *   becomes TEXT       What to put for each match of the last trigger, with \1 for its first group.
 *                      The input is then compared again, so the trigger must have been the cause.
 *   says PATTERN       What the reference's side of the disagreement, or the parser's, must have.
 *   shared-with NAME   The other parsers of a target that may fail on the same input.
 *   versions NUMBER    Those of the tried versions that have the fault, for docs/findings.md.
 *
 * A failure must also be like a witness's: it has the same outcome, and the right verdict is the
 * same. Without `says`, its input breaks the same rule, and a rejection's message begins with the
 * same two words. A witness that is fed in pieces stands only for such inputs, and they are
 * compared again in one piece.
 *
 * Inputs, patterns and texts take the escapes \t, \n, \r, \f, \v, \\ and \xNN. Patterns are POSIX
 * extended regular expressions over bytes. */
#ifndef KIT_EXCUSES_H
#define KIT_EXCUSES_H

#include "kit/patterns.h"

/* How a parser fails on an input. */
typedef struct disagreement {
    const char *rule; /* that the input breaks, or "" */
    assay_outcome observed;
    const char *expected, *actual;
    bool in_pieces;
} disagreement;

typedef struct excuse_input {
    sample input;
    bool validate;
    size_t line;
    disagreement shown; /* for a witness; `rule` is NULL unless the parser fails on it */
} excuse_input;

typedef struct excuse {
    size_t line;
    xmlref_buffer witnesses, near_misses; /* of excuse_input */
    xmlref_buffer triggers;               /* of regex_t */
    const regex_t *says;                  /* or NULL */
    xmlref_string becomes;                /* or absent */
    const char *shared_with;              /* or NULL */
} excuse;

/* Appends an excuse for each finding that has such lines. Fails with the line of a mistake. */
bool excuses_read(xmlref_buffer *excuses, const char *path, xmlref_string text);

/* The witness by which the finding excuses a failure, or NULL. */
const excuse_input *excusing_witness(const excuse *e, const disagreement *failure,
                                     const sample *input);

/* Takes the cause of that witness's failure out of the input. Returns false if it cannot. */
bool remove_cause(const excuse *e, const excuse_input *witness, sample *input);

#endif
