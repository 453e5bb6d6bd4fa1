/* Takes the grammar's steps over a window of the document's text, and keeps that filled.
 *
 * A step that runs into the end of the input so far has changed nothing, and is taken again: for a
 * short token after the next piece, for a long one when its bytes have doubled. */
#include "window.h"

#include "elements.h"

enum {
    LONGEST_KEYWORD = 16,
    SHORT_TOKEN = 256,
    TINY_PIECE = 8,
    EXCERPT_REACH = 60,   /* bytes shown on each side of an error */
    DISCARD_AFTER = 4096, /* bytes that have been read */
};

bool xmlref_more_may_come(const xmlref_parser *parser)
{
    const source *from = &parser->document;
    const flaw *queued = next_flaw(from);
    return !parser->frame.entity && from->phase != PAUSED && from->phase != FINISHED &&
           (!queued ||
            source_offset(from, source_end(from)) - queued->offset <= parser->policy->patience);
}

/* No keyword has a '>' but at its end, so one after `p` shows that enough has come. */
bool xmlref_starved(const xmlref_parser *parser, const char *p)
{
    size_t rest = (size_t)(parser->frame.end - p);
    return rest < LONGEST_KEYWORD && xmlref_more_may_come(parser) && !memchr(p, '>', rest);
}

const char *xmlref_undelimited(const xmlref_parser *parser, const char *end)
{
    return end && !*end && xmlref_more_may_come(parser) ? NULL : end;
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

    source_feed(&parser->document, bytes, parser->gathering ? 0 : length, last);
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
static bool keep_open_markup(xmlref_parser *parser)
{
    element *open = ITEMS(&parser->elements, element);
    size_t first = parser->depth;
    while (first && open[first - 1].start.at)
        first--;
    if (!xmlref_copy_names(parser, first))
        return false;
    for (; first < parser->depth; first++)
        locate_opening(&parser->document, &open[first].start);
    locate_opening(&parser->document, &parser->markup);
    return true;
}

/* Decodes one more block, and keeps the cursor in its place. Returns false if there is none. */
static bool fill(xmlref_parser *parser)
{
    source *from = &parser->document;
    size_t cursor = parser->cursor ? (size_t)(parser->cursor - from->text.data) : 0;
    if (!keep_open_markup(parser))
        return false;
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

/* The declaration is read only when the window holds all of it. */
static bool can_step(xmlref_parser *parser)
{
    size_t available = (size_t)(parser->frame.end - parser->cursor);
    parser->status = RUNNING;
    if (parser->document.phase == IN_DECLARATION)
        suspend(parser);
    else if (parser->document.phase == PAUSED && available > parser->options.limits.token)
        xmlref_check_token(parser, parser->frame.end);
    return parser->status == RUNNING;
}

/* Returns true if the parser can take steps again; otherwise it has set the event. */
static APART bool resume(xmlref_parser *parser)
{
    parser->event.type = XMLREF_NEED_INPUT;
    if (parser->status == RUNNING)
        suspend(parser);
    while (parser->status == WAITING && refill(parser))
        if (can_step(parser))
            return true;
    if (parser->status == FAILING && parser->error.rule == RULE(LIMIT_TOKEN) &&
        parser->policy->overlong && parser->policy->overlong(parser)) {
        parser->status = RUNNING;
        parser->repeated_faults = 0;
        return true;
    }
    if (parser->status == FAILING && finish_error(parser))
        parser->status = STOPPED;
    if (parser->status == STOPPED)
        parser->event.type = XMLREF_ERROR;
    parser->flushing = false;
    return false;
}

static const char *rest_of_text(xmlref_parser *parser, const char *p)
{
    parser->step = parser->cut.step;
    return emit_text(parser, span(p, parser->cut.end), 0, parser->cut.end);
}

/* Text streams, so it has no limit. It keeps back what may be the start of a ']]>', and ends before
 * a flaw, so that events and faults come in one order for any pieces. */
static const char *cut_text(xmlref_parser *parser, const char *end)
{
    const source *from = parser->frame.source;
    const char *start = parser->token;
    for (int room = xmlref_undelimited(parser, end) ? 0 : 2; room && end > start && end[-1] == ']';
         room--)
        end--;
    if (end == start || !xmlref_report_flaws(parser, start + 1))
        return NULL;
    if (next_flaw(from) && next_flaw(from)->offset < source_offset(from, end)) {
        parser->cut.end = end;
        parser->cut.step = parser->step;
        parser->step = rest_of_text;
        end = source_at(from, next_flaw(from)->offset);
    }
    parser->event.text = span(start, end);
    return end;
}

/* After a step that has come to the watch, or returned NULL. Returns as resume does. */
static APART bool settle(xmlref_parser *parser, const char *end)
{
    const xmlref_event *event = &parser->event;
    end = end ? end : parser->skip_to;
    parser->skip_to = NULL;
    if (end && !parser->frame.anchor) {
        if (event->type == XMLREF_TEXT && !event->flags && event->text.data == parser->token)
            end = cut_text(parser, end);
        else if (!xmlref_check_token(parser, end))
            end = NULL;
    }
    if (!end)
        return resume(parser);
    parser->cursor = end;
    if (parser->appointment && !parser->frame.entity)
        parser->policy->arrive(parser);
    return true;
}

const xmlref_event *xmlref_go_on(xmlref_parser *parser, const char *end)
{
    for (;; end = take_step(parser, parser->step)) {
        if (end && end < parser->watch)
            parser->cursor = end;
        else if (!settle(parser, end))
            return &parser->event;
        if (parser->event.type != XMLREF_NEED_INPUT)
            return &parser->event;
    }
}

const xmlref_event *xmlref_start_again(xmlref_parser *parser)
{
    parser->event.type = XMLREF_NEED_INPUT;
    if (parser->gathering || !resume(parser))
        return &parser->event;
    return xmlref_go_on(parser, take_step(parser, parser->step));
}
