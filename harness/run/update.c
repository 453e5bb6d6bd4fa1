/* Only the lines whose cases have moved are rewritten, so that a diff shows just those. */
#include "run/update.h"

#include <stdlib.h>
#include <unistd.h>

#include "run/braces.h"
#include "run/findings.h"
#include "run/fingerprint.h"
#include "support/display.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/words.h"

/* Version 1 began a new file with this, which is not true of version 2. */
static const char OLD_LEGEND[] = "# id or pattern, outcome, reason";

typedef struct rewriter {
    run *run;
    baseline *known;
    baseline_changes changes;
    xmlref_buffer *out;
    const char *line_end;
    bool after_gap;           /* the last line written is blank or a comment */
    xmlref_buffer *additions; /* of entries, for each block */
    size_t *homes;            /* for each new failure that joins a block: 1 more than its number */
} rewriter;

static bool take_text(baseline *known, const char *path, xmlref_string text, bool may_be_new)
{
    if (may_be_new && !text.length)
        text = xmlref_string_of(keep_format("xmlassay-baseline %d\n", BASELINE_VERSION));
    return baseline_read(known, path, text);
}

bool baseline_load(baseline *known, const char *path, bool may_be_new)
{
    xmlref_buffer text = BUFFER;
    bool loaded = ((may_be_new && access(path, F_OK) != 0) || load_file(path, &text)) &&
                  take_text(known, path, xmlref_buffer_string(&text), may_be_new);
    xmlref_buffer_free(&text);
    return loaded;
}

static bool stand_against(run *r, xmlref_string text)
{
    const char *path = r->known->path;
    baseline_free(r->known);
    if (!take_text(r->known, path, text, true))
        return false;
    baseline_bind(r->known, r->suite);
    run_excuse(r);
    return true;
}

static void put_line(rewriter *w, const char *start, const char *rest)
{
    xmlref_buffer_format(w->out, "%s%s%s", start, rest, w->line_end);
    w->after_gap = !*start;
}

static void put_heading(rewriter *w, const char *reason)
{
    if (!w->after_gap)
        put_line(w, "", "");
    put_line(w, *reason ? "finding " : "finding", reason);
}

static void put_alike(rewriter *w, const xmlref_buffer *entries, entry_kind kind, int observed)
{
    static const char *const words_before[] = {"", "sometimes ", "pattern "};
    xmlref_buffer words = BUFFER, start = BUFFER;
    for (size_t i = 0; i < COUNT(entries, baseline_entry); i++) {
        const baseline_entry *entry = &ITEMS(entries, baseline_entry)[i];
        if (entry->kind != kind || (int)entry->observed != observed)
            continue;
        if (kind == ENTRY_PATTERN)
            xmlref_buffer_append_text(&words, entry->id);
        else
            append_escaped_id(&words, entry->id);
        if (entry->fingerprint)
            xmlref_buffer_format(&words, "=%0*x", FINGERPRINT_DIGITS, entry->fingerprint);
        xmlref_buffer_append(&words, "", 1);
    }
    if (words.length && kind != ENTRY_PATTERN)
        braces_compress(&words);
    xmlref_buffer_format(&start, "  %s%s ", words_before[kind], assay_outcome_names[observed]);
    for (size_t at = 0; at < words.length; at += strlen(words.data + at) + 1)
        put_line(w, start.data, words.data + at);
    xmlref_buffer_free(&words);
    xmlref_buffer_free(&start);
}

/* Writes the entries, and frees their list. */
static void put_entries(rewriter *w, xmlref_buffer *entries)
{
    for (entry_kind kind = ENTRY_EXACT; entries->length && kind <= ENTRY_PATTERN; kind++)
        for (int observed = 0; observed < ASSAY_OUTCOME_COUNT; observed++)
            put_alike(w, entries, kind, observed);
    xmlref_buffer_free(entries);
}

/* A pattern gives way to the cases that it stands for. It stays only if it may stand for cases that
 * this run could not try, and has no case that passes. */
