/* The public API: reads and places tokens, and keeps the window filled. */
#include <stdio.h>

#include "state.h"

/* A token this short is tried again at every new piece; a longer one when it has doubled. */
enum { SHORT_TOKEN = 2 * LOOKAHEAD };

static bool allocate_depths(xmlref_html *parser)
{
    const xmlref_html_grammar *other = parser->grammar->with_doctype;
    size_t types = (other ? other : parser->grammar)->names.count;
    parser->innermost =
        xmlref_resize(parser->options.allocator, NULL, (2 * types + 1) * sizeof(size_t));
    if (!parser->innermost)
        return false;
    memset(parser->innermost, 0, types * sizeof(size_t));
    parser->open_types = parser->innermost + types;
    return true;
}

xmlref_html *xmlref_html_new(const xmlref_options *options, xmlref_html_grammar *grammar)
{
    const xmlref_allocator *allocator = options ? options->allocator : NULL;
    xmlref_html *parser = xmlref_resize(allocator, NULL, sizeof *parser);
    if (!parser)
        return NULL;
    *parser = (xmlref_html){.starved = true};
    if (options)
        parser->options = *options;
    xmlref_limits *limits = &parser->options.limits;
    limits->depth = limits->depth ? limits->depth : 10000;
    limits->token = limits->token ? limits->token : (size_t)64 << 20;
    limits->attributes = limits->attributes ? limits->attributes : 100000;
    parser->elements.allocator = parser->attributes.allocator = parser->scopes.allocator =
        parser->scratch.allocator = parser->spare.allocator = allocator;
    parser->unknown.allocator = parser->seen.allocator = parser->prefixes.allocator =
        parser->uris.allocator = allocator;
    xmlref_source_init(&parser->source, parser->options.name ? parser->options.name : "",
                       allocator);
    parser->owned = grammar ? NULL : xmlref_html_grammar_new(NULL, 0, allocator, NULL);
    parser->grammar = grammar ? grammar : parser->owned;
    if (parser->grammar && allocate_depths(parser))
        return parser;
    xmlref_html_free(parser);
    return NULL;
}

void xmlref_html_free(xmlref_html *parser)
{
    if (!parser)
        return;
    xmlref_buffer_free(&parser->elements);
    xmlref_buffer_free(&parser->attributes);
    xmlref_buffer_free(&parser->scopes);
    xmlref_buffer_free(&parser->scratch);
    xmlref_buffer_free(&parser->spare);
    xmlref_table_free(&parser->unknown);
    xmlref_table_free(&parser->seen);
    xmlref_table_free(&parser->prefixes);
    xmlref_table_free(&parser->uris);
    xmlref_source_free(&parser->source);
    xmlref_html_grammar_free(parser->owned);
    xmlref_resize(parser->options.allocator, parser->innermost, 0);
    xmlref_resize(parser->options.allocator, parser, 0);
}

void xmlref_html_feed(xmlref_html *parser, const void *bytes, size_t length, bool last)
{
    source_feed(&parser->source, bytes, length, last);
}

void *xmlref_html_stop(xmlref_html *parser, xmlref_rule rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(parser->message, sizeof parser->message, format, arguments);
    va_end(arguments);
    parser->error = (xmlref_problem){
        .rule = rule, .message = parser->message, .position = {parser->source.name, 1, 1}};
    if (parser->start)
        parser->error.position = xmlref_source_locate(&parser->source, parser->start);
    parser->stopped = true;
    return NULL;
}

void *xmlref_html_out_of_memory(xmlref_html *parser)
{
    return xmlref_html_stop(parser, XMLREF_RULE_OUT_OF_MEMORY, "out of memory");
}

bool xmlref_html_refuse_token(xmlref_html *parser)
{
    return xmlref_html_stop(parser, XMLREF_RULE_LIMIT_TOKEN,
                            "this token is longer than the limit of %zu bytes",
                            parser->options.limits.token);
}

/* Decodes one more block. The decoder repairs the bytes; its list of the repairs is not wanted. */
static bool fill(xmlref_html *parser)
{
    source *from = &parser->source;
    if (parser->cursor && parser->cursor != from->text.data)
        xmlref_source_discard(from, (size_t)(parser->cursor - from->text.data));
    bool changed = xmlref_source_decode(from, &parser->options);
    source_forget_flaws(from);
    parser->start = parser->cursor = from->text.data;
    return from->failed ? xmlref_html_out_of_memory(parser) != NULL : changed;
}

/* Fills the window until the token is worth another try. Returns false if it needs input. */
static __attribute__((noinline)) bool refill(xmlref_html *parser)
{
    source *from = &parser->source;
    if (!parser->decoding && !xmlref_html_choose_encoding(parser))
        return false;
    while (parser->starved && fill(parser))
        parser->starved = from->text.length / 2 < parser->pending && more_may_come(parser) &&
                          from->text.length <= parser->options.limits.token;
    return !parser->starved;
}

static __attribute__((noinline)) void starve(xmlref_html *parser)
{
    size_t available = (size_t)(source_end(&parser->source) - parser->cursor);
    parser->work += available;
    parser->pending = available > SHORT_TOKEN ? available : 0;
    parser->starved = true;
    if (!parser->stopped && parser->pending &&
        available - SHORT_TOKEN > parser->options.limits.token)
        xmlref_html_refuse_token(parser);
}

const xmlref_event *xmlref_html_next(xmlref_html *parser)
{
    xmlref_event *event = &parser->event;
    if (event->type == XMLREF_START_DOCTYPE) {
        event->type = XMLREF_END_DOCTYPE;
        return event;
    }
    event->type = XMLREF_NEED_INPUT;
    event->flags = 0;
    while (event->type == XMLREF_NEED_INPUT && !parser->stopped) {
        if (parser->token.kind == NO_TOKEN) {
            if (parser->starved && !refill(parser))
                break;
            parser->start = parser->reach = parser->cursor;
            const char *end = xmlref_html_read_token(parser, parser->cursor);
            if (!end) {
                starve(parser);
                continue;
            }
            parser->cursor = end;
            if (parser->stopped || !is_within_limit(parser, parser->reach) ||
                parser->token.kind == NO_TOKEN)
                continue;
        }
        xmlref_html_place_token(parser);
    }
    if (parser->stopped)
        event->type = XMLREF_ERROR;
    return event;
}

const xmlref_problem *xmlref_html_error(const xmlref_html *parser)
{
    return parser->stopped ? &parser->error : NULL;
}

const char *xmlref_html_encoding(const xmlref_html *parser, xmlref_evidence *evidence)
{
    const source *from = &parser->source;
    if (evidence)
        *evidence = from->evidence;
    return from->converter.encoding ? from->converter.encoding->name : NULL;
}

uint64_t xmlref_html_work(const xmlref_html *parser)
{
    return parser->work + parser->source.work;
}
