#include "run/findings.h"

#include <stdlib.h>

#include "run/wording.h"
#include "support/display.h"
#include "support/words.h"

/* A rejection whose twin failed says nothing of its own, and stands with that twin. */
static size_t source_of(const run *r, size_t index)
{
    return r->records[index].judged.observed == ASSAY_UNEARNED
               ? (size_t)(r->suite->cases[index].twin - r->suite->cases)
               : index;
}

/* The case that this one repeats under another setting, as ID.bytewise does ID, or itself. */
static size_t original_of(const run *r, size_t index)
{
    const char *id = r->suite->cases[index].request.id, *name = strrchr(id, '/');
    for (const char *dot = name ? name : id; !r->own_inputs && (dot = strchr(dot + 1, '.'));) {
        size_t original = table_get(&r->suite->ids, span(id, dot));
        if (original != XMLREF_ABSENT)
            return original;
    }
    return index;
}

static const growth_result *growth_of(void *user, const test_case *test)
{
    const run *r = user;
    return r->records[test - r->suite->cases].growth;
}

/* Growth and writing know their own faults, so that equal titles are one finding. */
static const char *own_title(const run *r, size_t index)
{
    return r->records[index].growth
               ? growth_finding(r->suite, &r->suite->cases[index], growth_of, (void *)r)
               : r->records[index].judged.fault;
}

typedef struct inquiry {
    const run *run;
    trait_reader reader;
    xmlref_buffer traits, specimens, causes;
    size_t *specimen_of; /* for each case, 1 more than its number, or 0 */
    xmlref_table symptoms;
    phrasebook phrases;
    xmlref_buffer key;
} inquiry;

static size_t number_of(xmlref_table *table, const xmlref_buffer *key)
{
    size_t *number = table_slot(table, xmlref_buffer_string(key));
    return *number = *number ? *number : table->count;
}

static void set_symptom_key(inquiry *q, size_t index)
{
    const judgement *judged = &q->run->records[index].judged;
    q->key.length = 0;
    describe_symptom(&q->key, judged, false);
    append_own_words(&q->key, &q->phrases, message_in(judged));
}

static size_t symptom_of(inquiry *q, size_t index)
{
    set_symptom_key(q, index);
    return number_of(&q->symptoms, &q->key);
}

static void add_specimen(inquiry *q, size_t index)
{
    const case_record *record = &q->run->records[index];
    assay_request request = run_request(q->run, index);
    size_t before = COUNT(&q->traits, trait);
    traits_read(&q->reader, &q->run->suite->cases[index], &request, &q->traits);
    specimen added = {.trait_count = COUNT(&q->traits, trait) - before,
                      .good = record->plan.result->verdict == ASSAY_ACCEPT,
                      .symptom = is_failure(record->status) ? symptom_of(q, index) : 0,
                      .sign = sign_of(record->judged.observed),
                      .derived = record->plan.mode > ASSAY_VALID ||
                                 record->judged.observed == ASSAY_UNSTABLE};
    if (added.symptom)
        added.surprise = surprise_of(&q->phrases, record->wording);
    PUSH(&q->specimens, added);
    q->specimen_of[index] = COUNT(&q->specimens, specimen);
}

/* The variants of a case that fail with one outcome are one piece of evidence, and stay together.
 */
static void add_failure(inquiry *q, size_t index, xmlref_table *variants)
{
    size_t key[] = {original_of(q->run, index), q->run->records[index].judged.observed};
    size_t *first = table_slot(variants, (xmlref_string){(const char *)key, sizeof key});
    if (!*first) {
        add_specimen(q, index);
        *first = q->specimen_of[index];
    }
    q->specimen_of[index] = *first;
}

static void read_messages(inquiry *q)
{
    const run *r = q->run;
    for (size_t i = 0; i < r->suite->count; i++) {
        const case_record *record = &r->records[i];
        if (is_failure(record->status))
            note_words(&q->phrases, message_in(&record->judged), &r->suite->cases[i].request);
        else if (record->status == STATUS_PASS && record->wording)
            note_right_rejection(&q->phrases, record->wording);
    }
}

/* A second round also reads, so one that newly fails may show a new fault in reading. */
static bool is_grouped(const case_record *record, bool regression)
{
    return !record->growth &&
           (!record->judged.fault || (regression && record->judged.observed == ASSAY_UNSTABLE));
}