static bool stays(const baseline_entry *entry)
{
    if (entry->state != ENTRY_USED)
        return entry->state == ENTRY_UNTRIED;
    return entry->kind == ENTRY_PATTERN ? entry->past_scope && !entry->too_wide : !entry->loose;
}

static void add_failure(xmlref_buffer *entries, const run *r, size_t index)
{
    baseline_entry entry = {.id = r->suite->cases[index].request.id,
                            .observed = r->records[index].judged.observed,
                            .fingerprint = r->records[index].fingerprint};
    PUSH(entries, entry);
}

/* An unearned rejection needs no entry: it is excused along with its twin. */
static bool is_unlisted(const case_record *record)
{
    return record->status == STATUS_FAIL && !record->extra &&
           record->judged.observed != ASSAY_UNEARNED;
}

/* A case that now fails in another way keeps the reason that the user gave. Any other failure
 * joins a block only if it is of one kind with the failures there. */
static void place_failures(rewriter *w)
{
    const run *r = w->run;
    w->homes = blocks_of_like_failures(r);
    for (size_t i = 0; i < r->suite->count; i++) {
        const case_record *record = &r->records[i];
        if (record->status == STATUS_KNOWN && record->judged.observed != ASSAY_UNEARNED &&
            record->excuse->loose)
            add_failure(&w->additions[record->excuse->block], r, i);
        if (!is_unlisted(record))
            continue;
        const baseline_entry *former = baseline_former(w->known, i);
        w->homes[i] = former ? former->block + 1 : w->homes[i];
        if (w->homes[i])
            add_failure(&w->additions[w->homes[i] - 1], r, i);
        ++*(former && former->state == ENTRY_CHANGED ? &w->changes.changed : &w->changes.added);
    }
}

static void copy_line(rewriter *w, const line_reader *lines)
{
    xmlref_buffer_append_string(w->out, lines->raw);
    if (!strchr("\r\n", lines->raw.data[lines->raw.length - 1]))
        xmlref_buffer_append_text(w->out, w->line_end);
    w->after_gap = !*lines->text;
}

static void put_edition(rewriter *w)
{
    unsigned old = w->known->edition, now = w->run->suite->edition;
    put_line(w, "edition ", keep_format("%u", now > old ? now : old));
}

/* Copies a line that has no entry or heading. `dropped` says that the block above it is gone. */
static void rewrite_other_line(rewriter *w, const line_reader *lines, bool dropped)
{
    const baseline *known = w->known;
    xmlref_string text = trimmed(lines->raw);
    if (lines->number == known->version_line) {
        put_line(w, "xmlassay-baseline ", keep_format("%d", BASELINE_VERSION));
        if (!known->edition_line)
            put_edition(w);
    } else if (lines->number == known->edition_line) {
        put_edition(w);
    } else if (text.length ? !xmlref_string_is(text, OLD_LEGEND) : !(dropped && w->after_gap)) {
        copy_line(w, lines);
    }
}

/* Copies the current line if all of its entries stay, or else writes those that do. */
static void rewrite_entries(rewriter *w, const line_reader *lines, size_t *next)
{
    const baseline *known = w->known;
    xmlref_buffer staying = BUFFER;
    size_t first = *next;
    for (; *next < known->count && known->entries[*next].line == lines->number; ++*next)
        if (stays(&known->entries[*next]) && known->version > 1)
            PUSH(&staying, known->entries[*next]);
    if (COUNT(&staying, baseline_entry) == *next - first) {
        copy_line(w, lines);
        staying.length = 0;
    }
    put_entries(w, &staying);
}

