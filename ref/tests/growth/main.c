/* Parses each shape in each mode at two sizes, and prints a line for each pair of parses.
 * test_growth.py has Valgrind count the instructions of each call of `measured`. */
#include <stdio.h>

#include "html_properties.h"
#include "shapes.h"

enum { SMALL = 300, LARGE = 10 * SMALL };

typedef struct mode {
    const char *name;
    shape *shapes;
    trial setup;
} mode;

/* A flush after each piece reads a long token again each time, as parser.h warns. */
static shape long_token[] = {{"<a><!--", "a > b - c", "--></a>"}, {NULL}};

static const mode modes[] = {
    {"strict", xml_shapes, {.chunk = 13}},
    {"liberal", xml_shapes, {.chunk = 13, .options.liberal = true}},

    {"validating", xml_shapes, {.chunk = 500, .validate = true}},
    {"validating", validity_shapes, {.chunk = 500, .validate = true}},
    {"html", html_shapes, {.chunk = 13, .options.limits.depth = SIZE_MAX}},
    {"control", long_token, {.chunk = 13, .flush = true}},
};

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

/* A parse that a limit cut short would look linear whatever it did, so that is a failure. */
static bool run(const mode *how, shape parts, xmlref_html_grammar *grammar)
{
    bool whole = true;
    for (int count = SMALL; count <= LARGE; count *= 10) {
        xmlref_buffer document = make_document(parts, count);
        trial setup = how->setup;
        setup.document = xmlref_buffer_string(&document);
        setup.only_xml = true; /* a trace repeats a namespace name at each use */
        xmlref_rule rule = measured(&setup, how->shapes == html_shapes ? grammar : NULL);
        whole &= rule == XMLREF_RULE_COUNT || xmlref_rule_describe(rule)->kind != XMLREF_KIND_LIMIT;
        xmlref_buffer_free(&document);
    }
    xmlref_buffer sample = make_document(parts, 1), shown = {0};
    xmlref_escape_json(&shown, xmlref_buffer_string(&sample));
    printf("%s %.*s%s\n", how->name, (int)shown.length, shown.data, whole ? "" : " met a limit");
    xmlref_buffer_free(&sample);
    xmlref_buffer_free(&shown);
    return whole;
}

int main(void)
{
    xmlref_html_grammar *grammar = xmlref_html_grammar_new(NULL, 0, NULL, NULL);
    bool whole = true;
    for (const mode *how = modes; how < modes + sizeof modes / sizeof *modes; how++)
        for (shape *parts = how->shapes; **parts; parts++)
            whole &= run(how, *parts, grammar);
    xmlref_html_grammar_free(grammar);
    return !whole;
}
