/* Any bytes as a feed. The pieces make no difference, and the page has only the markup allowed. */
#include "feed_page.h"
#include "input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input;
    xmlref_buffer page = {0}, whole = {0}, pieces = {0};
    read_input(&input, data, size);
    write_feed(input.setup.document, SIZE_MAX, &page, &whole);
    if (page.length)
        require_only_allowed_markup(xmlref_buffer_string(&page));
    write_feed(input.setup.document, 1 + hash_of(input.setup.document) % 16, &page, &pieces);
    require(xmlref_string_equal(xmlref_buffer_string(&whole), xmlref_buffer_string(&pieces)),
            "the pieces make no difference");
    xmlref_buffer_free(&page);
    xmlref_buffer_free(&whole);
    xmlref_buffer_free(&pieces);
    return 0;
}