static void rewrite_lines(rewriter *w, const bool *lives)
{
    const baseline *known = w->known;
    line_reader lines = lines_start(known->path, xmlref_buffer_string(&known->text));
    xmlref_buffer_append(w->out, known->text.data, known->text.length - lines.rest.length);
    bool dropped = false;
    for (size_t next = 0, begun = 0; lines_next(&lines);) {
        bool heads = begun < known->block_count && known->blocks[begun].first_line == lines.number;
        bool lists = next < known->count && known->entries[next].line == lines.number;
        begun += heads;
        dropped = heads ? !lives[begun - 1] : dropped;
        if (heads && !dropped && known->version == 1)
            put_heading(w, known->blocks[begun - 1].reason);
        else if (heads && !dropped)
            copy_line(w, &lines);
        if (lists)
            rewrite_entries(w, &lines, &next);
        else if (!heads)
            rewrite_other_line(w, &lines, dropped);
        if (begun &&
            (known->version == 1 ? heads : known->blocks[begun - 1].last_line == lines.number))
            put_entries(w, &w->additions[begun - 1]);
    }
}

/* The title, and the most ordinary document if that is short. */
static const char *reason_for(const run *r, const finding *found)
{
    enum { LONGEST_EXAMPLE = 80 };
    const assay_request *request = &r->suite->cases[found->cases[0]].request;
    xmlref_buffer example = BUFFER, reason = BUFFER;
    if (request->document.length <= LONGEST_EXAMPLE && !request->entity_count && !request->build)
        show_escaped(&example, request->document, SIZE_MAX);
    append_printable(&reason, (xmlref_string){found->title, strcspn(found->title, "\n")});
    if (example.length && example.length <= LONGEST_EXAMPLE)
        xmlref_buffer_format(&reason, ", as in %s", buffer_text(&example));
    xmlref_buffer_free(&example);
    return keep_buffer(&reason);
}

static int compare_indexes(const void *a, const void *b)
{
    return compare_sizes(*(const size_t *)a, *(const size_t *)b);
}

static void put_new_blocks(rewriter *w)
{
    run unplaced = *w->run;
    bool *chosen = allocate(unplaced.suite->count, sizeof *chosen);
    for (size_t i = 0; i < unplaced.suite->count; i++)
        chosen[i] = is_unlisted(&unplaced.records[i]) && !w->homes[i];
    unplaced.chosen = chosen;
    finding_list list = list_findings(&unplaced);
    for (const finding *found = list.items; found < list.items + list.count; found++) {
        xmlref_buffer entries = BUFFER;
        put_heading(w, reason_for(&unplaced, found));
        qsort(found->cases, found->count, sizeof *found->cases, compare_indexes);
        for (size_t i = 0; i < found->count; i++)
            add_failure(&entries, &unplaced, found->cases[i]);
        put_entries(w, &entries);
    }
    free(chosen);
}

static bool rewrite(void *user, xmlref_string old, xmlref_buffer *out)
{
    rewriter *w = user;
    if (!stand_against(w->run, old))
        return false;
    const baseline *known = w->known;
    w->out = out;
    w->line_end = memchr(old.data, '\r', old.length) ? "\r\n" : "\n";
    w->changes = (baseline_changes){.removed = baseline_count(known, ENTRY_STALE),
                                    .migrated = known->version == 1};
    w->additions = allocate(known->block_count, sizeof *w->additions);
    bool *lives = allocate(known->block_count, sizeof *lives);
    for (size_t i = 0; i < known->block_count; i++)
        w->additions[i] = BUFFER;
    place_failures(w);
    for (size_t i = 0; i < known->count; i++) {
        const baseline_entry *entry = &known->entries[i];
        lives[entry->block] |= stays(entry);
        if (stays(entry) && known->version == 1)
            PUSH(&w->additions[entry->block], *entry);
    }
    for (size_t i = 0; i < known->block_count; i++)
        lives[i] |= w->additions[i].length > 0 || known->blocks[i].witnessed;
    rewrite_lines(w, lives);
    put_new_blocks(w);
    free(lives);
    free(w->additions);
    free(w->homes);
    return stand_against(w->run, xmlref_buffer_string(out));
}

bool baseline_update(run *r, baseline_changes *changes)
{
    rewriter w = {.run = r, .known = r->known};
    bool updated = change_file(r->known->path, rewrite, &w);
    *changes = w.changes;
    return updated;
}
