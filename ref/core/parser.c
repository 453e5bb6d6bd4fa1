/* Making a parser, and asking it questions. window.c feeds it and takes its steps. */
#include "grammar.h"

/* A parse is lost once a flaw is queued. Text a little past it cannot change the error, so there is
 * no point in waiting for the token to end, which in endless binary data it may never. */
static const policy strict = {xmlref_refuse, xmlref_start_tag, xmlref_end_root, .patience = 256};

static size_t or_default(size_t limit, size_t standard)
{
    return limit ? limit : standard;
}

xmlref_parser *xmlref_core_new(const xmlref_options *options)
{
    const xmlref_allocator *allocator = options ? options->allocator : NULL;
    xmlref_parser *parser = xmlref_resize(allocator, NULL, sizeof *parser + ARENA_SIZE);
    if (!parser)
        return NULL;
    memset(parser, 0, offsetof(xmlref_parser, known));
    parser->step = xmlref_start_document;
    parser->policy = &strict;
    parser->status = WAITING;
    if (options)
        parser->options = *options;
    xmlref_arena_init(&parser->arena, allocator, parser->room, ARENA_SIZE);
    parser->options.allocator = allocator = &parser->arena.allocator;
    xmlref_limits *limits = &parser->options.limits;
    *limits = (xmlref_limits){
        or_default(limits->depth, 10000), or_default(limits->token, (size_t)64 << 20),
        or_default(limits->attributes, 100000), or_default(limits->expansion, 100)};
    parser->message.allocator = allocator;
    xmlref_source_init(&parser->document, parser->options.name ? parser->options.name : "",
                       allocator);
    parser->frame.source = &parser->document;
    return parser;
}

void xmlref_core_free(xmlref_parser *parser)
{
    xmlref_buffer *buffers[] = {&parser->elements, &parser->names,  &parser->attributes,
                                &parser->scratch,  &parser->spare,  &parser->key,
                                &parser->frames,   &parser->message};
    xmlref_table *tables[] = {&parser->seen, &parser->prefixes, &parser->uris};
    for (size_t i = 0; i < sizeof buffers / sizeof(void *); i++)
        xmlref_buffer_free(buffers[i]);
    for (size_t i = 0; i < sizeof tables / sizeof(void *); i++)
        xmlref_table_free(tables[i]);
    xmlref_free_dtd(parser);
    xmlref_source_free(&parser->document);
    xmlref_resize(parser->arena.outer, parser, 0);
}

const xmlref_problem *xmlref_error(const xmlref_parser *parser)
{
    return parser->status == STOPPED ? &parser->error : NULL;
}

/* The name of an element's end is its start tag's, and so is no place in the event's token. */
static source *place_in_event(xmlref_parser *parser, const char **p)
{
    if (!*p || parser->event.type == XMLREF_END_ELEMENT)
        *p = parser->token;
    return xmlref_source_of(parser, p);
}

xmlref_position xmlref_locate(xmlref_parser *parser)
{
    return xmlref_locate_within(parser, parser->token);
}

xmlref_position xmlref_locate_within(xmlref_parser *parser, const char *p)
{
    if (parser->status == STOPPED)
        return parser->error.position;
    if (!parser->token)
        return (xmlref_position){parser->document.name, 1, 1};
    source *from = place_in_event(parser, &p);
    return xmlref_source_locate(from, p);
}

xmlref_string xmlref_excerpt(xmlref_parser *parser, const char *p, size_t *offset)
{
    if (parser->status == STOPPED || !parser->token)
        return (xmlref_string){0};
    const source *from = place_in_event(parser, &p);
    return xmlref_source_excerpt(from, p, offset);
}

/* [6] Names and [8] Nmtokens occur in no other production, but only in the validity constraints of
 * section 3.3.1. So the core has neither: validate/attributes.c reads them, by calling this. */
size_t xmlref_name_length(xmlref_string text, bool nmtoken)
{
    size_t length = 0;
    if (text.length && (nmtoken || ASCII_NAMES[(uint8_t)*text.data] & NAME_START))
        while (length < text.length && ASCII_NAMES[(uint8_t)text.data[length]])
            length++;
    for (int size; length < text.length; length += (size_t)size) {
        uint32_t c = (uint8_t)text.data[length];
        size = c < 0x80 ? 1 : xmlref_utf8_read(text.data + length, text.length - length, &c);
        if (size <= 0 || !(length || nmtoken ? is_name_char(c) : is_name_start_char(c)))
            break;
    }
    return length;
}

uint64_t xmlref_work(const xmlref_parser *parser)
{
    return parser->work + parser->document.work;
}

const char *xmlref_encoding(const xmlref_parser *parser, xmlref_evidence *evidence)
{
    const source *from = &parser->document;
    if (evidence)
        *evidence = from->evidence;
    return from->phase > PAUSED || (parser->status == STOPPED && from->converter.encoding)
               ? from->converter.encoding->name
               : NULL;
}
