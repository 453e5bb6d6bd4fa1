#include "kit/subject.h"

#include <stdio.h>
#include <stdlib.h>

#include "kit/validity.h"
#include "support/files.h"

/* An input that the parser misreads says nothing of its validator. */
static ruling rule_if_read_right(const asked_input *input)
{
    subject *s = (subject *)(void *)((char *)input->suite - offsetof(subject, trials[1].suite));
    return fails_alone(s->trials, *input->request) ? (ruling){.verdict = ASSAY_LIMIT}
                                                   : validity_rule(input);
}

static bool start_trials(subject *s, const entrant *given, const test_suite *suite)
{
    xmlref_buffer text = BUFFER;
    parser_profile profile;
    if (!given->profile)
        xmlref_buffer_append_text(&text, given->driver->profile);
    else if (!load_file(given->profile, &text))
        return false;
    if (!profile_read(&profile, suite, given->profile ? given->profile : "the driver's profile",
                      xmlref_string_of(keep_buffer(&text))))
        return false;
    s->name = profile.name ? profile.name : "the parser";
    s->version = given->driver->version();
    s->validates = *profile_flag(&profile, suite, "validating");
    for (int validate = 0; validate < 2; validate++) {
        s->parsers[validate] = (linked_parser){{.settings.adapter = true},
                                               given->driver,
                                               validate ? ASSAY_VALID : ASSAY_STRICT,
                                               !validate && profile.takes & TAKES_CHUNKS};
        profile.hides_events |= validate;
        trial_start(&s->trials[validate], "fuzz", suite, &s->parsers[validate].base, profile,
                    OUTPUT_TRACE);
        s->trials[validate].wary = true;
    }
    s->trials[1].rule = rule_if_read_right;
    return true;
}

bool subject_fails(subject *s, sample *input, bool validate, disagreement *failure)
{
    trial *t = &s->trials[validate];
    if ((validate && !s->validates) || !fails_alone(t, sample_request(input)))
        return false;
    const judgement *judged = &t->run.records->judged;
    const char *rule = t->suite.cases->rules;
    *failure = (disagreement){rule ? rule : "", judged->observed, judged->expected, judged->actual,
                              *input->schedule && s->parsers[validate].takes_chunks};
    return true;
}

static bool was_judged(const trial *t)
{
    return t->run.records->status == STATUS_PASS || t->run.records->status == STATUS_FAIL;
}

static bool mistake_in(const subject *s, const excuse_input *each, const char *what)
{
    return fail("%s:%zu: error: %s", s->known.path, each->line, what);
}

static bool try_witness(subject *s, const excuse *e, excuse_input *witness)
{
    bool fails = subject_fails(s, &witness->input, witness->validate, &witness->shown);
    if (getenv("XMLASSAY_EXPLAIN"))
        fprintf(stderr, "%s %s %s the witness on line %zu\n", s->name, s->version,
                fails ? "fails" : "passes", witness->line);
    return !fails || excusing_witness(e, &witness->shown, &witness->input) ||
           mistake_in(s, witness, "the finding does not excuse its own witness");
}

/* Supposes that the parser answers the near miss as it answers each witness. */
static bool try_near_miss(subject *s, const excuse *e, excuse_input *miss)
{
    trial *t = &s->trials[miss->validate];
    assay_request request = sample_request(&miss->input);
    fails_alone(t, request);
    if (!was_judged(t))
        return mistake_in(s, miss, "this input is not judged under the parser's profile");
    ruling due = t->rule(&(asked_input){&t->suite, &t->run.profile, false, &request, true});
    bool comparable = false, shown = false;
    for (size_t i = 0; i < COUNT(&e->witnesses, excuse_input); i++) {
        disagreement supposed = ITEMS(&e->witnesses, excuse_input)[i].shown;
        shown |= supposed.rule != NULL;
        if (!supposed.rule || !*supposed.rule != !due.rule)
            continue;
        comparable = true;
        supposed.in_pieces = *miss->input.schedule;
        if (due.rule)
            supposed.rule = due.rule, supposed.expected = due.message;
        if (excusing_witness(e, &supposed, &miss->input))
            return mistake_in(s, miss, "the finding would excuse its near miss");
    }
    return comparable || !shown ||
           mistake_in(s, miss, "a near miss must have the right verdict of one of the witnesses");
}

