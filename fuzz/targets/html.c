/* Any bytes as an HTML document, under the default grammar. */
#include "html_properties.h"
#include "input.h"
#include "target.h"

/* The parser holds this much UTF-8 for a <meta>, so only what comes later is cut by pieces. */
enum { HELD_BYTES = 8192 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static xmlref_html_grammar *grammar;
    static xmlref_buffer padded;
    grammar = grammar ? grammar : xmlref_html_grammar_new(NULL, 0, NULL, NULL);
    fuzz_input input;
    read_input(&input, data, size);
    if (!input.setup.chunk && hash_of(input.setup.document) % 2) {
        padded.length = 0;
        xmlref_buffer_format(&padded, "<!--\xC3\xA9-->%*s", HELD_BYTES, "");
        xmlref_buffer_append_string(&padded, input.setup.document);
        input.setup.document = xmlref_buffer_string(&padded);
        input.setup.chunk = 1 + hash_of(input.setup.document) / 2 % 16;
    }
    const char *broken = broken_html_property(&input.setup, grammar, true);
    require(!broken, broken);
    return 0;
}
