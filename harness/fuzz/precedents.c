#include "fuzz/precedents.h"

#include "compare/reduce.h"
#include "compare/reference.h"
#include "fuzz/simplify.h"
#include "run/symptom.h"

/* Every case that the baseline lists may be asked, but only so many others for one input. */
enum { MOST_UNLISTED = 400, MOST_UNLISTED_OF_COMMAND = 20, LARGEST_CASE = 64 << 10 };

precedents precedents_new(void)
{
    return (precedents){.all = BUFFER, .symptoms = TABLE, .key = BUFFER};
}

void precedents_free(precedents *p)
{
    xmlref_buffer_free(&p->all);
    xmlref_table_free(&p->symptoms);
    xmlref_buffer_free(&p->key);
}

void precedents_add(precedents *p, const test_suite *suite, const baseline *known)
{
    for (size_t i = 0; i < suite->count; i++) {
        const test_case *test = &suite->cases[i];
        if (!test->recipe && case_size(test) <= LARGEST_CASE && sample_can_hold(&test->request))
            xmlref_buffer_append(&p->all, &(precedent){test, known, .index = i}, sizeof(precedent));
    }
}

static size_t symptom_of(precedents *p, const trial *t, size_t index, const assay_request *request)
{
    p->key.length = 0;
    append_failure_key(&p->key, t, index, request, false);
    size_t *number = table_slot(&p->symptoms, xmlref_buffer_string(&p->key));
    return *number = *number ? *number : p->symptoms.count;
}

likeness likeness_of(precedents *p, const trial *t, size_t index, const assay_request *request)
{
    return (likeness){symptom_of(p, t, index, request), t->suite.cases[index].rules,
                      marks_of(request),
                      sign_of(t->run.records[index].judged.observed) == SIGN_BREAKDOWN};
}

/* The reference's rule and message say what is wrong with a bad document. Many characters can be
 * wrong in the same way, so its tokens say little more. */
static bool has_makings(const likeness *whole, const likeness *part)
{
    if (part->breakdown)
        return has_marks(&whole->marks, &part->marks, true);
    return whole->rule == part->rule && has_marks(&whole->marks, &part->marks, !part->rule);
}

bool is_like(const likeness *whole, const likeness *part)
{
    return whole->symptom == part->symptom && has_makings(whole, part);
}

static bool is_listed(const precedent *each)
{
    return each->known && each->known->first_link[each->index];
}

/* Whether the parser can be given the request at all. */
static bool is_taken(const parser_profile *profile, const assay_request *request)
{
    return (!request->chunks || profile->takes & TAKES_CHUNKS) &&
           (!request->units || profile->takes & TAKES_UNITS) &&
           (!request->write || profile->writes & WRITES_DOCUMENTS);
}

static void study(precedents *p, trial *t)
{
    size_t mark = kept_mark();
    for (; p->studied < COUNT(&p->all, precedent); p->studied++) {
        precedent *each = &ITEMS(&p->all, precedent)[p->studied];
        const assay_request *request = &each->test->request;
        asked_input input = {&t->suite, &t->run.profile, .request = request};
        if (!(each->asked = !is_taken(&t->run.profile, request)))
            each->like = (likeness){0, reference_rule(&input).rule, marks_of(request), false};
        free_kept_since(mark);
    }
}

static void ask(precedents *p, trial *t, precedent *each)
{
    each->asked = true;
    if (!fails_alone(t, each->test->request))
        return;
    const case_record *record = t->run.records;
    each->like.symptom = symptom_of(p, t, 0, &each->test->request);
    each->excused = each->known && baseline_excuse(each->known, each->index,
                                                   record->judged.observed, record->fingerprint);
}

const precedent *find_precedent(precedents *p, trial *t, const likeness *reduced)
{
    study(p, t);
    precedent *all = ITEMS(&p->all, precedent), *end = all + p->studied;
    for (precedent *each = all; each < end; each++) {
        if (is_listed(each) && !each->asked && has_makings(&each->like, reduced))
            ask(p, t, each);
        if (each->excused && is_like(&each->like, reduced))
            return each;
    }
    size_t left = t->run.parser->settings.adapter ? MOST_UNLISTED : MOST_UNLISTED_OF_COMMAND;
    for (precedent *each = all; each < end; each++) {
        if (left && !each->asked && has_makings(&each->like, reduced))
            left--, ask(p, t, each);
        if (is_like(&each->like, reduced))
            return each;
    }
    return NULL;
}
