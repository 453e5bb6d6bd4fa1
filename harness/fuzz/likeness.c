#include "fuzz/likeness.h"

#include <stdlib.h>

#include "compare/reduce.h"
#include "fuzz/sample.h"
#include "run/symptom.h"
#include "support/words.h"

static uint32_t kind_at(const char *text)
{
    uint8_t c = (uint8_t)*text;
    return c == '\\' ? ESCAPED(text[1]) : is_letter(c) || is_digit(c) ? 'a' : c;
}

static void find_parting(symptom *found, const char *expected, const char *actual)
{
    size_t at = 0;
    for (size_t step; expected[at]; at += step) {
        step = expected[at] != '\\' ? 1 : expected[at + 1] == 'u' ? 6 : 2;
        if (strncmp(expected + at, actual + at, step) != 0 || strnlen(expected + at, step) < step)
            break;
    }
    if (memchr(expected, '"', at)) { /* Or else the lines are of two kinds, as the key says. */
        found->expected = kind_at(expected + at);
        found->actual = kind_at(actual + at);
    }
}

static uint32_t peculiar_character(const char *message)
{
    const char *named = strstr(message, "U+");
    uint32_t c = named ? (uint32_t)strtoul(named + strlen("U+"), NULL, 16) : 0;
    return c < 0x80 || is_plain_character(c) ? 0 : c;
}

symptom symptom_of(const trial *t, size_t index, const assay_request *names)
{
    const judgement *judged = &t->run.records[index].judged;
    symptom found = {.rule = t->suite.cases[index].rules, .observed = judged->observed};
    xmlref_buffer key = BUFFER;
    /* One value that a writer does not escape can break any production. */
    if (judged->observed == ASSAY_WROTE_ILL_FORMED)
        describe_symptom(&key, judged, false);
    else
        append_failure_key(&key, t, index, names, false);
    found.key = hash_on(FIRST_HASH, xmlref_buffer_string(&key)) | 1;
    if (judged->observed == ASSAY_WRONG_EVENTS)
        find_parting(&found, judged->expected, judged->actual);
    if (judged->observed == ASSAY_ACCEPT)
        found.peculiar = peculiar_character(judged->expected);
    xmlref_buffer_free(&key);
    return found;
}

bool is_same_symptom(const symptom *a, const symptom *b)
{
    return a->key == b->key && (a->expected == b->expected || a->actual == b->actual);
}

bool is_breakdown(const symptom *found)
{
    return sign_of(found->observed) == SIGN_BREAKDOWN;
}

likeness likeness_of(const trial *t, size_t index, const assay_request *request)
{
    return (likeness){symptom_of(t, index, request), marks_of(request)};
}

/* The reference's rule and message say what is wrong with a bad document. Many characters can be
 * wrong in the same way, so its tokens say little more. */
bool has_makings(const likeness *whole, const likeness *part)
{
    if (is_breakdown(&part->symptom))
        return has_marks(&whole->marks, &part->marks, true);
    return whole->symptom.rule == part->symptom.rule &&
           has_marks(&whole->marks, &part->marks, !part->symptom.rule);
}

bool is_like(const likeness *whole, const likeness *part)
{
    return is_same_symptom(&whole->symptom, &part->symptom) && has_makings(whole, part);
}
