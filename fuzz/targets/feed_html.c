/* Any bytes as the HTML in a feed, in each way that a feed can hold it. Only what is on the list
 * reaches the page. */
#include "feed_page.h"
#include "input.h"
#include "xmlref/output.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const before[] = {"<item><title>", "</title><description>",
                                         "</description><a:content type='html'>"};
    fuzz_input input;
    xmlref_buffer feed = {0}, page = {0}, json = {0};
    read_input(&input, data, size);
    xmlref_buffer_append_text(&feed,
                              "<rss xmlns:a='http://www.w3.org/2005/Atom' xml:base='http://h/'>");
    for (size_t i = 0; i < sizeof before / sizeof *before; i++) {
        xmlref_buffer_append_text(&feed, before[i]);
        xmlref_escape_text(&feed, input.setup.document);
    }
    xmlref_buffer_append_text(&feed, "</a:content></item><item><a:content type='xhtml'>");
    xmlref_buffer_append_string(&feed, input.setup.document);
    xmlref_buffer_append_text(&feed, "</a:content></item></rss>");
    write_feed(xmlref_buffer_string(&feed), SIZE_MAX, &page, &json);
    require(page.length || size > 10000, "it is a feed, unless it is beyond a limit");
    if (page.length)
        require_only_allowed_markup(xmlref_buffer_string(&page));
    xmlref_buffer_free(&feed);
    xmlref_buffer_free(&page);
    xmlref_buffer_free(&json);
    return 0;
}
