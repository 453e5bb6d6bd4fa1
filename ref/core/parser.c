/* The public API: takes steps, and keeps the window filled. */
#include "grammar.h"

enum {
    SHORT_TOKEN = 256, /* tried again at every new piece; a longer one when it has doubled */
    TINY_PIECE = 8,
    EXCERPT_REACH = 60,   /* bytes shown on each side of an error */
    DISCARD_AFTER = 4096, /* bytes that have been read */
};

static size_t or_default(size_t limit, size_t standard)
{
    return limit ? limit : standard;
}

xmlref_parser *xmlref_parser_new(const xmlref_options *options)
{
    const xmlref_allocator *allocator = options ? options->allocator : NULL;
    xmlref_parser *parser = xmlref_resize(allocator, NULL, sizeof *parser + ARENA_SIZE);
    if (!parser)
        return NULL;
    *parser = (xmlref_parser){
        .step = xmlref_start_document, .status = WAITING, .default_uri = (size_t)NO_URI};
    if (options)
        parser->options = *options;
    xmlref_arena_init(&parser->arena, allocator, parser->room, ARENA_SIZE);
    parser->options.allocator = allocator = &parser->arena.allocator;
    xmlref_limits *limits = &parser->options.limits;
    *limits = (xmlref_limits){
        or_default(limits->depth, 10000), or_default(limits->token, (size_t)64 << 20),
        or_default(limits->attributes, 100000), or_default(limits->expansion, 100)};
    if (limits->attributes > SIZE_MAX / sizeof(xmlref_attribute))
        limits->attributes = SIZE_MAX / sizeof(xmlref_attribute);
    parser->elements.allocator = parser->names.allocator = parser->attributes.allocator = allocator;
    parser->scratch.allocator = parser->spare.allocator = parser->key.allocator = allocator;
    parser->supplied.allocator = parser->frames.allocator = parser->message.allocator = allocator;
    xmlref_source_init(&parser->document, parser->options.name ? parser->options.name : "",
                       allocator);
    parser->frame.source = &parser->document;
    return parser;
}

void xmlref_parser_free(xmlref_parser *parser)
{
    if (!parser)
        return;
    xmlref_buffer *buffers[] = {&parser->elements, &parser->names,  &parser->attributes,
                                &parser->scratch,  &parser->spare,  &parser->key,
                                &parser->supplied, &parser->frames, &parser->message};
    xmlref_table *tables[] = {&parser->seen, &parser->prefixes, &parser->uris, &parser->open_names};
    for (size_t i = 0; i < sizeof buffers / sizeof(void *); i++)
        xmlref_buffer_free(buffers[i]);
    for (size_t i = 0; i < sizeof tables / sizeof(void *); i++)
        xmlref_table_free(tables[i]);
    xmlref_free_dtd(parser);
    xmlref_source_free(&parser->document);
    xmlref_resize(parser->arena.outer, parser, 0);
}

/* A try at a token costs as much as many bytes do, so tiny pieces are put by until a tag ends. */
static bool gather(source *from, const char *bytes, size_t length)
{
    xmlref_buffer *carry = &from->carry;
    if (length > TINY_PIECE || carry->length > SHORT_TOKEN || from->phase != DECODING ||
        !xmlref_buffer_reserve(carry, length))
        return false;
    encoding_family family = from->converter.encoding->family;
    char *end = carry->data + carry->length, close = family == FAMILY_EBCDIC ? '\x6E' : '>';
    /* The piece may complete a wide '>' that began in the one before. */
    for (size_t i = 1; i < unit_size(family) && i <= carry->length; i++)
        if (*(end - i) == close)
            return false;
    for (size_t i = 0; i < length; i++)
        if ((end[i] = bytes[i]) == close)
            return false;
    carry->length += length;
    return true;
}

void xmlref_feed(xmlref_parser *parser, const void *bytes, size_t length, bool last)
{
    parser->gathering =
        !last && parser->status == WAITING && gather(&parser->document, bytes, length);
    length = parser->gathering ? 0 : length;
    parser->document.input = (xmlref_string){length ? bytes : "", length};
    parser->document.last = last;
}

void xmlref_flush(xmlref_parser *parser)
{
    parser->flushing = true;
    parser->gathering = false;
}

static void locate_opening(source *from, opening *start)
{
    if (start->at && source_holds(from, start->at)) {
        xmlref_position position = xmlref_source_locate(from, start->at);
        *start = (opening){NULL, position.line, position.column};
    }
    start->at = NULL;
}

/* The starts of what is still open are about to leave the window, or move with it. */
static void locate_open_markup(xmlref_parser *parser)
{
    element *open = ITEMS(&parser->elements, element);
    size_t first = parser->depth;
    while (first && open[first - 1].start.at)
        first--;
    for (; first < parser->depth; first++)
        locate_opening(&parser->document, &open[first].start);
    locate_opening(&parser->document, &parser->markup);
}

/* Decodes one more block, and keeps the cursor in its place. Returns false if there is none. */
static bool fill(xmlref_parser *parser)
{
    source *from = &parser->document;
    size_t cursor = parser->cursor ? (size_t)(parser->cursor - from->text.data) : 0;
    locate_open_markup(parser);
    if (cursor > DISCARD_AFTER && parser->status == WAITING) {
        size_t count = cursor - EXCERPT_REACH - 4;
        xmlref_source_discard(from, count);
        cursor -= count;
    }
    bool changed = xmlref_source_decode(from, &parser->options);
    if (from->failed)
        return xmlref_out_of_memory(parser);
    if (from->text.data) {
        parser->token = parser->cursor = from->text.data + cursor;
        parser->frame.end = source_end(from);
        xmlref_set_watch(parser);
    }
    return changed;
}