/* Groups the chosen failures that are new, or with `all` every failure, against all passes. */
static inquiry inquire(const run *r, bool all)
{
    size_t count = r->suite->count, failures = 0;
    /* A baseline that is yet to be written has no edition, and says of no case that it passed. */
    bool regression = !all && r->known && r->known->edition_line && !r->own_inputs;
    inquiry q = {r,     traits_open(), BUFFER, BUFFER, BUFFER, allocate(count, sizeof(size_t)),
                 TABLE, PHRASEBOOK,    BUFFER};
    for (size_t i = 0; i < count; i++) {
        const case_record *record = &r->records[i];
        if ((all ? is_failure(record->status) : r->chosen[i] && record->status == STATUS_FAIL) &&
            is_grouped(record, regression))
            failures += !q.specimen_of[source_of(r, i)]++;
    }
    read_messages(&q);
    xmlref_table variants = TABLE;
    for (size_t i = 0; i < count; i++) {
        if (q.specimen_of[i])
            add_failure(&q, i, &variants);
        else if (failures > 1 && r->records[i].status == STATUS_PASS && !r->records[i].growth &&
                 r->suite->cases[i].request.document.data)
            add_specimen(&q, i);
    }
    xmlref_table_free(&variants);
    specimen *specimens = ITEMS(&q.specimens, specimen);
    for (size_t i = 0, start = 0; i < COUNT(&q.specimens, specimen); i++) {
        specimens[i].traits = ITEMS(&q.traits, trait) + start;
        start += specimens[i].trait_count;
    }
    if (failures)
        cluster(specimens, COUNT(&q.specimens, specimen), regression, &q.reader, &q.causes);
    return q;
}

static void end_inquiry(inquiry *q)
{
    traits_close(&q->reader);
    xmlref_buffer_free(&q->traits);
    xmlref_buffer_free(&q->specimens);
    xmlref_buffer_free(&q->causes);
    free(q->specimen_of);
    xmlref_table_free(&q->symptoms);
    phrasebook_free(&q->phrases);
    xmlref_buffer_free(&q->key);
}

static const specimen *specimen_at(const inquiry *q, size_t index)
{
    return q->specimen_of[index] ? &ITEMS(&q->specimens, specimen)[q->specimen_of[index] - 1]
                                 : NULL;
}

enum { FINDING, UNEARNED, GRAVITY, ODDNESS, SIZE, INDEX, KEY_COUNT };

/* A failure, with the keys by which it is sorted. */
typedef struct ranked {
    size_t keys[KEY_COUNT];
} ranked;

static int compare_keys(const size_t *a, const size_t *b, size_t count)
{
    while (--count && *a == *b)
        a++, b++;
    return compare_sizes(*a, *b);
}

static int compare_ranked(const void *a, const void *b)
{
    return compare_keys(((const ranked *)a)->keys, ((const ranked *)b)->keys, KEY_COUNT);
}

static int compare_findings(const void *first, const void *second)
{
    const finding *a = first, *b = second;
    const size_t left[] = {a->known, a->new_cases, a->gravity, a->oddness, b->count, a->cases[0]};
    const size_t right[] = {b->known, b->new_cases, b->gravity, b->oddness, a->count, b->cases[0]};
    return compare_keys(left, right, LENGTH(left));
}

/* Sets the key that all failures of one finding have, or with `kind`, all of one kind. */
static void set_key(inquiry *q, size_t index, bool kind)
{
    const specimen *grouped = specimen_at(q, index);
    q->key.length = 0;
    if (grouped)
        xmlref_buffer_format(&q->key, "group %zu", kind ? grouped->kind : grouped->cause);
    else
        xmlref_buffer_format(&q->key, "title %s", own_title(q->run, index));
}

/* Of growth, the most ordinary document is the smallest that does harm. */
static ranked rank(inquiry *q, xmlref_table *findings, size_t index)
{
    const run *r = q->run;
    size_t source = source_of(r, index);
    const case_record *record = &r->records[source];
    const test_case *test = &r->suite->cases[source];
    const growth_result *growth = record->growth;
    assay_request request = run_request(r, source);
    if (record->status == STATUS_KNOWN) {
        q->key.length = 0;
        xmlref_buffer_format(&q->key, "block %zu", record->excuse->block);
    } else {
        set_key(q, source, false);
    }
    size_t oddness = growth ? growth->harmful_bytes : oddness_of(test, &request, &record->judged);
    return (ranked){{number_of(findings, &q->key), source != index,
                     gravity_of(&record->judged, &record->plan), oddness, case_size(test), index}};
}

static const xmlref_rule_info *rule_at(const run *r, size_t index)
{
    return case_rule(&r->suite->cases[index], r->records[index].plan.result);
}

