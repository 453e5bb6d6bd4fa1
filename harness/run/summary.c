#include "run/summary.h"

#include <ctype.h>
#include <stdlib.h>

#include "support/display.h"

static void add(ratio *to, bool right)
{
    to->right += right;
    to->of++;
}

/* A case that an early stop left untried counts against the score. */
static void count_case(tally *counts, const case_record *record)
{
    counts->statuses[record->status]++;
    if (record->status > STATUS_KNOWN)
        return;
    bool passed = record->status == STATUS_PASS;
    bool good = record->growth || record->plan.result->verdict == ASSAY_ACCEPT;
    add(good ? &counts->good : &counts->bad, passed);
    add(&counts->verdicts, good ? record->accepted : passed);
    if (record->has_output)
        add(&counts->outputs, passed);
    counts->accepted += record->accepted;
}

int score_of(const tally *counts)
{
    const ratio rates[] = {counts->good, counts->bad};
    int score = -1;
    for (int i = 0; i < 2; i++) {
        int rate = rates[i].of ? (int)(1000 * rates[i].right / rates[i].of) : score;
        score = score < 0 || rate < score ? rate : score;
    }
    return score;
}

static const char *title_of(assay_outcome observed)
{
    static const char *const titles[ASSAY_OUTCOME_COUNT] = {
        [ASSAY_ACCEPT] = "accepts a document that it must reject",
        [ASSAY_INVALID] = "wrongly reports a validity error",
        [ASSAY_UNSUPPORTED] = "refuses an encoding that it must read",
        [ASSAY_LIMIT] = "stops at a limit of its own",
        [ASSAY_CRASH] = "crashes",
        [ASSAY_TIMEOUT] = "hangs",
        [ASSAY_FLOOD] = "floods its output",
        [ASSAY_PROTOCOL] = "breaks the adapter protocol",
        [ASSAY_WRONG_EVENTS] = "reports the wrong events",
        [ASSAY_LOST_TEXT] = "loses correct text in recovery"};
    return titles[observed] ? titles[observed] : "rejects a well-formed document";
}

/* Appends the keyword of the event that was expected, if another kind of event came instead. */
static bool append_missing_event(xmlref_buffer *key, const judgement *judged)
{
    int expected = (int)strcspn(judged->expected, " \n"),
        actual = (int)strcspn(judged->actual, " \n");
    return islower((uint8_t)*judged->expected) &&
           (expected != actual || strncmp(judged->expected, judged->actual, (size_t)actual) != 0) &&
           xmlref_buffer_format(key, "%.*s", expected, judged->expected);
}

/* A command's own message comes on the line after its exit status. */
static bool append_message(xmlref_buffer *key, const judgement *judged)
{
    static const char status[] = ": exit status";
    const char *message = judged->actual + strcspn(judged->actual, ":");
    if (is_rejection(judged->observed) && strncmp(message, status, sizeof status - 1) == 0)
        message += strcspn(message, "\n");
    size_t before = key->length;
    append_shape(key, message + (*message == '\n'));
    return key->length > before;
}

static const growth_result *growth_of(void *user, const test_case *test)
{
    const run *r = user;
    return r->records[test - r->suite->cases].growth;
}

static const char *own_title(const run *r, size_t index)
{
    return r->records[index].growth
               ? growth_finding(r->suite, &r->suite->cases[index], growth_of, (void *)r)
               : r->records[index].judged.fault;
}

/* One bug that rejects, crashes or drops an event shows under many rules, and always in the same
 * way. For any other, the rule is the best sign of the cause. */
static void append_cause_key(xmlref_buffer *key, const test_case *test, const case_record *record)
{
    const judgement *judged = &record->judged;
    if (record->excuse) {
        xmlref_buffer_format(key, "known %s", record->excuse->reason);
        return;
    }
    xmlref_buffer_format(key, "%d ", judged->observed);
    if (judged->observed == ASSAY_LOST_TEXT ||
        !(judged->observed == ASSAY_WRONG_EVENTS ? append_missing_event : append_message)(key,
                                                                                          judged))
        append_clause(key, test, record->plan.result);
}

