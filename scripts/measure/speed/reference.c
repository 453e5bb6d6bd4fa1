#include "parsers.h"
#include "xmlref/sax.h"

static bool pull(const xmlref_options *options, xmlref_string rest, size_t chunk, tally *seen)
{
    xmlref_parser *parser = xmlref_parser_new(options);
    const xmlref_event *event;
    do {
        xmlref_string piece = take_piece(&rest, chunk);
        xmlref_feed(parser, piece.data, piece.length, !rest.length);
        while ((event = xmlref_next(parser))->type > XMLREF_ERROR) {
            seen->elements += event->type == XMLREF_START_ELEMENT;
            seen->text_bytes += event->type == XMLREF_TEXT ? event->text.length : 0;
        }
    } while (event->type == XMLREF_NEED_INPUT);
    bool accepted = event->type == XMLREF_END_DOCUMENT;
    xmlref_parser_free(parser);
    return accepted;
}

static bool parse_strictly(const contender *self, xmlref_string document, size_t chunk, tally *seen)
{
    (void)self;
    return pull(NULL, document, chunk, seen);
}

static bool parse_liberally(const contender *self, xmlref_string document, size_t chunk,
                            tally *seen)
{
    (void)self;
    return pull(&(xmlref_options){.liberal = true}, document, chunk, seen);
}

static bool count_element(void *user, const xmlref_event *tag)
{
    ((tally *)user)->elements += tag->type == XMLREF_START_ELEMENT;
    return true;
}

static bool count_text(void *user, xmlref_string text)
{
    ((tally *)user)->text_bytes += text.length;
    return true;
}

static bool parse_with_callbacks(const contender *self, xmlref_string rest, size_t chunk,
                                 tally *seen)
{
    static const xmlref_handlers handlers = {
        .start_element = count_element, .end_element = count_element, .text = count_text};
    xmlref_sax *sax = xmlref_sax_new(&handlers, seen, NULL);
    xmlref_sax_status status = XMLREF_SAX_OK;
    (void)self;
    while (rest.length && status == XMLREF_SAX_OK) {
        xmlref_string piece = take_piece(&rest, chunk);
        status = xmlref_sax_parse(sax, piece.data, piece.length, !rest.length);
    }
    xmlref_sax_free(sax);
    return status == XMLREF_SAX_OK;
}

contender reference_sax(void)
{
    return (contender){.name = "SAX", .parse = parse_with_callbacks};
}

contender reference_pull(void)
{
    return (contender){.name = "xmlref", .parse = parse_strictly};
}

contender reference_liberal(void)
{
    return (contender){.name = "liberal", .parse = parse_liberally};
}
