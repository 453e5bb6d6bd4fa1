#include "run/baseline.h"

#include "run/run.h"
#include "suite/filter.h"
#include "support/files.h"
#include "support/lines.h"

static bool is_pattern(const char *text)
{
    return strpbrk(text, "*?[\\") != NULL;
}

static xmlref_string make_key(xmlref_buffer *key, const char *id, size_t length, int outcome)
{
    key->length = 0;
    xmlref_buffer_append(key, id, length);
    xmlref_buffer_append(key, &(char){(char)outcome}, 1);
    return xmlref_buffer_string(key);
}

static void index_entry(baseline *known, const line_reader *lines, const baseline_entry *entry)
{
    xmlref_buffer key = BUFFER;
    size_t *slot = table_slot(
        &known->ids, make_key(&key, entry->pattern, strlen(entry->pattern), entry->observed));
    xmlref_buffer_free(&key);
    if (known->ids.count == known->count)
        lines_fail(lines, "'%s %s' is already listed above", entry->pattern,
                   assay_outcome_names[entry->observed]);
    *slot = known->count;
    if (is_pattern(entry->pattern))
        PUSH(&known->patterns, known->count);
    if (entry->observed == ASSAY_TIMEOUT)
        PUSH(&known->hangs, entry->pattern);
    known->count++;
}

baseline baseline_read(const char *path, xmlref_string text)
{
    baseline known = {
        .path = path, .text = text, .ids = TABLE, .patterns = BUFFER, .hangs = BUFFER};
    xmlref_buffer entries = BUFFER;
    line_reader lines = lines_open(path, text);
    lines_expect_format(&lines, "xmlassay-baseline");
    while (lines_next(&lines)) {
        const char *rest = lines.text;
        xmlref_string pattern, outcome;
        if (!assay_next_word(&rest, &pattern))
            continue;
        assay_next_word(&rest, &outcome);
        baseline_entry entry = {
            .observed = lines_choose(&lines, outcome, assay_outcome_names, "an outcome"),
            .pattern = keep(pattern),
            .reason = keep(xmlref_string_of(rest + strspn(rest, " \t"))),
            .line = lines.number};
        index_entry(&known, &lines, &entry);
        PUSH(&entries, entry);
    }
    known.entries = keep_buffer(&entries);
    return known;
}

void baseline_free(baseline *known)
{
    xmlref_table_free(&known->ids);
    xmlref_buffer_free(&known->patterns);
    xmlref_buffer_free(&known->hangs);
}

const baseline_entry *baseline_excuse(baseline *known, const char *id, assay_outcome observed)
{
    xmlref_buffer key = BUFFER;
    size_t exact = table_get(&known->ids, make_key(&key, id, strlen(id), observed));
    xmlref_buffer_free(&key);
    const baseline_entry *first = NULL;
    if (exact != XMLREF_ABSENT) {
        known->entries[exact].used = true;
        first = &known->entries[exact];
    }
    for (size_t i = 0; i < COUNT(&known->patterns, size_t); i++) {
        baseline_entry *entry = &known->entries[ITEMS(&known->patterns, size_t)[i]];
        if (entry->observed == observed && !(first && entry->used) &&
            id_matches(entry->pattern, id)) {
            entry->used = true;
            first = first ? first : entry;
        }
    }
    return first;
}

bool baseline_expects_hang(const baseline *known, const char *id)
{
    for (size_t i = 0; i < COUNT(&known->hangs, char *); i++)
        if (id_matches(ITEMS(&known->hangs, char *)[i], id))
            return true;
    return false;
}

/* A filter, a shard or an early stop leaves cases untried, of which nothing can be said. */
static bool names_untried_case(const baseline_entry *entry, const run *r)
{
    const test_case *cases = r->suite->cases;
    if (!is_pattern(entry->pattern)) {
        const test_case *test = suite_find(r->suite, entry->pattern);
        return test && r->records[test - cases].status == STATUS_NOT_RUN;
    }
    for (size_t i = 0; i < r->suite->count; i++)
        if (r->records[i].status == STATUS_NOT_RUN &&
            id_matches(entry->pattern, cases[i].request.id))
            return true;
    return false;
}