static bool try_excuses(subject *s)
{
    for (size_t i = 0; i < COUNT(&s->excuses, excuse); i++) {
        const excuse *e = &ITEMS(&s->excuses, excuse)[i];
        for (size_t k = 0; k < COUNT(&e->witnesses, excuse_input); k++)
            if (!try_witness(s, e, &ITEMS(&e->witnesses, excuse_input)[k]))
                return false;
        for (size_t k = 0; k < COUNT(&e->near_misses, excuse_input); k++)
            if (!try_near_miss(s, e, &ITEMS(&e->near_misses, excuse_input)[k]))
                return false;
    }
    return true;
}

/* The cases are put to the parser in this process, so those that make it crash or hang stay out. */
static void take_listed_cases(subject *s, test_suite *suite)
{
    test_suite *listed = suite_without_cases();
    xmlref_buffer cases = BUFFER;
    baseline_bind(&s->known, suite);
    for (size_t i = 0; i < suite->count; i++) {
        bool breaks = false;
        for (assay_outcome outcome = ASSAY_CRASH; outcome <= ASSAY_FLOOD; outcome++)
            breaks |= baseline_excuse(&s->known, i, outcome, 0) != NULL;
        if (!s->known.first_link[i] || breaks)
            continue;
        *table_slot(&listed->ids, xmlref_string_of(suite->cases[i].request.id)) = listed->count++;
        PUSH(&cases, suite->cases[i]);
    }
    listed->cases = keep_buffer(&cases);
    free(s->known.first_link);
    baseline_bind(&s->known, listed);
    precedents_add(&s->cases, listed, &s->known, true);
    /* The first search reads every case. Done now, it is not repeated each time that AFL++ forks.
     */
    find_excuse(&s->cases, s->trials, &(likeness){.symptom.rule = ""}, &(effort){0});
}

subject *subject_new(const entrant *given)
{
    subject *s = (void *)keep((xmlref_string){(const char *)&(subject){0}, sizeof *s});
    s->excuses = s->learned = BUFFER;
    s->cases = precedents_new();
    bool with_cases = given->baseline && !given->witnesses_only;
    test_suite *suite = suite_read(NULL, false, with_cases ? NULL : &BUFFER);
    if (!suite || !start_trials(s, given, suite))
        return NULL;
    if (!given->baseline)
        return s;
    xmlref_buffer text = BUFFER;
    bool good = load_file(given->baseline, &text) &&
                baseline_read(&s->known, given->baseline, xmlref_buffer_string(&text)) &&
                excuses_read(&s->excuses, given->baseline, xmlref_buffer_string(&text)) &&
                try_excuses(s);
    xmlref_buffer_free(&text);
    if (good && with_cases)
        take_listed_cases(s, suite);
    return good ? s : NULL;
}

static bool has_cases(const subject *s)
{
    return s->cases.listed.cases.length;
}

/* The last stage may stray to another bug, which is too great a risk if no case can be matched. */
likeness subject_reduce(subject *s, sample *input, bool validate, thoroughness how)
{
    trial *t = &s->trials[validate];
    if (!simplify(t, input, how == BARED && !has_cases(s) ? RESPELLED : how, &(effort){0}))
        return (likeness){0};
    assay_request request = sample_request(input);
    return likeness_of(t, 0, &request);
}

void subject_learn(subject *s, const likeness *pruned)
{
    if (has_cases(s) && pruned->symptom.key)
        PUSH(&s->learned, *pruned);
}

bool is_like_listed_case(subject *s, sample *input, bool reduced)
{
    if (!has_cases(s))
        return false;
    assay_request request = sample_request(input);
    likeness like = likeness_of(s->trials, 0, &request);
    for (size_t i = 0; i < COUNT(&s->learned, likeness); i++)
        if (is_like(&like, &ITEMS(&s->learned, likeness)[i]))
            return true;
    return reduced && find_excuse(&s->cases, s->trials, &like, &(effort){0});
}
