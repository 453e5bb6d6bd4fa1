/* Reading both versions of a baseline's text. */
#include "run/baseline.h"

#include <stdlib.h>

#include "run/braces.h"
#include "run/fingerprint.h"
#include "support/lines.h"
#include "support/words.h"

enum { MOST_ENTRIES = 2000000, MOST_ID_BYTES = 256 << 20 };

const char *const excuse_keywords[] = {"witness", "near-miss",   "trigger",  "becomes",
                                       "says",    "shared-with", "versions", NULL};

typedef struct reader {
    baseline *known;
    line_reader lines;
    xmlref_buffer entries, blocks;
    xmlref_buffer id_starts, reason_starts; /* in the strings, which move until the end */
    xmlref_buffer words, key;
    xmlref_table listed;  /* each id with its outcome */
    xmlref_table reasons; /* in version 1: those since the last comment, with their blocks */
} reader;

static void add_string(reader *r, xmlref_buffer *starts, xmlref_string text)
{
    PUSH(starts, r->known->strings.length);
    xmlref_buffer_append_string(&r->known->strings, text);
    xmlref_buffer_append(&r->known->strings, "", 1);
}

static void add_block(reader *r, const char *reason)
{
    baseline_block block = {NULL, r->lines.number, r->lines.number, false};
    PUSH(&r->blocks, block);
    add_string(r, &r->reason_starts, xmlref_string_of(reason));
}

static bool add_entry(reader *r, baseline_entry entry, xmlref_string id)
{
    r->key.length = 0;
    xmlref_buffer_format(&r->key, "%c%.*s %s", entry.kind == ENTRY_PATTERN ? 'p' : 'i',
                         (int)id.length, id.data, assay_outcome_names[entry.observed]);
    size_t *line = table_slot(&r->listed, xmlref_buffer_string(&r->key));
    if (*line)
        return lines_mistake(&r->lines, "'%s' is already listed above, on line %zu",
                             r->key.data + 1, *line);
    if (r->listed.count > MOST_ENTRIES || r->known->strings.length > MOST_ID_BYTES)
        return lines_mistake(&r->lines, "a baseline lists at most %d cases, in %d MiB of ids",
                             MOST_ENTRIES, MOST_ID_BYTES >> 20);
    *line = entry.line = r->lines.number;
    ITEMS(&r->blocks, baseline_block)[entry.block].last_line = entry.line;
    PUSH(&r->entries, entry);
    add_string(r, &r->id_starts, id);
    return true;
}

static xmlref_string next_word(const char **rest)
{
    xmlref_string word = {"", 0};
    assay_next_word(rest, &word);
    *rest += strspn(*rest, " \t");
    return word;
}

/* PATTERN OUTCOME REASON */
static void read_first_version(reader *r, const char *rest)
{
    xmlref_string id = next_word(&rest), wildcards = id;
    take_until(&wildcards, "*?[\\");
    baseline_entry entry = {
        .observed = lines_choose(&r->lines, next_word(&rest), assay_outcome_names, "an outcome"),
        .kind = wildcards.length ? ENTRY_PATTERN : ENTRY_EXACT};
    size_t *block = table_slot(&r->reasons, xmlref_string_of(rest));
    if (!*block) {
        add_block(r, rest);
        *block = COUNT(&r->blocks, baseline_block);
    }
    entry.block = *block - 1;
    add_entry(r, entry, id);
}

/* ID or ID=FINGERPRINT */
static bool read_case(reader *r, baseline_entry entry, char *id)
{
    char *digits = strchr(id, '=');
    if (digits) {
        *digits++ = '\0';
        if (strspn(digits, "0123456789abcdefABCDEF") != FINGERPRINT_DIGITS ||
            digits[FINGERPRINT_DIGITS] ||
            !(entry.fingerprint = (uint32_t)strtoul(digits, NULL, 16)))
            return lines_mistake(&r->lines,
                                 "'%s' is no fingerprint, which has %d hexadecimal digits", digits,
                                 FINGERPRINT_DIGITS);
    }
    if (strchr(id, '*'))
        return lines_mistake(&r->lines,
                             "'%s' is a pattern, but version 2 names each case: "
                             "--update-baseline lists them",
                             id);
    if (!*id || !unescape_id(id))
        return lines_mistake(&r->lines,
                             "expected an id, in which %% begins an escape such as %%20");
    return add_entry(r, entry, xmlref_string_of(id));
}

