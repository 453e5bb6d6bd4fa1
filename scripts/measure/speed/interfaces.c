/* Each of the library's interfaces, as a contender. */
#include "parsers.h"
#include "xmlref/feed.h"
#include "xmlref/html.h"
#include "xmlref/output.h"
#include "xmlref/sax.h"
#include "xmlref/select.h"
#include "xmlref/validate.h"

/* A layer's function for each event. Returns false if it has failed. */
typedef bool consumer(void *layer, xmlref_parser *parser, const xmlref_event *event);

static inline bool pull(const xmlref_options *options, xmlref_string rest, size_t chunk,
                        tally *seen, consumer *consume, void *layer)
{
    xmlref_parser *parser = xmlref_parser_new(options);
    const xmlref_event *event;
    bool sound = true;
    do {
        xmlref_string piece = take_piece(&rest, chunk);
        xmlref_feed(parser, piece.data, piece.length, !rest.length);
        while ((event = xmlref_next(parser))->type > XMLREF_ERROR) {
            seen->elements += event->type == XMLREF_START_ELEMENT;
            seen->text_bytes += event->type == XMLREF_TEXT ? event->text.length : 0;
            sound &= !consume || consume(layer, parser, event);
        }
    } while (event->type == XMLREF_NEED_INPUT);
    sound &= event->type == XMLREF_END_DOCUMENT && (!consume || consume(layer, parser, event));
    xmlref_parser_free(parser);
    return sound;
}

static bool parse_strictly(const contender *self, xmlref_string document, size_t chunk, tally *seen)
{
    (void)self;
    return pull(NULL, document, chunk, seen, NULL, NULL);
}

static bool parse_liberally(const contender *self, xmlref_string document, size_t chunk,
                            tally *seen)
{
    (void)self;
    return pull(&(xmlref_options){.liberal = true}, document, chunk, seen, NULL, NULL);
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

static bool to_validator(void *layer, xmlref_parser *parser, const xmlref_event *event)
{
    return xmlref_validate(layer, parser, event);
}

static bool validate(const contender *self, xmlref_string document, size_t chunk, tally *seen)
{
    (void)self;
    xmlref_options options = {0};
    xmlref_validator *validator = xmlref_validator_new(&options);
    bool valid = pull(&options, document, chunk, seen, to_validator, validator) &&
                 xmlref_is_valid(validator);
    xmlref_validator_free(validator);
    return valid;
}

static bool to_writer(void *layer, xmlref_parser *parser, const xmlref_event *event)
{
    (void)parser;
    return xmlref_write(layer, event);
}

static bool write_xml(const contender *self, xmlref_string document, size_t chunk, tally *seen)
{
    (void)self;
    xmlref_buffer out = {0};
    xmlref_writer *writer = xmlref_writer_new(XMLREF_XML, &out);
    bool written = pull(NULL, document, chunk, seen, to_writer, writer);
    xmlref_writer_free(writer);
    xmlref_buffer_free(&out);
    return written;
}

static bool to_selector(void *layer, xmlref_parser *parser, const xmlref_event *event)
{
    (void)parser;
    return xmlref_select(layer, event) == XMLREF_SELECTING;
}

static void count_row(void *rows, const xmlref_string *values)
{
    *(size_t *)rows += values[0].data != NULL;
}

static bool select_titles(const contender *self, xmlref_string document, size_t chunk, tally *seen)
{
    (void)self;
    size_t rows = 0;
    xmlref_buffer complaint = {0};
    xmlref_query query = {"//item", (const char *[]){"title"}, 1, .row = count_row, .user = &rows};
    xmlref_selector *selector = xmlref_selector_new(&query, &complaint);
    bool selected = pull(NULL, document, chunk, seen, to_selector, selector) && rows;
    xmlref_selector_free(selector);
    return selected;
}

static bool to_reader(void *layer, xmlref_parser *parser, const xmlref_event *event)
{
    (void)parser;
    return xmlref_feed_read(layer, event);
}

static bool read_feed(const contender *self, xmlref_string document, size_t chunk, tally *seen)
{
    (void)self;
    const xmlref_options options = {.liberal = true, .no_look_ahead = true};
    xmlref_feed_reader *reader = xmlref_feed_reader_new(NULL, NULL);
    bool read =
        pull(&options, document, chunk, seen, to_reader, reader) && xmlref_feed_channel(reader);
    xmlref_feed_reader_free(reader);
    return read;
}

/* One grammar serves every page, as it would in a program. */
static bool read_html(const contender *self, xmlref_string page, size_t chunk, tally *seen)
{
    static xmlref_html_grammar *grammar;
    (void)self, (void)chunk;
    grammar = grammar ? grammar : xmlref_html_grammar_new(NULL, 0, NULL, NULL);
    xmlref_html *parser = xmlref_html_new(NULL, grammar);
    const xmlref_event *event;
    xmlref_html_feed(parser, page.data, page.length, true);
    while ((event = xmlref_html_next(parser))->type > XMLREF_ERROR)
        seen->elements += event->type == XMLREF_START_ELEMENT;
    bool read = event->type == XMLREF_END_DOCUMENT;
    xmlref_html_free(parser);
    return read;
}

const contender interfaces[] = {{.name = "pull", .parse = parse_strictly},
                                {.name = "SAX", .parse = parse_with_callbacks},
                                {.name = "liberal", .parse = parse_liberally},
                                {.name = "validate", .parse = validate},
                                {.name = "write", .parse = write_xml},
                                {.name = "select", .parse = select_titles},
                                {.name = "feed", .parse = read_feed},
                                {.name = "html", .parse = read_html},
                                {.parse = NULL}};
