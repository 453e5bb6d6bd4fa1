/* Any bytes as a grammar, alone and after the default. One that is accepted must give a tree for
 * the document in the setting `x`. */
#include "html_properties.h"
#include "input.h"
#include "target.h"

static void try_grammar(const xmlref_string *texts, size_t count, const trial *setup)
{
    xmlref_html_mistake mistake;
    xmlref_html_grammar *grammar = xmlref_html_grammar_new(texts, count, NULL, &mistake);
    if (!grammar) {
        require(mistake.text < count && mistake.line && strstr(mistake.message, "expected"),
                "a mistake gives its line and what was expected");
        return;
    }
    const char *broken = broken_html_property(setup, grammar, false);
    require(!broken, broken);
    html_record result = run_html_trial(setup, grammar);
    require(result.rule == XMLREF_RULE_COUNT || setup->document.length > 100,
            "no tags are supplied without end");
    free_html_record(&result);
    xmlref_html_grammar_free(grammar);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input;
    read_input(&input, data, size);
    xmlref_string texts[] = {xmlref_html_default_grammar(), input.setup.document};
    trial setup = {.document = input.extra.data ? input.extra : xmlref_string_of("a<b>c<p>d")};
    try_grammar(texts, 2, &setup);
    try_grammar(texts + 1, 1, &setup);
    return 0;
}
