/* Any bytes as a feed. The pieces make no difference, and nothing in the feed becomes markup. */
#include "xmlref/feed.h"

#include <strings.h>

#include "input.h"
#include "target.h"

static void note_repair(void *user, const xmlref_problem *problem)
{
    (void)problem;
    xmlref_feed_repaired(user);
}

static void write_feed(xmlref_string rest, size_t chunk, xmlref_buffer *page, xmlref_buffer *json)
{
    xmlref_feed_reader *reader = xmlref_feed_reader_new(NULL, NULL);
    xmlref_parser *parser = xmlref_parser_new(
        &(xmlref_options){.liberal = true, .report = note_repair, .report_user = reader});
    for (const xmlref_event *event = NULL; !event || event->type == XMLREF_NEED_INPUT;) {
        size_t piece = chunk < rest.length ? chunk : rest.length;
        xmlref_feed(parser, rest.data, piece, piece == rest.length);
        rest = (xmlref_string){rest.data + piece, rest.length - piece};
        do
            require(xmlref_feed_read(reader, event = xmlref_next(parser)), "the reader goes on");
        while (event->type > XMLREF_ERROR);
    }
    if (xmlref_feed_channel(reader)) {
        xmlref_feed_write_html(page, xmlref_feed_channel(reader));
        xmlref_feed_write_json(json, xmlref_feed_channel(reader));
    }
    xmlref_parser_free(parser);
    xmlref_feed_reader_free(reader);
}

static void require_only_our_markup(xmlref_string page)
{
    static const char *const ours[] = {"h1", "h2", "a", "p", "br", "article", "time"};
    xmlref_parser *parser = xmlref_parser_new(NULL);
    xmlref_feed(parser, page.data, page.length, true);
    bool in_body = false;
    for (const xmlref_event *event; (event = xmlref_next(parser))->type > XMLREF_ERROR;) {
        if (event->type != XMLREF_START_ELEMENT)
            continue;
        bool known = !in_body;
        for (size_t i = 0; i < sizeof ours / sizeof *ours; i++)
            known |= xmlref_string_is(event->name, ours[i]) && event->attribute_count <= 1;
        require(known, "the page has only its own elements");
        in_body |= xmlref_string_is(event->name, "body");
        if (xmlref_string_is(event->name, "a")) {
            xmlref_string link = event->attributes[0].value;
            require(link.length >= 7 && (!strncasecmp(link.data, "http:", 5) ||
                                         !strncasecmp(link.data, "https:", 6) ||
                                         !strncasecmp(link.data, "mailto:", 7)),
                    "a link is http, https or mailto");
        }
    }
    require(!xmlref_error(parser), "the page is well-formed");
    xmlref_parser_free(parser);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input;
    xmlref_buffer page = {0}, whole = {0}, pieces = {0};
    read_input(&input, data, size);
    write_feed(input.setup.document, SIZE_MAX, &page, &whole);
    if (page.length)
        require_only_our_markup(xmlref_buffer_string(&page));
    write_feed(input.setup.document, 1 + hash_of(input.setup.document) % 16, &page, &pieces);
    require(xmlref_string_equal(xmlref_buffer_string(&whole), xmlref_buffer_string(&pieces)),
            "the pieces make no difference");
    xmlref_buffer_free(&page);
    xmlref_buffer_free(&whole);
    xmlref_buffer_free(&pieces);
    return 0;
}
