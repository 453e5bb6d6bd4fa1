/* Parses the documents on standard input, and prints how each parse ended. test_growth.py writes
 * them, and has Valgrind count the instructions of each call of `measured`.
 *
 * A document is a line with its mode, 1 or 0 for namespaces, the size of its pieces, its length and
 * that of its external entity, and then the bytes of those two. */
#include <stdio.h>
#include <stdlib.h>

#include "html_properties.h"

xmlref_rule measured(const trial *setup, xmlref_html_grammar *grammar);

__attribute__((noinline)) xmlref_rule measured(const trial *setup, xmlref_html_grammar *grammar)
{
    if (grammar) {
        html_record result = run_html_trial(setup, grammar);
        free_html_record(&result);
        return result.rule;
    }
    record result = run_trial(setup);
    free_record(&result);
    return result.rule;
}

static const char *ending(xmlref_rule rule)
{
    if (rule == XMLREF_RULE_COUNT)
        return "read";
    return xmlref_rule_describe(rule)->kind == XMLREF_KIND_LIMIT ? "limit" : "error";
}

/* `header` is such a line. */
static bool parse_next(char *header, xmlref_html_grammar *grammar)
{
    char *numbers = header + strcspn(header, " ");
    xmlref_string mode = {header, (size_t)(numbers - header)};
    bool namespaces = strtoul(numbers, &numbers, 10);
    size_t chunk = strtoul(numbers, &numbers, 10), length = strtoul(numbers, &numbers, 10);
    size_t whole = length + strtoul(numbers, NULL, 10);
    char *bytes = malloc(whole + 1);
    bool complete = bytes && fread(bytes, 1, whole, stdin) == whole;
    if (complete) {
        trial setup = {.document = {bytes, length},
                       .entities = {{whole > length ? bytes + length : NULL, whole - length}},
                       .options.liberal = xmlref_string_is(mode, "liberal"),
                       .options.no_namespaces = !namespaces,
                       .chunk = chunk,
                       .flush = xmlref_string_is(mode, "flushing"),
                       .only_xml = true, /* a trace repeats a namespace name at each use */
                       .validate = xmlref_string_is(mode, "valid")};
        setup.options.limits.depth = SIZE_MAX;
        puts(ending(measured(&setup, xmlref_string_is(mode, "html") ? grammar : NULL)));
    }
    free(bytes);
    return complete;
}

int main(void)
{
    xmlref_html_grammar *grammar = xmlref_html_grammar_new(NULL, 0, NULL, NULL);
    bool good = grammar;
    for (char header[100]; good && fgets(header, sizeof header, stdin);)
        good = parse_next(header, grammar);
    xmlref_html_grammar_free(grammar);
    return !good;
}