typedef struct ranked {
    size_t cause, rank, index;
} ranked;

static int compare_ranked(const void *first, const void *second)
{
    const ranked *a = first, *b = second;
    return a->cause != b->cause ? compare_sizes(a->cause, b->cause)
           : a->rank != b->rank ? compare_sizes(a->rank, b->rank)
                                : compare_sizes(a->index, b->index);
}

static int compare_causes(const void *first, const void *second)
{
    const failure_cause *a = first, *b = second;
    return a->known != b->known   ? a->known - b->known
           : a->count != b->count ? compare_sizes(b->count, a->count)
                                  : compare_sizes(a->cases[0], b->cases[0]);
}

/* An unearned rejection has its twin's cause, and comes after the cases that show it. */
static void rank_failures(const run *r, xmlref_buffer *failures)
{
    xmlref_table keys = TABLE;
    xmlref_buffer key = BUFFER;
    for (size_t i = 0; i < r->suite->count; i++) {
        if (!r->chosen[i] || !is_failure(r->records[i].status))
            continue;
        const test_case *test = &r->suite->cases[i];
        bool unearned = r->records[i].judged.observed == ASSAY_UNEARNED;
        const test_case *source = unearned ? test->twin : test;
        key.length = 0;
        if (!r->records[i].excuse && own_title(r, i))
            xmlref_buffer_append_text(&key, own_title(r, i));
        else
            append_cause_key(&key, source, &r->records[source - r->suite->cases]);
        size_t *cause = table_slot(&keys, xmlref_buffer_string(&key));
        *cause = *cause ? *cause : keys.count;
        size_t size = 2 * case_size(test) + (test->request.chunks != NULL);
        ranked failure = {*cause, unearned ? SIZE_MAX / 2 + size : size, i};
        PUSH(failures, failure);
    }
    if (failures->length)
        qsort(failures->data, COUNT(failures, ranked), sizeof(ranked), compare_ranked);
    xmlref_table_free(&keys);
    xmlref_buffer_free(&key);
}

static void group_failures(const run *r, run_summary *summary)
{
    xmlref_buffer failures = BUFFER, cases = BUFFER, causes = BUFFER;
    rank_failures(r, &failures);
    const ranked *failure = ITEMS(&failures, ranked);
    for (size_t i = 0, count = COUNT(&failures, ranked); i < count; i++) {
        PUSH(&cases, failure[i].index);
        if (i + 1 < count && failure[i + 1].cause == failure[i].cause)
            continue;
        failure_cause cause = {.count = COUNT(&cases, size_t)};
        cause.cases = keep_buffer(&cases);
        const case_record *first = &r->records[cause.cases[0]];
        cause.known = first->excuse != NULL;
        cause.title = cause.known                    ? first->excuse->reason
                      : own_title(r, cause.cases[0]) ? own_title(r, cause.cases[0])
                                                     : title_of(first->judged.observed);
        PUSH(&causes, cause);
    }
    summary->cause_count = COUNT(&causes, failure_cause);
    summary->causes = keep_buffer(&causes);
    qsort(summary->causes, summary->cause_count, sizeof(failure_cause), compare_causes);
    xmlref_buffer_free(&failures);
}

run_summary summarise(const run *r)
{
    run_summary summary = {0};
    for (size_t i = 0; i < r->suite->count; i++) {
        if (r->chosen[i]) {
            rule_group group = group_of(&r->suite->cases[i], &r->records[i].plan);
            count_case(&summary.groups[group], &r->records[i]);
            count_case(&summary.areas[area_of(group)], &r->records[i]);
            count_case(&summary.total, &r->records[i]);
        }
    }
    group_failures(r, &summary);
    if (r->known)
        summary.stale = baseline_find_stale(r->known, r);
    return summary;
}
