/* How a parser fails on an input, in a form that other inputs with the same bug share. */
#ifndef ASSAY_LIKENESS_H
#define ASSAY_LIKENESS_H

#include "compare/trial.h"
#include "fuzz/marks.h"

/* The kind of a character that a trace writes with this letter after a backslash. */
#define ESCAPED(letter) (0x100u | (uint8_t)(letter))

typedef struct symptom {
    uint64_t key;     /* a hash of what is said of the failure, less names and places; never 0 */
    const char *rule; /* that the input breaks, or NULL if it is well-formed */
    assay_outcome observed;
    /* For a wrong output, the kinds of character at which the two part. Where one is dropped or
     * added, the other is whatever came next. */
    uint32_t expected, actual;
    /* For a bad document that is accepted, the character beyond ASCII that the reference objects
     * to, or 0. Reducing leaves one only if no plain one will do, so it says more than the rule. */
    uint32_t peculiar;
} symptom;

typedef struct likeness {
    symptom symptom;
    marks marks;
} likeness;

/* Of the failing case `index` of a trial. The words of `names` are left out of a message. */
symptom symptom_of(const trial *t, size_t index, const assay_request *names);
bool is_same_symptom(const symptom *a, const symptom *b);

/* Such as a crash, to which it makes no difference whether the input is well-formed. */
bool is_breakdown(const symptom *found);

/* Of the failing case `index` of a trial, which was asked with this request. */
likeness likeness_of(const trial *t, size_t index, const assay_request *request);

/* Whether the input `whole` has all that the reduced one `part` needs to fail. Of the symptom of
 * `whole`, only the rule is read. */
bool has_makings(const likeness *whole, const likeness *part);

/* The same, and it does fail so. */
bool is_like(const likeness *whole, const likeness *part);

#endif
