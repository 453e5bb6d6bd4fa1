#include "parsers.h"
#include "xmlref/parser.h"

static bool pull(const xmlref_options *options, xmlref_string rest, size_t chunk, tally *seen)
{
    xmlref_parser *parser = xmlref_parser_new(options);
    const xmlref_event *event;
    do {
        size_t piece = chunk && chunk < rest.length ? chunk : rest.length;
        xmlref_feed(parser, rest.data, piece, piece == rest.length);
        rest = (xmlref_string){rest.data + piece, rest.length - piece};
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

contender reference_pull(void)
{
    return (contender){.name = "xmlref", .parse = parse_strictly};
}

contender reference_liberal(void)
{
    return (contender){.name = "liberal", .parse = parse_liberally};
}
