#include "kit/comparison.h"

#include <stdlib.h>

#include "kit/spelling.h"
#include "kit/subject.h"
#include "support/display.h"
#include "support/failure.h"

enum { MOST_PARSERS = 4, MOST_REWRITES = 8 };

static subject *subjects[MOST_PARSERS];
static size_t subject_count;

/* What the parsers make of one input. */
typedef struct hearing {
    sample input;
    bool validate, reduced;
    bool fails[MOST_PARSERS];
    disagreement failures[MOST_PARSERS];
    size_t culprit; /* one that has no excuse */
} hearing;

void enter_parser(entrant given)
{
    if (subject_count == MOST_PARSERS)
        give_up("a target compares at most four parsers");
    if (!(subjects[subject_count++] = subject_new(&given)))
        give_up(failure_message());
}

/* When two parsers contradict the reference, it is the likeliest to be wrong. So a finding serves
 * only if it names each other parser that fails. */
static bool covers_others(const hearing *h, size_t which, const char *shared_with)
{
    for (size_t i = 0; i < subject_count; i++)
        if (i != which && h->fails[i] && !assay_has_word(shared_with, subjects[i]->name))
            return false;
    return true;
}

typedef struct pardon {
    const excuse *finding; /* NULL if it comes from a listed case */
    const excuse_input *witness;
} pardon;

static bool find_pardon(hearing *h, size_t which, pardon *found)
{
    subject *s = subjects[which];
    for (size_t i = 0; i < COUNT(&s->excuses, excuse); i++) {
        const excuse *e = &ITEMS(&s->excuses, excuse)[i];
        if (covers_others(h, which, e->shared_with) &&
            (found->witness = excusing_witness(e, &h->failures[which], &h->input))) {
            found->finding = e;
            if (getenv("XMLASSAY_EXPLAIN"))
                fprintf(stderr, "%s is excused by the finding on line %zu\n", s->name, e->line);
            return true;
        }
    }
    return !h->validate && covers_others(h, which, NULL) &&
           is_like_listed_case(s, &h->input, h->reduced);
}

/* Takes one known cause after another out of the input, so that none hides an unknown one. */
static bool is_excused(hearing *h)
{
    for (int rewrites = 0;; rewrites++) {
        pardon pardons[MOST_PARSERS] = {{0}};
        for (size_t i = 0; i < subject_count; i++)
            h->fails[i] = subject_fails(subjects[i], &h->input, h->validate, &h->failures[i]);
        for (size_t i = 0; i < subject_count; i++) {
            h->culprit = i;
            if (h->fails[i] && (rewrites == MOST_REWRITES || !find_pardon(h, i, &pardons[i])))
                return false;
        }
        bool changed = false;
        for (const pardon *each = pardons; !changed && each < pardons + subject_count; each++)
            changed = each->finding && remove_cause(each->finding, each->witness, &h->input);
        if (!changed)
            return true;
    }
}

static void print_failure(const subject *s, const disagreement *failure)
{
    fprintf(stderr, "%s %s\n", s->name, s->version);
    print_lines(stderr, "  expected ", "           ", xmlref_string_of(failure->expected));
    print_lines(stderr, "  actual   ", "           ", xmlref_string_of(failure->actual));
}

static const char *report(const hearing *h)
{
    static xmlref_buffer claim;
    const disagreement *failure = &h->failures[h->culprit];
    xmlref_buffer text = BUFFER;
    xmlref_buffer_append_text(&text, "The reference is contradicted on this input:\n  witness ");
    spell_sample(&text, &h->input, h->validate);
    if (*failure->rule) {
        xmlref_buffer_append_text(&text, "\n  ");
        append_clause(&text, &(test_case){.rules = failure->rule}, NULL);
    }
    fprintf(stderr, "%s\n", (char *)keep_buffer(&text));
    claim.length = 0;
    for (size_t i = 0; i < subject_count; i++) {
        if (!h->fails[i])
            continue;
        print_failure(subjects[i], &h->failures[i]);
        xmlref_buffer_format(&claim, "%s%s", claim.length ? " with " : "", subjects[i]->name);
    }
    xmlref_buffer_format(&claim, " agrees on %s: ", *failure->rule ? failure->rule : "good input");
    append_shape(&claim, failure->actual);
    return buffer_text(&claim);
}

/* An input that is not excused as it stands may have two faults, one for each parser, or a known
 * one in a disguise. It is reduced for each parser that fails, and then heard again. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static const char *settle(hearing *h, thoroughness how)
{
    if (is_excused(h))
        return NULL;
    if (how > BARED)
        return report(h);
    const char *claim = NULL;
    for (size_t i = 0; i < subject_count && !claim; i++) {
        if (!h->fails[i])
            continue;
        hearing smaller = {.validate = h->validate, .reduced = how > PRUNED};
        sample_copy(&smaller.input, &h->input);
        likeness like = subject_reduce(subjects[i], &smaller.input, h->validate, how);
        claim = settle(&smaller, how + 1);
        if (!claim && how == PRUNED && !h->validate)
            subject_learn(subjects[i], &like);
        sample_free(&smaller.input);
    }
    return claim;
}

static const char *compare(const assay_request *request, bool validate)
{
    static hearing h;
    size_t mark = kept_mark();
    h.validate = validate;
    sample_set(&h.input, request);
    const char *claim = settle(&h, PRUNED);
    free_kept_since(mark);
    return claim;
}

const char *compare_request(const assay_request *request)
{
    return compare(request, false);
}

const char *compare_input(xmlref_string input, bool validate)
{
    static sample read;
    validate |= read_sample(&read, input);
    assay_request request = sample_request(&read);
    const char *claim = compare(&request, false);
    return claim || !validate ? claim : compare(&request, true);
}