size_t baseline_find_stale(baseline *known, const run *r)
{
    size_t stale = 0;
    for (baseline_entry *entry = known->entries; entry < known->entries + known->count; entry++)
        stale += entry->stale = !entry->used && !names_untried_case(entry, r);
    return stale;
}

/* An unearned rejection needs no entry: it is excused along with its twin. */
static bool needs_entry(const case_record *record)
{
    return record->status == STATUS_FAIL && record->judged.observed != ASSAY_UNEARNED;
}

/* For each folder of ids, counts all cases that could run, and by outcome those needing an entry.
 */
static void count_folders(const run *r, xmlref_table *counts)
{
    xmlref_buffer key = BUFFER;
    for (size_t i = 0; i < r->suite->count; i++) {
        const case_record *record = &r->records[i];
        const char *id = r->suite->cases[i].request.id;
        for (const char *slash = id;
             record->plan.scope == PLAN_APPLIES && (slash = strchr(slash, '/'));) {
            size_t length = (size_t)(++slash - id);
            ++*table_slot(counts, make_key(&key, id, length, ASSAY_OUTCOME_COUNT));
            if (needs_entry(record))
                ++*table_slot(counts, make_key(&key, id, length, record->judged.observed));
        }
    }
    xmlref_buffer_free(&key);
}

/* Appends the widest pattern under which every case failed in this way, or else the id. Returns
 * false if that pattern has been given before. */
static bool append_pattern(xmlref_buffer *out, xmlref_table *counts, const char *id,
                           assay_outcome observed)
{
    enum { WRITTEN = 0 };
    xmlref_buffer key = BUFFER;
    size_t *all = NULL, length = 0;
    for (const char *slash = id; !all && (slash = strchr(slash, '/'));) {
        length = (size_t)(++slash - id);
        size_t failed = table_get(counts, make_key(&key, id, length, observed));
        all = table_slot(counts, make_key(&key, id, length, ASSAY_OUTCOME_COUNT));
        if (*all != WRITTEN && (*all != failed || failed == 1))
            all = NULL;
    }
    xmlref_buffer_free(&key);
    if (all && *all == WRITTEN)
        return false;
    if (all)
        *all = WRITTEN;
    xmlref_buffer_format(out, "%.*s%s", (int)(all ? length : strlen(id)), id, all ? "*" : "");
    return true;
}

/* A case that now fails in another way keeps the reason that the user gave. */
static void append_reason(xmlref_buffer *out, const baseline *known, const test_case *test,
                          const case_record *record)
{
    for (const baseline_entry *entry = known->entries; entry < known->entries + known->count;
         entry++) {
        if (entry->stale && id_matches(entry->pattern, test->request.id)) {
            xmlref_buffer_append_text(out, entry->reason);
            return;
        }
    }
    append_clause(out, test, record->plan.result);
}

static void append_kept_lines(xmlref_buffer *out, const baseline *known)
{
    line_reader lines = lines_open(known->path, known->text);
    xmlref_buffer_append(out, known->text.data, known->text.length - lines.rest.length);
    const baseline_entry *entry = known->entries, *end = entry + known->count;
    while (lines_next(&lines)) {
        bool listed = entry < end && entry->line == lines.number;
        if (!listed || !entry->stale)
            xmlref_buffer_append_string(out, lines.raw);
        entry += listed;
    }
}

void baseline_update(const baseline *known, const run *r)
{
    const char *line_end = memchr(known->text.data, '\r', known->text.length) ? "\r\n" : "\n";
    xmlref_buffer out = BUFFER;
    xmlref_table counts = TABLE;
    append_kept_lines(&out, known);
    if (out.length && out.data[out.length - 1] != '\n')
        xmlref_buffer_append_text(&out, line_end);
    count_folders(r, &counts);
    for (size_t i = 0; i < r->suite->count; i++) {
        const case_record *record = &r->records[i];
        const test_case *test = &r->suite->cases[i];
        if (needs_entry(record) &&
            append_pattern(&out, &counts, test->request.id, record->judged.observed)) {
            xmlref_buffer_format(&out, "  %s  ", assay_outcome_names[record->judged.observed]);
            append_reason(&out, known, test, record);
            xmlref_buffer_append_text(&out, line_end);
        }
    }
    replace_file(known->path, xmlref_buffer_string(&out));
    xmlref_table_free(&counts);
    xmlref_buffer_free(&out);
}
