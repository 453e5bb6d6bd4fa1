#include "compare/reduce.h"

#include <stdlib.h>

#include "compare/shrink.h"
#include "run/symptom.h"
#include "support/display.h"

typedef struct hearing {
    const assay_request *requests;
    given_answer *answers;
} hearing;

static void prepare(void *user, size_t number, question *out)
{
    out->request = ((hearing *)user)->requests[number];
    out->request.id = "document";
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
    hearing h = {requests, allocate(count, sizeof(given_answer))};
    for (size_t i = 0; i < count; i++)
        h.answers[i] =
            (given_answer){ASSAY_CRASH, BUFFER, first->profile.facets, first->profile.hides_events};
    parser_ask(first->parser, &(interview){count, prepare, hold, &h});
    trial_ask(c.trial, requests, h.answers, count);
    for (size_t i = 0; i < count; i++)
        xmlref_buffer_free(&h.answers[i].content);
    free(h.answers);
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
    const case_record *record = t->run.records;
    out->length = 0;
    if (record->status != STATUS_FAIL)
        return;
    append_exact_symptom(out, &record->judged);
    xmlref_buffer_format(out, " %d %s ", record->plan.result->verdict,
                         t->suite.cases->rules ? t->suite.cases->rules : "");
    if (record->plan.result->verdict != ASSAY_ACCEPT)
        append_shape(out, record->judged.expected);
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
