/* What was observed in one failure: in words, as a key, and by its gravity. */
#ifndef ASSAY_SYMPTOM_H
#define ASSAY_SYMPTOM_H

#include "run/cluster.h"
#include "run/judge.h"

typedef enum gravity {
    GRAVITY_INJECTION,
    GRAVITY_WRONG_DATA,
    GRAVITY_CRASH,
    GRAVITY_GROWTH,
    GRAVITY_REFUSAL,
    GRAVITY_ACCEPTANCE,
    GRAVITY_UNSTABLE,
    GRAVITY_RECOVERY
} gravity;

extern const char *const gravity_names[];

gravity gravity_of(const judgement *judged, const case_plan *plan);

symptom_sign sign_of(assay_outcome observed);

/* How far a failing case is from the documents that people have. The least is 0. */
unsigned oddness_of(const test_case *test, const assay_request *request, const judgement *judged);

/* The parser's message, or "" if the outcome has none. */
const char *message_in(const judgement *judged);

/* Appends what is the same for failures that look alike, whatever their names and positions. */
void append_symptom_key(xmlref_buffer *key, const judgement *judged);

/* The same, and for a wrong output also the first bytes that differ. */
void append_exact_symptom(xmlref_buffer *key, const judgement *judged);

/* Appends a phrase whose subject is the parser, such as "loses an attribute". With `quoting`, it
 * has the parser's message or the data that changed. */
void describe_symptom(xmlref_buffer *out, const judgement *judged, bool quoting);

#endif
