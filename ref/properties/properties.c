#include "properties.h"

#include <stdio.h>

#include "letters.h"

static bool expect(bool holds, const char *claim, const xmlref_buffer *first,
                   const xmlref_buffer *second)
{
    if (!holds)
        fprintf(stderr, "It is not so that %s:\n--- first\n%.3000s\n--- second\n%.3000s\n", claim,
                first->data, second->data);
    return holds;
}

static bool same(const char *claim, const xmlref_buffer *first, const xmlref_buffer *second)
{
    return expect(xmlref_string_equal(xmlref_buffer_string(first), xmlref_buffer_string(second)),
                  claim, first, second);
}

static bool begins(const xmlref_buffer *whole, const char *start, size_t length)
{
    return whole->length >= length && memcmp(whole->data, start, length) == 0;
}

static bool is_limit(xmlref_rule rule)
{
    return rule != XMLREF_RULE_COUNT && xmlref_rule_describe(rule)->kind == XMLREF_KIND_LIMIT;
}

/* A flush gives up on the rest of the error's line, so then only its first line is compared. */
bool holds_for_pieces(const trial *setup)
{
    trial whole = *setup;
    whole.chunk = whole.flush = 0;
    record a = run_trial(&whole), b = run_trial(setup);
    if (setup->flush) {
        a.error.length = strcspn(a.error.data, "\n");
        b.error.length = strcspn(b.error.data, "\n");
    }
    bool holds = same("pieces give the same error", &a.error, &b.error) &&
                 same("pieces give the same trace", &a.trace, &b.trace) &&
                 same("pieces give the same repairs", &a.reports, &b.reports);
    free_record(&a);
    free_record(&b);
    return holds;
}

bool holds_for_failing_allocation(const trial *setup)
{
    trial sound = *setup;
    sound.failing_allocation = 0;
    record a = run_trial(&sound), b = run_trial(setup);
    bool failed = setup->failing_allocation && setup->failing_allocation <= b.allocations;
    bool holds = expect(!a.leaked && !b.leaked, "every block is freed", &a.error, &b.error) &&
                 expect(failed == (b.rule == XMLREF_RULE_OUT_OF_MEMORY),
                        "a failed allocation is the error", &a.error, &b.error) &&
                 (failed || same("the trace is the same each time", &a.trace, &b.trace));
    free_record(&a);
    free_record(&b);
    return holds;
}

/* XML has no way to write some characters in a PI or an identifier, though an entity can put them
 * there. The writer then shows a character reference, which is all that this looks for. */
static bool has_unwritable(const record *result)
{
    for (const char *p = result->xml.data; (p = strchr(p, '<')); p++) {
        const char *end = p[1] == '?'                         ? strstr(p, "?>")
                          : strncmp(p, "<!NOTATION", 10) == 0 ? strstr(p, ">\n")
                                                              : NULL;
        const char *reference = end ? strstr(p, "&#") : NULL;
        if (reference && reference < end)
            return true;
    }
    return false;
}

static bool output_is_stable(const trial *setup, const record *first)
{
    trial again = {.document = xmlref_buffer_string(&first->xml),
                   .options.no_namespaces = setup->options.no_namespaces};
    record second = run_trial(&again);
    bool holds = is_limit(second.rule) ||
                 (expect(second.rule == XMLREF_RULE_COUNT, "the output is well-formed", &first->xml,
                         &second.error) &&
                  same("the output is written again unchanged", &first->xml, &second.xml) &&
                  (has_unwritable(first) || strstr(first->trace.data, "skipped ") ||
                   same("the output has the same content", &first->canonical, &second.canonical)));
    free_record(&second);
    return holds;
}

bool holds_for_round_trip(const trial *setup)
{
    record first = run_trial(setup);
    bool holds = first.rule != XMLREF_RULE_COUNT || output_is_stable(setup, &first);
    free_record(&first);
    return holds;
}

/* The second parse gives the events that show where entities are entered. */
static bool nothing_is_lost(const trial *setup)
{
    trial liberal = *setup;
    bool holds = liberal.options.liberal = true;
    for (int facts = 0; facts < 2 && holds; facts++) {
        letters counted;
        liberal.options.validity_facts = facts;
        record result = run_counting_letters(&liberal, &counted);
        holds = expect(is_limit(result.rule) || has_every_letter(&result, counted),
                       "6: every letter and digit is kept, or quoted as dropped", &result.xml,
                       &result.reports);
        free_record(&result);
    }
    return holds;
}

bool is_taken_for_unclosed(const record *strict, const record *liberal)
{
    size_t place = strcspn(strict->error.data, " ") + 1;
    if (strict->rule != XMLREF_RULE_LIMIT_TOKEN ||
        !begins(&liberal->reports, strict->error.data, place))
        return false;
    const char *message = strchr(liberal->reports.data + place, ' ');
    return strstr(message, " this is not closed within the limit") == message;
}

static bool invariants_hold(const trial *setup, const record *strict, const record *liberal)
{
    size_t first_line = strcspn(strict->error.data, "\n");
    if (strict->rule == XMLREF_RULE_COUNT)
        return expect(!liberal->reports.length, "1: a well-formed document has no repairs",
                      &strict->trace, &liberal->reports) &&
               same("1: a well-formed document has the same events", &strict->trace,
                    &liberal->trace);
    bool unclosed = is_taken_for_unclosed(strict, liberal);
    if (is_limit(strict->rule) && !unclosed)
        return expect(is_limit(liberal->rule), "5: a limit is never repaired", &strict->error,
                      &liberal->reports);
    if (is_limit(liberal->rule))
        return true;
    return expect(liberal->rule == XMLREF_RULE_COUNT, "only a limit stops a liberal parse",
                  &strict->error, &liberal->error) &&
           expect(unclosed || begins(&liberal->reports, strict->error.data, first_line + 1),
                  "2: the first repair is the strict error", &strict->error, &liberal->reports) &&
           output_is_stable(setup, liberal) && nothing_is_lost(setup) &&
           /* Strict mode has passed on all of a section before it finds that it is not closed. */
           expect(begins(&liberal->text, strict->text.data, strict->text.length) ||
                      strstr(liberal->reports.data, " cd-end "),
                  "4: the text before the first fault is untouched", &strict->text, &liberal->text);
}

bool holds_for_liberal_mode(const trial *setup)
{
    trial strict = *setup, liberal = *setup;
    strict.options.liberal = strict.options.validity_facts = liberal.options.validity_facts = false;
    liberal.options.liberal = true;
    record a = run_trial(&strict), b = run_trial(&liberal);
    bool holds = invariants_hold(setup, &a, &b);
    free_record(&a);
    free_record(&b);
    return holds;
}
