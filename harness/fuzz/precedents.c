#include "fuzz/precedents.h"

#include <stdlib.h>

#include "compare/reference.h"
#include "run/symptom.h"

/* For one input. Every case that the baseline lists may be asked, but only so many others. */
enum { MOST_REDUCED = 12, MOST_UNLISTED = 100, MOST_UNLISTED_OF_COMMAND = 20 };
enum { LARGEST_CASE = 64 << 10 };

typedef enum progress { STUDIED, ASKED, REDUCED, USELESS } progress;

typedef struct precedent {
    const test_case *test;
    const baseline *known; /* bound to its suite, or NULL */
    size_t index;          /* in its suite */
    progress progress;
    size_t mark_count;
    likeness *like;
} precedent;

precedents precedents_new(void)
{
    return (precedents){{BUFFER, 0}, {BUFFER, 0}, {BUFFER, 0}};
}

static void free_list(case_list *list)
{
    for (size_t i = 0; i < list->studied; i++)
        free(ITEMS(&list->cases, precedent)[i].like);
    xmlref_buffer_free(&list->cases);
}

void precedents_free(precedents *p)
{
    free_list(&p->listed);
    free_list(&p->passed);
    free_list(&p->unlisted);
}

void precedents_add(precedents *p, const test_suite *suite, const baseline *known, bool only_listed)
{
    for (size_t i = 0; i < suite->count; i++) {
        const test_case *test = &suite->cases[i];
        bool listed = known && known->first_link[i];
        case_list *list = listed                                             ? &p->listed
                          : known && test->core && !is_new_case(known, test) ? &p->passed
                                                                             : &p->unlisted;
        precedent added = {test, listed ? known : NULL, .index = i};
        if ((listed || !only_listed) && !test->recipe && case_size(test) <= LARGEST_CASE &&
            sample_can_hold(&test->request))
            PUSH(&list->cases, added);
    }
}

/* Whether the parser can be given the request at all. */
static bool is_taken(const parser_profile *profile, const assay_request *request)
{
    return (!request->chunks || profile->takes & TAKES_CHUNKS) &&
           (!request->units || profile->takes & TAKES_UNITS) &&
           (!request->write || profile->writes & WRITES_DOCUMENTS);
}

static int compare_plainness(const void *first, const void *second)
{
    const precedent *a = first, *b = second;
    return a->mark_count != b->mark_count ? compare_sizes(a->mark_count, b->mark_count)
           : a->index != b->index         ? compare_sizes(a->index, b->index)
                                          : strcmp(a->test->request.id, b->test->request.id);
}

/* The plainest come first, since they are the likeliest to have no other bug. */
static void study(case_list *list, trial *t)
{
    size_t mark = kept_mark(), count = COUNT(&list->cases, precedent);
    if (list->studied == count)
        return;
    for (; list->studied < count; list->studied++) {
        precedent *each = &ITEMS(&list->cases, precedent)[list->studied];
        const assay_request *request = &each->test->request;
        asked_input input = {.suite = &t->suite, .profile = &t->run.profile, .request = request};
        if (!is_taken(&t->run.profile, request)) {
            each->progress = USELESS;
            continue;
        }
        each->like = allocate(0, sizeof *each->like);
        *each->like = (likeness){{.rule = reference_rule(&input).rule}, marks_of(request)};
        each->mark_count = count_marks(&each->like->marks);
        free_kept_since(mark);
    }
    qsort(list->cases.data, count, sizeof(precedent), compare_plainness);
}

/* A trial judges more than a run does: a case may ask only for a verdict, or for more features. */
static bool would_fail_a_run(trial *t, const test_case *test, assay_outcome observed)
{
    case_plan plan = plan_case(&t->suite, &t->run.profile, NULL, test);
    return plan.scope == PLAN_APPLIES &&
           plan.result->verdict == t->run.records->plan.result->verdict &&
           (observed != ASSAY_WRONG_EVENTS || plan.result->trace.data);
}

static void ask(trial *t, precedent *each)
{
    each->progress = USELESS;
    if (!fails_alone(t, each->test->request))
        return;
    const case_record *record = t->run.records;
    each->like->symptom = symptom_of(t, 0, &each->test->request);
    assay_outcome observed = record->judged.observed;
    if (each->known
            ? baseline_excuse(each->known, each->index, observed, record->fingerprint) != NULL
            : would_fail_a_run(t, each->test, observed))
        each->progress = ASKED;
}

/* A case may have all the marks of an input by chance. It keeps those that its own bug needs. */
static void reduce(trial *t, precedent *each, thoroughness how, effort *spent)
{
    sample copy = {0};
    sample_set(&copy, &each->test->request);
    each->progress = simplify(t, &copy, how, spent) ? REDUCED : USELESS;
    assay_request request = sample_request(&copy);
    if (each->progress == REDUCED)
        *each->like = likeness_of(t, 0, &request);
    sample_free(&copy);
}

/* With BARED, it looks among the cases that have another symptom until they are reduced. */
static const precedent *search(case_list *list, trial *t, const likeness *reduced, thoroughness how,
                               size_t questions, effort *spent)
{
    for (size_t i = 0, reductions = MOST_REDUCED; i < list->studied && reductions; i++) {
        precedent *each = &ITEMS(&list->cases, precedent)[i];
        if (each->progress > ASKED || !has_makings(each->like, reduced))
            continue;
        if (each->progress == STUDIED && questions)
            questions--, spent->asked++, ask(t, each);
        const symptom *own = &each->like->symptom;
        if (each->progress != ASKED ||
            (how == BARED ? sign_of(own->observed) != sign_of(reduced->symptom.observed)
                          : !is_same_symptom(own, &reduced->symptom)))
            continue;
        if (how == BARED || !has_makings(reduced, each->like))
            reductions--, reduce(t, each, how, spent);
        if (each->progress != USELESS && is_like(each->like, reduced))
            return each;
    }
    return NULL;
}

static const precedent *find_in(case_list *list, trial *t, const likeness *reduced,
                                size_t questions, effort *spent)
{
    study(list, t);
    const precedent *all = ITEMS(&list->cases, precedent);
    for (size_t i = 0; i < list->studied; i++)
        if (all[i].progress == REDUCED && is_like(all[i].like, reduced))
            return &all[i];
    const precedent *found = search(list, t, reduced, RESPELLED, questions, spent);
    return found ? found : search(list, t, reduced, BARED, 0, spent);
}

static const test_case *find_among(case_list *unlisted, trial *t, const likeness *reduced,
                                   effort *spent)
{
    size_t most = t->run.parser->settings.adapter ? MOST_UNLISTED : MOST_UNLISTED_OF_COMMAND;
    const precedent *found = find_in(unlisted, t, reduced, most, spent);
    return found ? found->test : NULL;
}

/* A listed case may also have what a new bug needs, and be reduced to that. A case that used to
 * pass gives such a bug away. A wrong output needs no such check, since it has a fingerprint. */
const test_case *find_excuse(precedents *p, trial *t, const likeness *reduced, effort *spent)
{
    const precedent *found = find_in(&p->listed, t, reduced, SIZE_MAX, spent);
    bool doubtful =
        found && found->progress == REDUCED && sign_of(reduced->symptom.observed) != SIGN_OUTPUT;
    return !found || (doubtful && find_among(&p->passed, t, reduced, spent)) ? NULL : found->test;
}

const test_case *find_unlisted(precedents *p, trial *t, const likeness *reduced, effort *spent)
{
    const test_case *found = find_among(&p->passed, t, reduced, spent);
    return found ? found : find_among(&p->unlisted, t, reduced, spent);
}