/* [sometimes | pattern] OUTCOME CASES */
static bool read_cases(reader *r, xmlref_string word, const char *rest)
{
    baseline_entry entry = {.kind = is_word(word, "sometimes") ? ENTRY_SOMETIMES
                                    : is_word(word, "pattern") ? ENTRY_PATTERN
                                                               : ENTRY_EXACT,
                            .block = COUNT(&r->blocks, baseline_block) - 1};
    entry.observed = lines_choose(&r->lines, entry.kind == ENTRY_EXACT ? word : next_word(&rest),
                                  assay_outcome_names, "'finding' or an outcome");
    xmlref_string cases = next_word(&rest);
    if (!r->blocks.length)
        return lines_mistake(&r->lines, "expected a line 'finding REASON' before the first case");
    if (!cases.length || *rest)
        return lines_mistake(&r->lines, "expected one word of ids after the outcome: a reason "
                                        "belongs on the line 'finding', and a space is %%20");
    if (entry.kind == ENTRY_PATTERN)
        return add_entry(r, entry, cases);
    r->words.length = 0;
    const char *mistake = braces_expand(cases, &r->words);
    if (mistake)
        return lines_mistake(&r->lines, "%s", mistake);
    for (size_t at = 0, length; at < r->words.length; at += length + 1) {
        length = strlen(r->words.data + at);
        if (!read_case(r, entry, r->words.data + at))
            return false;
    }
    return true;
}

static void read_edition(reader *r, const char *number)
{
    enum { MOST_DIGITS = 6 };
    size_t digits = strspn(number, "0123456789");
    if (r->known->edition_line || r->blocks.length)
        lines_mistake(&r->lines, "the edition is given once, before the first finding");
    else if (!digits || digits > MOST_DIGITS || number[digits])
        lines_mistake(&r->lines, "expected the number of an edition, but found '%s'", number);
    r->known->edition = (unsigned)strtoul(number, NULL, 10);
    r->known->edition_line = r->lines.number;
}

static void read_line(reader *r)
{
    const char *rest = r->lines.text;
    if (!*rest) {
        if (trimmed(r->lines.raw).length)
            xmlref_table_truncate(&r->reasons, 0);
        return;
    }
    if (r->known->version == 1) {
        read_first_version(r, rest);
        return;
    }
    xmlref_string word = next_word(&rest);
    if (is_word(word, "edition"))
        read_edition(r, rest);
    else if (is_word(word, "finding"))
        add_block(r, rest);
    else if (r->blocks.length && is_one_of(word, excuse_keywords))
        LAST(&r->blocks, baseline_block)->witnessed = true;
    else
        read_cases(r, word, rest);
}

static void link_strings(reader *r)
{
    baseline *known = r->known;
    known->entries = ITEMS(&r->entries, baseline_entry);
    known->count = COUNT(&r->entries, baseline_entry);
    known->blocks = ITEMS(&r->blocks, baseline_block);
    known->block_count = COUNT(&r->blocks, baseline_block);
    for (size_t i = 0; i < known->count; i++)
        known->entries[i].id = known->strings.data + ITEMS(&r->id_starts, size_t)[i];
    for (size_t i = 0; i < known->block_count; i++)
        known->blocks[i].reason = known->strings.data + ITEMS(&r->reason_starts, size_t)[i];
}

bool baseline_read(baseline *known, const char *path, xmlref_string text)
{
    *known =
        (baseline){.path = path, .text = BUFFER, .strings = BUFFER, .edition = 1, .links = BUFFER};
    xmlref_buffer_append_string(&known->text, text);
    reader r = {
        known, lines_start(path, text), BUFFER, BUFFER, BUFFER, BUFFER, BUFFER, BUFFER, TABLE,
        TABLE};
    known->version = lines_read_format(&r.lines, "xmlassay-baseline", BASELINE_VERSION);
    known->version_line = r.lines.number;
    while (lines_next(&r.lines))
        read_line(&r);
    link_strings(&r);
    xmlref_buffer_free(&r.id_starts);
    xmlref_buffer_free(&r.reason_starts);
    xmlref_buffer_free(&r.words);
    xmlref_buffer_free(&r.key);
    xmlref_table_free(&r.listed);
    xmlref_table_free(&r.reasons);
    return !r.lines.failed;
}

void baseline_free(baseline *known)
{
    xmlref_resize(&exiting_allocator, known->entries, 0);
    xmlref_resize(&exiting_allocator, known->blocks, 0);
    free(known->first_link);
    xmlref_buffer_free(&known->text);
    xmlref_buffer_free(&known->strings);
    xmlref_buffer_free(&known->links);
}
