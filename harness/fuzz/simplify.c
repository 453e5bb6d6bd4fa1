#include "fuzz/simplify.h"

#include <stdio.h>

#include "compare/reduce.h"
#include "compare/shrink.h"
#include "parser/process.h"
#include "support/words.h"

enum { MOST_SECONDS = 60, LONGEST_CUT_TRIED = 200 };

/* Each step in reducing a hang waits for the timeout, so that is shortened meanwhile. */
static const double HANG_SECONDS = 0.25;

typedef struct simplifier {
    trial *trial;
    sample *best, draft;
    size_t file; /* the one that is being shrunk */
    xmlref_buffer wanted, seen;
    double deadline;
    bool changed;
} simplifier;

bool fails_alone(trial *t, assay_request request)
{
    trial_clear(t);
    trial_ask(t, &request, NULL, 1);
    return t->run.records->status == STATUS_FAIL;
}

static void copy_sample(sample *to, sample *from)
{
    assay_request request = sample_request(from);
    sample_set(to, &request);
}

static sample *new_draft(simplifier *s)
{
    copy_sample(&s->draft, s->best);
    return &s->draft;
}

/* Takes the draft as the best, if the parser fails on it alike. */
static bool try_draft(simplifier *s)
{
    s->seen.length = 0;
    size_t mark = kept_mark();
    assay_request request = sample_request(&s->draft);
    if (seconds_now() < s->deadline && fails_alone(s->trial, request))
        append_failure_key(&s->seen, s->trial, 0, &request, true);
    if (!s->trial->run.stopped)
        free_kept_since(mark);
    if (!xmlref_string_equal(xmlref_buffer_string(&s->seen), xmlref_buffer_string(&s->wanted)))
        return false;
    copy_sample(s->best, &s->draft);
    return s->changed = true;
}

static bool try_schedule(simplifier *s, size_t size, bool repeated)
{
    sample *draft = new_draft(s);
    snprintf(draft->schedule, sizeof draft->schedule, "%zu%s", size, repeated ? "" : " 0");
    return strcmp(draft->schedule, s->best->schedule) == 0 || try_draft(s);
}

/* Pieces of one byte have every cut, so with them the document can shrink on both sides of it. */
static void simplify_feeding(simplifier *s)
{
    if (s->best->round_trip && (new_draft(s)->round_trip = false, try_draft(s)))
        return;
    if (!*s->best->schedule || (*new_draft(s)->schedule = '\0', try_draft(s)))
        return;
    size_t size = 1, length = s->best->files->length;
    while (size < length && size < LONGEST_CUT_TRIED && !try_schedule(s, size, true))
        size++;
}

static void drop_entities(simplifier *s)
{
    for (size_t i = s->best->entity_count; i--;) {
        sample *draft = new_draft(s);
        size_t last = --draft->entity_count;
        xmlref_buffer dropped = draft->files[1 + i];
        draft->files[1 + i] = draft->files[1 + last];
        draft->files[1 + last] = dropped;
        draft->entities[i] = draft->entities[last];
        try_draft(s);
    }
}

/* From UTF-16, or else ISO-8859-1, to UTF-8. The XML declaration goes, unless it is `kept`. */
static void try_utf8(simplifier *s, bool kept)
{
    xmlref_string old = xmlref_buffer_string(&s->best->files[s->file]);
    const uint8_t *bytes = (const uint8_t *)old.data;
    bool marked = begins_with(old, "\xFE\xFF") || begins_with(old, "\xFF\xFE");
    bool wide = marked || (old.length > 1 && (!bytes[0] || !bytes[1]));
    bool big = wide && (!bytes[0] || bytes[0] == 0xFE);
    if (!wide && (kept || !begins_with(old, "<?xml")))
        return;
    xmlref_buffer *text = &new_draft(s)->files[s->file];
    text->length = 0;
    for (size_t at = marked ? 2 : 0, high = 0; at + wide < old.length; at += 1 + wide) {
        uint32_t unit = wide ? (uint32_t)bytes[at + !big] << 8 | bytes[at + big] : bytes[at];
        if (!in_range(unit, 0xD800, 0xDBFF))
            xmlref_buffer_append_character(text,
                                           high ? join_surrogates((uint32_t)high, unit) : unit);
        high = in_range(unit, 0xD800, 0xDBFF) ? unit : 0;
    }
    const char *end = strstr(buffer_text(text), "?>");
    if (!kept && end && begins_with(xmlref_buffer_string(text), "<?xml")) {
        text->length -= (size_t)(end + 2 - text->data);
        memmove(text->data, end + 2, text->length);
    }
    if (text->length < old.length)
        try_draft(s);
}

