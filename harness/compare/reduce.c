#include "compare/reduce.h"

#include <stdlib.h>

#include "compare/reference.h"
#include "compare/shrink.h"
#include "run/symptom.h"
#include "support/display.h"
#include "support/words.h"

typedef struct hearing {
    const run *run;
    const assay_request *requests;
    given_answer *answers;
} hearing;

static void prepare(void *user, size_t number, question *out)
{
    const hearing *h = user;
    out->request = h->requests[number];
    out->request.id = "document";
    out->overflow = &h->answers[number].start;
    out->expected_size =
        reference_rule(&(asked_input){h->run->suite, &h->run->profile, .request = &out->request})
            .data_size;
}

static bool hold(void *user, size_t number, reply answer)
{
    given_answer *held = &((hearing *)user)->answers[number];
    held->outcome = answer.outcome;
    return xmlref_buffer_append_string(&held->content, answer.content);
}

void contest_ask(contest c, const assay_request *requests, size_t count)
{
    if (!c.authority) {
        trial_ask(c.trial, requests, NULL, count);
        return;
    }
    const run *first = &c.authority->run;
    hearing h = {first, requests, allocate(count, sizeof(given_answer))};
    for (size_t i = 0; i < count; i++)
        h.answers[i] = (given_answer){
            ASSAY_CRASH, {.length = 0}, BUFFER, first->profile.facets, first->profile.hides_events};
    parser_ask(first->parser, &(interview){count, prepare, hold, &h});
    trial_ask(c.trial, requests, h.answers, count);
    for (size_t i = 0; i < count; i++) {
        spool_empty(&h.answers[i].start);
        xmlref_buffer_free(&h.answers[i].content);
    }
    free(h.answers);
}

/* Zeros are passed over, which serves for UTF-16. */
static bool has_word(xmlref_string bytes, xmlref_string word)
{
    size_t length = 0;
    bool same = true;
    for (size_t i = 0; i < bytes.length; i++) {
        if (is_letter((uint8_t)bytes.data[i])) {
            same = same && length < word.length && word.data[length] == bytes.data[i];
            length++;
        } else if (bytes.data[i]) {
            if (same && length == word.length)
                return true;
            length = 0, same = true;
        }
    }
    return same && length == word.length;
}

/* Many parsers put the document's names into a message without quotes. */
static void blank_names(char *message, const assay_request *request)
{
    for (char *word = message + strcspn(message, ":"), *end; *word; word = end + (end == word)) {
        for (end = word; is_letter((uint8_t)*end);)
            end++;
        bool named = false;
        for (size_t i = 0; end > word && !named && i <= request->entity_count; i++) {
            xmlref_string file = i ? request->entities[i - 1].bytes : request->document;
            named = has_word(file, span(word, end));
        }
        if (named)
            memset(word, '_', (size_t)(end - word));
    }
}

void append_failure_key(xmlref_buffer *key, const trial *t, size_t index,
                        const assay_request *request, bool exact)
{
    const case_record *record = &t->run.records[index];
    const char *rules = t->suite.cases[index].rules;
    judgement judged = record->judged;
    char message[256];
    if (is_rejection(judged.observed)) {
        snprintf(message, sizeof message, "%s", judged.actual);
        blank_names(message, request);
        judged.actual = message;
    }
    (exact ? append_exact_symptom : append_symptom_key)(key, &judged);
    if (!exact && sign_of(judged.observed) == SIGN_BREAKDOWN)
        return; /* One crash shows on good documents and on bad ones of every kind. */
    xmlref_buffer_format(key, " %d %s %s ", record->plan.result->verdict, rules ? rules : "",
                         record->judged.fault ? record->judged.fault : "");
    if (record->plan.result->verdict != ASSAY_ACCEPT)
        append_shape(key, record->judged.expected);
}

typedef struct reduction {
    contest contest;
    assay_request request;
    xmlref_buffer wanted, seen;
} reduction;

/* Sets `out` to what must stay as it is, or empties it if the parser does not fail. */
static void try_document(reduction *r, xmlref_string document, xmlref_buffer *out)
{
    trial *t = r->contest.trial;
    r->request.document = document;
    trial_clear(t);
    contest_ask(r->contest, &r->request, 1);
    out->length = 0;
    if (t->run.records->status == STATUS_FAIL)
        append_failure_key(out, t, 0, &r->request, true);
}

static bool fails_alike(void *user, xmlref_string document)
{
    reduction *r = user;
    try_document(r, document, &r->seen);
    return xmlref_string_equal(xmlref_buffer_string(&r->wanted), xmlref_buffer_string(&r->seen));
}

bool reduce_input(contest c, assay_request request, xmlref_buffer *document)
{
    reduction r = {c, request, BUFFER, BUFFER};
    try_document(&r, xmlref_buffer_string(document), &r.wanted);
    bool fails = r.wanted.length;
    if (fails) {
        shrink(document, fails_alike, &r);
        try_document(&r, xmlref_buffer_string(document), &r.seen);
    }
    xmlref_buffer_free(&r.wanted);
    xmlref_buffer_free(&r.seen);
    return fails;
}
