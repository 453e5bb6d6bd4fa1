#include "fuzz/drafts.h"

#include <stdio.h>
#include <stdlib.h>

#include "compare/reference.h"
#include "compare/shrink.h"
#include "parser/process.h"
#include "run/symptom.h"
#include "support/words.h"

enum { MOST_SECONDS = 60, MOST_ROUNDS = 12, LONGEST_CUT_TRIED = 200 };

/* Each step in reducing a hang waits for the timeout, so that is shortened meanwhile. */
static const double HANG_SECONDS = 0.25;

bool fails_alone(trial *t, assay_request request)
{
    trial_clear(t);
    trial_ask(t, &request, NULL, 1);
    return t->run.records->status == STATUS_FAIL;
}

sample *new_draft(simplifier *s)
{
    sample_copy(&s->draft, s->best);
    return &s->draft;
}

static bool is_new_draft(simplifier *s)
{
    const sample *draft = &s->draft;
    uint64_t hash = hash_on(FIRST_HASH + draft->round_trip, xmlref_string_of(draft->schedule));
    for (size_t i = 0; i <= draft->entity_count; i++)
        hash = hash_on(hash + draft->files[i].length, xmlref_buffer_string(&draft->files[i]));
    for (size_t i = 0; i < draft->entity_count; i++)
        hash = hash_on(hash, xmlref_string_of(draft->entities[i].name));
    uint64_t *slot = &s->refused[(hash >> 20) % DRAFTS_REMEMBERED], before = *slot;
    return (*slot = hash) != before;
}

/* Most drafts are ill-formed, or are so in a new way, and the parser need not be asked those. */
static bool breaks_the_same_rule(simplifier *s, const assay_request *request)
{
    trial *t = s->trial;
    asked_input input = {.suite = &t->suite, .profile = &t->run.profile, .request = request};
    s->spent->considered++;
    const char *rule = reference_rule(&input).rule;
    return rule == s->wanted.rule || (s->any_rule && rule && s->wanted.rule) ||
           is_breakdown(&s->wanted);
}

/* A word of a message may be a name from the input, and either input may have it by chance. */
static bool has_wanted_symptom(simplifier *s, const assay_request *request)
{
    assay_entity files[2 * MOST_ENTITIES + 1];
    assay_request both = {.document = request->document, .entities = files};
    for (size_t i = 0; i <= s->origin.entity_count; i++)
        files[both.entity_count++].bytes = xmlref_buffer_string(&s->origin.files[i]);
    for (size_t i = 0; i < request->entity_count; i++)
        files[both.entity_count++] = request->entities[i];
    symptom found = symptom_of(s->trial, 0, &both);
    return is_same_symptom(&found, &s->wanted);
}

static size_t count_void_files(const sample *input)
{
    size_t count = 0;
    for (size_t i = 0; i <= input->entity_count; i++)
        count += is_void(xmlref_buffer_string(&input->files[i]));
    return count;
}

/* Taking parts out seldom makes the input of another bug, unless it leaves a file with nothing. */
static bool may_be_the_same_bug(const simplifier *s)
{
    return sign_of(s->trial->run.records->judged.observed) == sign_of(s->wanted.observed) &&
           count_void_files(&s->draft) <= count_void_files(s->best);
}