/* Accepting has no message to tell two bugs apart by, so there each broken rule is a part. */
static void find_parts(inquiry *q, finding *found)
{
    xmlref_buffer parts = BUFFER;
    xmlref_table numbers = TABLE;
    for (size_t i = 0; i < found->count; i++) {
        size_t index = found->cases[i];
        const judgement *judged = &q->run->records[index].judged;
        finding_part part = {index, 1,
                             judged->observed == ASSAY_ACCEPT ? rule_at(q->run, index) : NULL};
        set_symptom_key(q, index);
        xmlref_buffer_append_text(&q->key, part.broken ? part.broken->id : "");
        size_t number = number_of(&numbers, &q->key);
        if (!parts.data || number > COUNT(&parts, finding_part))
            PUSH(&parts, part);
        else
            ITEMS(&parts, finding_part)[number - 1].count++;
    }
    found->part_count = numbers.count;
    found->parts = keep_buffer(&parts);
    xmlref_table_free(&numbers);
}

/* Traits are worth naming if there are at most this many passes with them for each failure. */
enum { MOST_PASSES = 3 };

static void append_traits(xmlref_buffer *out, const inquiry *q, const evidence *seen)
{
    for (size_t i = 0; i < seen->trait_count; i++) {
        xmlref_buffer_append_text(out, i ? ", and " : "");
        trait_describe(out, &q->reader, seen->traits[i]);
    }
}

static bool is_fit_for_title(const inquiry *q, const evidence *seen)
{
    bool plain = seen->trait_count;
    for (size_t i = 0; i < seen->trait_count; i++)
        plain &= clarity_of(&q->reader, seen->traits[i]) == TRAIT_PLAIN;
    return plain && seen->passing <= MOST_PASSES * seen->failing;
}

/* Whether most of the wrongly accepted documents break this rule. */
static bool is_main_rule(const run *r, const finding *found, const xmlref_rule_info *rule)
{
    size_t accepted = 0, same = 0;
    for (size_t i = 0; i < found->count; i++) {
        if (r->records[found->cases[i]].judged.observed == ASSAY_ACCEPT) {
            accepted++;
            same += rule_at(r, found->cases[i]) == rule;
        }
    }
    return 3 * same >= 2 * accepted;
}

/* A symptom that quotes nothing is followed by the rule that was broken, or by what is shared. */
static const char *title_of(const inquiry *q, const finding *found, size_t first,
                            const evidence *seen)
{
    const judgement *judged = &q->run->records[first].judged;
    const xmlref_rule_info *rule = judged->observed == ASSAY_ACCEPT ? rule_at(q->run, first) : NULL;
    bool main_rule = rule && is_main_rule(q->run, found, rule);
    xmlref_buffer title = BUFFER;
    describe_symptom(&title, judged, true);
    if (!main_rule && !strchr(buffer_text(&title), ':') && is_fit_for_title(q, seen) &&
        judged->observed != ASSAY_LOST_TEXT && judged->observed != ASSAY_CONTINUED) {
        xmlref_buffer_append_text(&title, ", given ");
        append_traits(&title, q, seen);
    } else if (rule) {
        xmlref_buffer_format(&title, " under %s%s", rule->title, main_rule ? "" : ", among others");
    }
    return keep_buffer(&title);
}

static void give_title(const inquiry *q, finding *found)
{
    const run *r = q->run;
    size_t source = source_of(r, found->cases[0]);
    const case_record *record = &r->records[source];
    const specimen *grouped = specimen_at(q, source);
    if (found->known || !grouped) {
        found->title =
            found->known ? r->known->blocks[record->excuse->block].reason : own_title(r, source);
        return;
    }
    const evidence *seen = &ITEMS(&q->causes, evidence)[grouped->cause];
    found->title = record->judged.fault ? record->judged.fault : title_of(q, found, source, seen);
    if (seen->trait_count && seen->passing <= MOST_PASSES * seen->failing) {
        xmlref_buffer shared = BUFFER;
        xmlref_buffer_append_text(&shared, "these inputs have ");
        append_traits(&shared, q, seen);
        if (seen->passing)
            xmlref_buffer_format(&shared, "; so do %s that the parser gets right",
                                 thousands(seen->passing));
        else
            xmlref_buffer_append_text(&shared, "; the parser fails on all that do");
        found->shared = keep_buffer(&shared);
    }
}