/* Fills the window until the token is worth another try. Returns false if it needs input. */
static bool refill(xmlref_parser *parser)
{
    while (fill(parser)) {
        size_t available = (size_t)(parser->frame.end - parser->cursor);
        source_phase phase = parser->document.phase;
        /* A late declaration must be read before the decoder passes it. */
        bool urgent = phase == TENTATIVE && *scan_to_pair(parser->cursor, '<', '?');
        if (phase != SNIFFING &&
            (!parser->costly || available / 2 >= parser->tried ||
             available > parser->options.limits.token || urgent || !xmlref_more_may_come(parser)))
            return true;
    }
    return parser->flushing && parser->status == WAITING &&
           (size_t)(parser->frame.end - parser->cursor) > parser->tried;
}

/* The step ran out of input. */
static void suspend(xmlref_parser *parser)
{
    size_t available = (size_t)(parser->frame.end - parser->cursor);
    parser->work += available;
    parser->expanded -= parser->attempt.expanded;
    parser->repeated_faults = parser->attempt.faults;
    parser->tried = available;
    parser->costly = available + parser->attempt.expanded > SHORT_TOKEN;
    parser->status = WAITING;
    /* A repair may have passed over flaws, which must not outlive their part of the window. */
    if (!xmlref_report_flaws(parser, parser->cursor))
        return;
    /* The margin keeps a token just within the limit from being refused for what is read past it.
     */
    if (available > 2 * LOOKAHEAD && available - 2 * LOOKAHEAD > parser->options.limits.token)
        xmlref_check_token(parser, parser->frame.end);
}

/* An excerpt runs to the end of the line, or as far as it may. It also stops at a forbidden
 * character, which the window does not hold. NULL if unknown yet.
 */
static const char *excerpt_end(const source *from, const char *at)
{
    const char *p = at + strnlen(at, EXCERPT_REACH),
               *line_feed = memchr(at, '\n', (size_t)(p - at));
    for (p = line_feed ? line_feed : p; is_continuation(*p);)
        p++;
    const flaw *queued = ITEMS(&from->flaws, flaw);
    for (size_t i = from->next_flaw;
         i < COUNT(&from->flaws, flaw) && queued[i].offset <= source_offset(from, p); i++)
        if (queued[i].dropped && queued[i].offset >= source_offset(from, at))
            return source_at(from, queued[i].offset);
    return *p || p - at >= EXCERPT_REACH ? p : NULL;
}

xmlref_string xmlref_source_excerpt(const source *from, const char *at, size_t *offset)
{
    const char *start = from->text.data, *end = excerpt_end(from, at);
    if (at - start > EXCERPT_REACH)
        for (start = at - EXCERPT_REACH; is_continuation(*start);)
            start--;
    start = line_start(start, at);
    *offset = (size_t)(at - start);
    return span(start, end ? end : source_end(from));
}

/* Reads on to the end of the excerpt, so that it is the same for any pieces. Returns false if it
 * needs input. */
static bool finish_error(xmlref_parser *parser)
{
    source *from = parser->frame.source;
    while (!excerpt_end(from, parser->cursor) && from == &parser->document &&
           from->phase != FINISHED) {
        if (from->phase == PAUSED)
            from->phase = DECODING;
        if (fill(parser))
            continue;
        if (parser->status != FAILING || !parser->flushing)
            return false;
        break;
    }
    parser->error.excerpt =
        xmlref_source_excerpt(from, parser->cursor, &parser->error.excerpt_offset);
    return true;
}

/* Returns true if the parser can take steps again; otherwise it has set the event. */
static __attribute__((noinline)) bool resume(xmlref_parser *parser)
{
    if (parser->status == RUNNING)
        suspend(parser);
    if (parser->status == WAITING && refill(parser)) {

        parser->status = RUNNING;
        parser->event.type = XMLREF_NEED_INPUT;
        return true;
    }
    if (parser->status == FAILING && finish_error(parser))
        parser->status = STOPPED;
    parser->event.type = parser->status == STOPPED ? XMLREF_ERROR : XMLREF_NEED_INPUT;
    parser->flushing = false;
    return false;
}

const xmlref_event *xmlref_next(xmlref_parser *parser)
{
    parser->event.type = XMLREF_NEED_INPUT;
    if (unlikely(parser->status != RUNNING) && (parser->gathering || !resume(parser)))
        return &parser->event;
    do {
        parser->attempt.faults = parser->attempt.expanded = 0;
        const char *next = parser->step(parser, parser->token = parser->cursor);
        if (likely(next))
            parser->cursor = next;
        else if (!resume(parser))
            break;
    } while (parser->event.type == XMLREF_NEED_INPUT);
    return &parser->event;
}

const xmlref_problem *xmlref_error(const xmlref_parser *parser)
{
    return parser->status == STOPPED ? &parser->error : NULL;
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
    return xmlref_position_of(parser, p);
}

size_t xmlref_name_length(xmlref_string text, bool nmtoken)
{
    size_t length = 0;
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
