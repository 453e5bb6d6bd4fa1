/* Matching a baseline's entries with a run's cases. */
#include "run/baseline.h"

#include "run/run.h"

/* Links count from 1, so that 0 ends a list. */
typedef struct entry_link {
    baseline_entry *entry;
    size_t next;
} entry_link;

static const entry_link *link_at(const baseline *known, size_t number)
{
    return number ? &ITEMS(&known->links, entry_link)[number - 1] : NULL;
}

static const entry_link *first_link(const baseline *known, size_t index)
{
    return link_at(known, known->first_link[index]);
}

static void add_link(baseline *known, size_t index, baseline_entry *entry)
{
    entry_link link = {entry, known->first_link[index]};
    PUSH(&known->links, link);
    known->first_link[index] = COUNT(&known->links, entry_link);
}

/* Whoever wrote a pattern had seen only the first edition's cases. */
static void bind_patterns(baseline *known, const test_suite *suite, const xmlref_buffer *patterns)
{
    xmlref_buffer name = BUFFER;
    for (size_t i = 0; patterns->length && i < suite->ids.count; i++) {
        size_t index = *xmlref_table_value(&suite->ids, i);
        name.length = 0;
        xmlref_buffer_append_string(&name, xmlref_table_key(&suite->ids, i));
        const char *id = buffer_text(&name);
        for (size_t k = 0; k < COUNT(patterns, size_t) && suite->cases[index].since <= 1; k++) {
            baseline_entry *entry = &known->entries[ITEMS(patterns, size_t)[k]];
            if (id_matches(entry->id, id) || strcmp(entry->id, id) == 0)
                add_link(known, index, entry);
        }
    }
    xmlref_buffer_free(&name);
}

/* Each list has the ids before the patterns, and both in the order of the file. */
void baseline_bind(baseline *known, test_suite *suite)
{
    xmlref_buffer patterns = BUFFER;
    known->first_link = allocate(suite->count, sizeof *known->first_link);
    for (size_t i = known->count; i--;)
        if (known->entries[i].kind == ENTRY_PATTERN)
            PUSH(&patterns, i);
    bind_patterns(known, suite, &patterns);
    xmlref_buffer_free(&patterns);
    for (size_t i = known->count; i--;) {
        baseline_entry *entry = &known->entries[i];
        const test_case *test = entry->kind == ENTRY_PATTERN ? NULL : suite_find(suite, entry->id);
        if (test)
            add_link(known, (size_t)(test - suite->cases), entry);
    }
}

static bool describes(const baseline_entry *entry, assay_outcome observed, uint32_t fingerprint)
{
    return entry->observed == observed &&
           (!entry->fingerprint || entry->fingerprint == fingerprint || entry->kind != ENTRY_EXACT);
}

const char *baseline_reason(const baseline *known, size_t index)
{
    return known->blocks[first_link(known, index)->entry->block].reason;
}

/* In version 2, a pattern yields to the entries that name a case. */
const baseline_entry *baseline_excuse(const baseline *known, size_t index, assay_outcome observed,
                                      uint32_t fingerprint)
{
    bool named = false;
    for (const entry_link *link = first_link(known, index); link;
         link = link_at(known, link->next)) {
        if (named && link->entry->kind == ENTRY_PATTERN)
            break;
        if (describes(link->entry, observed, fingerprint))
            return link->entry;
        named = known->version > 1 && link->entry->kind != ENTRY_PATTERN;
    }
    return NULL;
}

const baseline_entry *baseline_former(const baseline *known, size_t index)
{
    for (const entry_link *link = first_link(known, index); link; link = link_at(known, link->next))
        if (link->entry->state == ENTRY_CHANGED || link->entry->state == ENTRY_STALE)
            return link->entry;
    return NULL;
}

bool baseline_is_loose_on(const baseline *known, size_t index)
{
    for (const entry_link *link = first_link(known, index); link;
         link = link_at(known, link->next)) {
        const baseline_entry *entry = link->entry;
        if (entry->kind == ENTRY_PATTERN ||
            (entry->kind == ENTRY_EXACT && !entry->fingerprint &&
             (entry->observed == ASSAY_WRONG_EVENTS || entry->observed == ASSAY_LOST_TEXT)))
            return true;
    }
    return false;
}

static void settle_entry(baseline_entry *entry, const case_record *record, bool chosen)
{
    assay_outcome observed = record->judged.observed;
    if (is_failure(record->status) && describes(entry, observed, record->fingerprint)) {
        entry->state = ENTRY_USED;
        entry->loose |= record->excuse == entry &&
                        (entry->kind == ENTRY_PATTERN ||
                         (entry->kind == ENTRY_EXACT && entry->fingerprint != record->fingerprint));
        return;
    }
    entry->too_wide = true;
    bool fails = record->status == STATUS_FAIL && observed != ASSAY_UNEARNED;
    if (entry->kind == ENTRY_SOMETIMES)
        entry->state = ENTRY_USED;
    else if (entry->state != ENTRY_USED && !(fails && record->extra))
        entry->state = fails && chosen && entry->kind == ENTRY_EXACT ? ENTRY_CHANGED : ENTRY_STALE;
}

void baseline_settle(baseline *known, const run *r)
{
    for (size_t i = 0; i < r->suite->count; i++) {
        for (const entry_link *link = first_link(known, i); link;
             link = link_at(known, link->next)) {
            link->entry->past_scope |= r->records[i].status == STATUS_OUT_OF_SCOPE;
            if (was_run(r->records[i].status))
                settle_entry(link->entry, &r->records[i], r->chosen[i]);
        }
    }
    /* A pattern may stand for a case that a filter, a shard or an early stop left untried. */
    for (size_t i = 0; i < r->suite->count; i++)
        for (const entry_link *link = first_link(known, i); link; link = link_at(known, link->next))
            if (r->records[i].status == STATUS_NOT_RUN && link->entry->state == ENTRY_STALE)
                link->entry->state = ENTRY_UNTRIED;
}

size_t baseline_count(const baseline *known, entry_state state)
{
    size_t count = 0;
    for (size_t i = 0; known && i < known->count; i++)
        count += known->entries[i].state == state;
    return count;
}