static finding make_finding(inquiry *q, const ranked *failures, size_t count)
{
    const run *r = q->run;
    finding found = {.gravity = (gravity)failures->keys[GRAVITY],
                     .oddness = failures->keys[ODDNESS],
                     .known = r->records[failures->keys[INDEX]].status == STATUS_KNOWN,
                     .count = count};
    xmlref_buffer cases = BUFFER;
    found.new_cases = !found.known;
    for (size_t i = 0; i < count; i++) {
        PUSH(&cases, failures[i].keys[INDEX]);
        found.new_cases &=
            is_new_case(r->known, &r->suite->cases[source_of(r, failures[i].keys[INDEX])]);
    }
    found.cases = keep_buffer(&cases);
    find_parts(q, &found);
    give_title(q, &found);
    return found;
}

/* Failures that appear together in old cases are likely to come from one change. Those in new cases
 * are as various as the known ones, and are grouped among them. */
static bool fails_only_new_cases(const run *r)
{
    bool any = false;
    for (size_t i = 0; i < r->suite->count; i++) {
        if (r->chosen[i] && r->records[i].status == STATUS_FAIL) {
            if (!is_new_case(r->known, &r->suite->cases[source_of(r, i)]))
                return false;
            any = true;
        }
    }
    return any;
}

finding_list list_findings(const run *r)
{
    inquiry q = inquire(r, fails_only_new_cases(r));
    xmlref_buffer failures = BUFFER, findings = BUFFER;
    xmlref_table numbers = TABLE;
    for (size_t i = 0; i < r->suite->count; i++) {
        if (r->chosen[i] && is_failure(r->records[i].status)) {
            ranked failure = rank(&q, &numbers, i);
            PUSH(&failures, failure);
        }
    }
    ranked *items = ITEMS(&failures, ranked);
    size_t count = COUNT(&failures, ranked), unknown = 0;
    if (count)
        qsort(items, count, sizeof *items, compare_ranked);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && items[end].keys[FINDING] == items[first].keys[FINDING])
            end++;
        finding found = make_finding(&q, items + first, end - first);
        unknown += !found.known;
        PUSH(&findings, found);
    }
    finding *sorted = keep_buffer(&findings);
    qsort(sorted, numbers.count, sizeof *sorted, compare_findings);
    finding_list list = {sorted, numbers.count, unknown};
    xmlref_table_free(&numbers);
    xmlref_buffer_free(&failures);
    end_inquiry(&q);
    return list;
}

static bool has_status(const run *r, case_status status)
{
    for (size_t i = 0; i < r->suite->count; i++)
        if (r->records[i].status == status)
            return true;
    return false;
}

/* The known failures under one key, and 1 more than the number of their block if all have one. */
typedef struct precedent {
    size_t known, block;
} precedent;

/* A failure is looked up among the variants of its case, or else among those of its kind. Accepting
 * says so little that a kind of it counts only under one rule. */
static precedent *precedent_of(inquiry *q, xmlref_table *keys, precedent *all, size_t index,
                               bool by_kind)
{
    const judgement *judged = &q->run->records[index].judged;
    const xmlref_rule_info *rule = rule_at(q->run, index);
    if (by_kind) {
        set_key(q, index, true);
        xmlref_buffer_format(&q->key, " %s",
                             rule && judged->observed == ASSAY_ACCEPT ? rule->id : "");
    } else {
        q->key.length = 0;
        xmlref_buffer_format(&q->key, "case %zu %d", original_of(q->run, index), judged->observed);
    }
    return &all[number_of(keys, &q->key)];
}

size_t *blocks_of_like_failures(const run *r)
{
    size_t count = r->suite->count, *blocks = allocate(count, sizeof *blocks);
    if (!has_status(r, STATUS_KNOWN) || !has_status(r, STATUS_FAIL))
        return blocks;
    precedent *precedents = allocate(2 * count, sizeof *precedents);
    inquiry q = inquire(r, true);
    xmlref_table keys = TABLE;
    for (size_t i = 0; i < 2 * count; i++) {
        const case_record *record = &r->records[i / 2];
        if (record->status != STATUS_KNOWN || source_of(r, i / 2) != i / 2)
            continue;
        precedent *found = precedent_of(&q, &keys, precedents, i / 2, i % 2);
        size_t block = record->excuse->block + 1;
        found->block = !found->known++ || found->block == block ? block : 0;
    }
    for (size_t i = 0; i < 2 * count; i++)
        if (r->records[i / 2].status == STATUS_FAIL && source_of(r, i / 2) == i / 2 &&
            !blocks[i / 2])
            blocks[i / 2] = precedent_of(&q, &keys, precedents, i / 2, i % 2)->block;
    free(precedents);
    xmlref_table_free(&keys);
    end_inquiry(&q);
    return blocks;
}