bool try_draft(simplifier *s)
{
    if (!is_new_draft(s) || seconds_now() > s->deadline)
        return false;
    size_t mark = kept_mark();
    assay_request request = sample_request(&s->draft);
    bool fails = breaks_the_same_rule(s, &request) &&
                 (s->spent->asked++, fails_alone(s->trial, request)) &&
                 (s->any_symptom ? may_be_the_same_bug(s) : has_wanted_symptom(s, &request));
    if (!s->trial->run.stopped)
        free_kept_since(mark);
    if (fails)
        sample_copy(s->best, &s->draft);
    s->changed |= fails;
    return fails;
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
    if (!wide && (kept || !begins_with(old, "<?xml")))
        return;
    xmlref_buffer *text = &new_draft(s)->files[s->file];
    text->length = 0;
    if (wide)
        from_utf16(old, text);
    for (size_t at = 0; !wide && at < old.length; at++)
        xmlref_buffer_append_character(text, bytes[at]);
    const char *end = strstr(buffer_text(text), "?>");
    if (!kept && end && begins_with(xmlref_buffer_string(text), "<?xml")) {
        text->length -= (size_t)(end + 2 - text->data);
        memmove(text->data, end + 2, text->length);
    }
    char *label = kept && end ? strstr(text->data, "-16") : NULL;
    if (label && label < end) {
        label[1] = '8';
        memmove(label + 2, label + 3, --text->length - (size_t)(label + 2 - text->data));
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

static void simplify_files(simplifier *s, thoroughness how)
{
    s->changed = true;
    for (int round = 0; s->changed && round < MOST_ROUNDS; round++) {
        s->changed = false;
        simplify_feeding(s);
        for (s->file = 0; s->file <= s->best->entity_count; s->file++) {
            try_utf8(s, false);
            try_utf8(s, true);
            shrink_file(s);
            blot_out(s);
            if (how >= RESPELLED)
                respell(s);
            if (!s->file)
                drop_entities(s);
        }
    }
}

/* Takes the best's symptom as the one to keep. Returns whether it has one. */
static bool aim(simplifier *s, bool any_symptom)
{
    assay_request request = sample_request(s->best);
    if (!fails_alone(s->trial, request))
        return false;
    s->wanted = symptom_of(s->trial, 0, &request);
    s->any_symptom = any_symptom;
    sample_copy(&s->origin, s->best);
    memset(s->refused, 0, sizeof s->refused);
    new_draft(s);
    is_new_draft(s);
    return true;
}

/* Pruning is by far the dearest part, and finds nothing more unless respelling does. */
static void respell_pruned(simplifier *s)
{
    s->changed = false;
    for (s->file = 0; s->file <= s->best->entity_count; s->file++)
        respell(s);
    if (s->changed)
        simplify_files(s, RESPELLED);
}

static void simplify_fully(simplifier *s, thoroughness how)
{
    if (how == PRUNED)
        simplify_files(s, PRUNED);
    else if (how == RESPELLED)
        respell_pruned(s);
    if (how < BARED || is_breakdown(&s->wanted) || !aim(s, true))
        return;
    s->any_rule = true;
    for (s->file = 0; s->file <= s->best->entity_count; s->file++)
        blank_entities(s);
    s->any_rule = false;
    aim(s, true);
    simplify_files(s, s->wanted.rule ? RESPELLED : PRUNED);
    if (aim(s, false))
        respell_pruned(s);
}

bool simplify_further(trial *t, sample *input, thoroughness how, effort *spent)
{
    simplifier *s = allocate(1, sizeof *s);
    s->trial = t;
    s->spent = spent;
    s->best = input;
    s->deadline = seconds_now() + MOST_SECONDS;
    bool fails = aim(s, false);
    if (fails) {
        double *timeout = &t->run.parser->settings.timeout, usual = *timeout;
        if (s->wanted.observed == ASSAY_TIMEOUT && usual > HANG_SECONDS)
            *timeout = HANG_SECONDS;
        simplify_fully(s, how);
        *timeout = usual;
        if (!fails_alone(t, sample_request(input))) {
            sample_copy(input, &s->origin);
            fails = fails_alone(t, sample_request(input));
        }
    }
    sample_free(&s->origin);
    sample_free(&s->draft);
    free(s);
    return fails;
}

bool simplify(trial *t, sample *input, thoroughness how, effort *spent)
{
    bool fails = true;
    for (thoroughness stage = PRUNED; fails && stage <= how; stage++)
        fails = simplify_further(t, input, stage, spent);
    return fails;
}
