/* What the two targets for feeds share: reading one, and checking its page against a copy of the
 * list in docs/feeds.md. */
#ifndef FUZZ_FEED_PAGE_H
#define FUZZ_FEED_PAGE_H

#include "support/words.h"
#include "target.h"
#include "xmlref/feed.h"
#include "xmlref/parser.h"

static void note_repair(void *user, const xmlref_problem *problem)
{
    xmlref_feed_note_repair(user, problem);
}

static void note_section(void *user)
{
    xmlref_feed_repaired(user);
}

/* Both stay empty if it is not a feed. */
static void write_feed(xmlref_string rest, size_t chunk, xmlref_buffer *page, xmlref_buffer *json)
{
    xmlref_feed_reader *reader = xmlref_feed_reader_new(NULL, NULL);
    xmlref_parser *parser = xmlref_parser_new(&(xmlref_options){
        .liberal = true, .no_look_ahead = true, .report = note_repair, .report_user = reader});
    xmlref_feed_mend_sections(reader, note_section, reader);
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

static bool is_listed(xmlref_string name, const char *list)
{
    for (xmlref_string rest = xmlref_string_of(list); rest.length; advance(&rest, rest.length > 0))
        if (xmlref_string_equal(take_until(&rest, " "), name))
            return true;
    return false;
}

static void require_allowed(const xmlref_event *tag, bool from_feed)
{
    static const char elements[] = "a abbr b bdi bdo blockquote br caption cite code dd del div dl "
                                   "dt em figcaption figure h1 h2 "
                                   "h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s "
                                   "samp small span strong sub sup "
                                   "table tbody td tfoot th thead tr u ul var";
    require(is_listed(tag->name, from_feed ? elements : "a article h1 h2 img li p section time ul"),
            "each element is on the list");
    for (size_t i = 0; i < tag->attribute_count; i++) {
        xmlref_string name = tag->attributes[i].name, value = tag->attributes[i].value;
        require(
            is_listed(name, from_feed
                                ? "alt colspan dir height href lang rowspan src start title width"
                                : "alt class datetime dir href lang loading src"),
            "each attribute is on the list");
        require(!is_listed(name, "href src") || begins_with(value, "http://") ||
                    begins_with(value, "https://") ||
                    (is_word(name, "href") && begins_with(value, "mailto:")),
                "a link is http, https or mailto");
    }
}

static void require_only_allowed_markup(xmlref_string page)
{
    xmlref_parser *parser = xmlref_parser_new(&(xmlref_options){.limits.depth = SIZE_MAX});
    xmlref_feed(parser, page.data, page.length, true);
    bool in_body = false, in_section = false;
    for (const xmlref_event *event; (event = xmlref_next(parser))->type > XMLREF_ERROR;) {
        bool start = event->type == XMLREF_START_ELEMENT;
        require(!in_body || start || event->type == XMLREF_END_ELEMENT ||
                    event->type == XMLREF_TEXT,
                "the body has only elements and text");
        if (start && in_body)
            require_allowed(event, in_section);
        in_body |= start && is_word(event->name, "body");
        if ((start || event->type == XMLREF_END_ELEMENT) && is_word(event->name, "section"))
            in_section = start;
    }
    require(!xmlref_error(parser), "the page is well-formed");
    xmlref_parser_free(parser);
}

#endif