static bool fails_with_file(void *user, xmlref_string bytes)
{
    simplifier *s = user;
    xmlref_buffer *file = &new_draft(s)->files[s->file];
    file->length = 0;
    xmlref_buffer_append_string(file, bytes);
    return try_draft(s);
}

static void shrink_file(simplifier *s)
{
    xmlref_buffer bytes = BUFFER;
    xmlref_buffer_append_string(&bytes, xmlref_buffer_string(&s->best->files[s->file]));
    shrink(&bytes, fails_with_file, s);
    xmlref_buffer_free(&bytes);
}

static size_t word_length(const xmlref_buffer *file, size_t at)
{
    size_t end = at;
    for (uint8_t c; end < file->length; end++)
        if (!is_letter(c = (uint8_t)file->data[end]) && c < 0x80 &&
            (end == at || !(is_digit(c) || c == '_' || c == '-' || c == '.')) && c != '_')
            break;
    return end - at;
}

static bool try_renaming(simplifier *s, xmlref_string word, char letter)
{
    sample *draft = new_draft(s);
    for (size_t i = 0; i <= draft->entity_count; i++) {
        const xmlref_buffer *old = &s->best->files[i];
        draft->files[i].length = 0;
        for (size_t at = 0, length; at < old->length; at += length ? length : 1) {
            xmlref_string found = {old->data + at, length = word_length(old, at)};
            bool renamed = xmlref_string_equal(found, word);
            xmlref_buffer_append(&draft->files[i], renamed ? &letter : found.data,
                                 renamed || !length ? 1 : length);
        }
    }
    return try_draft(s);
}

/* A name stands in several places, so removing bytes from one of them cannot shorten it. */
static void shorten_names(simplifier *s)
{
    const xmlref_buffer *file = &s->best->files[s->file];
    for (size_t at = 0; at < file->length; at += word_length(file, at) + 1) {
        xmlref_string word = {file->data + at, word_length(file, at)};
        for (char letter = 'a'; word.length > 1 && letter <= 'c'; letter++)
            if (try_renaming(s, word, letter))
                break;
    }
}

/* Other white space becomes a space, and an end tag goes into the start tag just before it. */
static void respell(simplifier *s)
{
    const xmlref_buffer *file = &s->best->files[s->file];
    for (size_t at = 0; at < file->length; at++) {
        xmlref_string rest = {file->data + at, file->length - at};
        bool empty = begins_with(rest, "></");
        if (!empty && !(*rest.data && strchr("\t\n\r", *rest.data)))
            continue;
        xmlref_buffer *draft = &new_draft(s)->files[s->file];
        advance(&rest, 1);
        if (empty)
            take_until(&rest, ">");
        draft->length = at;
        xmlref_buffer_append_text(draft, empty ? "/" : " ");
        xmlref_buffer_append_string(draft, rest);
        try_draft(s);
    }
}

static void simplify_all(simplifier *s)
{
    do {
        s->changed = false;
        simplify_feeding(s);
        for (s->file = 0; s->file <= s->best->entity_count; s->file++) {
            try_utf8(s, false);
            try_utf8(s, true);
            shrink_file(s);
            shorten_names(s);
            respell(s);
            if (!s->file)
                drop_entities(s);
        }
    } while (s->changed);
}

bool simplify(trial *t, sample *input)
{
    assay_request request = sample_request(input);
    if (!fails_alone(t, request))
        return false;
    sample original = {0};
    copy_sample(&original, input);
    simplifier s = {t, input, .wanted = BUFFER, .seen = BUFFER};
    s.deadline = seconds_now() + MOST_SECONDS;
    append_failure_key(&s.wanted, t, 0, &request, true);
    double *timeout = &t->run.parser->settings.timeout, usual = *timeout;
    if (t->run.records->judged.observed == ASSAY_TIMEOUT && usual > HANG_SECONDS)
        *timeout = HANG_SECONDS;
    simplify_all(&s);
    *timeout = usual;
    bool fails = fails_alone(t, sample_request(input));
    if (!fails) {
        copy_sample(input, &original);
        fails = fails_alone(t, sample_request(input));
    }
    sample_free(&original);
    sample_free(&s.draft);
    xmlref_buffer_free(&s.wanted);
    xmlref_buffer_free(&s.seen);
    return fails;
}
