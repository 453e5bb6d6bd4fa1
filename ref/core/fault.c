#include "fault.h"

#include <inttypes.h>

enum { LONGEST_KEYWORD = 16 };

/* A strict parse is lost once a flaw is queued. Text this far past it cannot change the error, so
 * there is no point in waiting for the token to end, which in endless binary data it may never. */
static bool far_past_flaw(const source *from)
{
    return next_flaw(from) &&
           source_end(from) - source_at(from, next_flaw(from)->offset) > 16 * LONGEST_KEYWORD;
}

bool xmlref_more_may_come(const xmlref_parser *parser)
{
    const source *from = &parser->document;
    return !parser->frame.entity && from->phase != PAUSED && from->phase != FINISHED &&
           (parser->options.liberal || !far_past_flaw(from));
}

/* No keyword has a '>' but at its end, so one after `p` shows that enough has come. */
bool xmlref_starved(const xmlref_parser *parser, const char *p)
{
    size_t rest = (size_t)(parser->frame.end - p);
    return rest < LONGEST_KEYWORD && xmlref_more_may_come(parser) && !memchr(p, '>', rest);
}

static const char *in_source(const xmlref_parser *parser, const char *p)
{
    if (source_holds(parser->frame.source, p))
        return p;
    return parser->frame.anchor ? parser->frame.anchor : parser->token;
}

xmlref_position xmlref_position_of(xmlref_parser *parser, const char *p)
{
    if (source_holds(&parser->document, p))
        return xmlref_source_locate(&parser->document, p);
    return xmlref_source_locate(parser->frame.source, in_source(parser, p));
}

xmlref_string xmlref_excerpt(xmlref_parser *parser, const char *p, size_t *offset)
{
    if (parser->status == STOPPED || !parser->token)
        return (xmlref_string){0};
    p = p ? p : parser->token;
    return source_holds(&parser->document, p)
               ? xmlref_source_excerpt(&parser->document, p, offset)
               : xmlref_source_excerpt(parser->frame.source, in_source(parser, p), offset);
}

/* Names may hold characters that a terminal would obey, and labels from outside anything at all. */
static void make_printable(char *p, const char *end)
{
    while ((p += scan_printable_ascii(p) - p) < end) {
        uint32_t c;
        int length = xmlref_utf8_read(p, (size_t)(end - p), &c);
        if (length > 0 && is_printable(c))
            p += length;
        else
            *p++ = '?';
    }
}

__attribute__((format(printf, 4, 0))) static xmlref_problem
describe(xmlref_parser *parser, xmlref_rule rule, const char *at, const char *format,
         va_list arguments)
{
    xmlref_buffer *message = &parser->message;
    message->length = 0;
    xmlref_buffer_vformat(message, format, arguments);
    if (parser->frame.anchor)
        xmlref_buffer_format(message, ", in the text of entity '%.*s'",
                             SHOWN(parser->frame.entity->name));
    if (xmlref_buffer_reserve(message, SCAN_PADDING)) {
        memset(message->data + message->length, 0, SCAN_PADDING);
        make_printable(message->data, message->data + message->length);
    }
    return (xmlref_problem){.rule = rule,
                            .message = message->data,
                            .position =
                                xmlref_source_locate(parser->frame.source, in_source(parser, at))};
}

/* Reports the problem and returns true, or with `fatal` makes it the error and returns false. */
__attribute__((format(printf, 5, 0))) static bool deliver(xmlref_parser *parser, bool fatal,
                                                          xmlref_rule rule, const char *at,
                                                          const char *format, va_list arguments)
{
    if (parser->status >= FAILING)
        return false;
    if (!fatal && !parser->options.report)
        return true;
    xmlref_problem problem = describe(parser, rule, at, format, arguments);
    if (parser->message.failed)
        return xmlref_out_of_memory(parser);
    if (fatal) {
        parser->error = problem;
        parser->cursor = in_source(parser, at);
        parser->status = FAILING;
    } else {
        if (xmlref_rule_describe(rule)->kind == XMLREF_KIND_VALIDITY)
            problem.excerpt = xmlref_source_excerpt(parser->frame.source, in_source(parser, at),
                                                    &problem.excerpt_offset);
        parser->options.report(parser->options.report_user, &problem);
    }
    return !fatal;
}

__attribute__((format(printf, 5, 6))) static bool announce(xmlref_parser *parser, bool fatal,
                                                           xmlref_rule rule, const char *at,
                                                           const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool go_on = deliver(parser, fatal, rule, at, format, arguments);
    va_end(arguments);
    return go_on;
}

const char *xmlref_out_of_memory(xmlref_parser *parser)
{
    parser->error =
        (xmlref_problem){.rule = RULE(OUT_OF_MEMORY),
                         .message = "out of memory",
                         .position = {parser->document.name, parser->document.latest.line + 1, 1}};
    parser->status = STOPPED;
    return NULL;
}

static bool report_flaw(xmlref_parser *parser, const source *from, const flaw *found)
{
    const char *at = source_at(from, found->offset),
               *encoding_name = from->converter.encoding->name;
    bool fatal = !parser->options.liberal;
    xmlref_rule rule = found->rule;
    if (rule == RULE(ENCODING_UNSUPPORTED))
        return announce(
            parser, fatal, rule, at,
            "the encoding '%.*s' given for the document is not supported (byte offset 0)",
            SHOWN(from->outside_name));
    if (rule == RULE(ENCODING_MISMATCH))
        return announce(
            parser, fatal, rule, at,
            "the bytes at offset 0 contradict the encoding '%.*s' that the Content-Type gives",
            SHOWN(from->outside_name));
    if (rule == RULE(ENCODING_UNDECLARED))
        return announce(parser, fatal, rule, at,
                        "the bytes at offset 0 look like %s, but there is no byte order mark or "
                        "encoding declaration",
                        encoding_name);
    if (rule == RULE(XML11_RESTRICTED_CHAR))
        return announce(parser, fatal, rule, at,
                        "U+%04" PRIX32 " must be written as a character reference", found->detail);
    if (rule != RULE(ENCODING_ILLEGAL_BYTES))
        return announce(parser, fatal, rule, at,
                        "U+%04" PRIX32 " is not a character that XML allows", found->detail);
    char bytes[3 * 4], *p = bytes;
    for (int digit = 0; digit < 2 * found->byte_count; digit++) {
        if (digit && digit % 2 == 0)
            *p++ = ' ';
        *p++ = "0123456789ABCDEF"[found->detail >> (28 - 4 * digit) & 15];
    }
    return announce(parser, fatal, rule, at, "%s %s sequence %.*s at byte offset %" PRIu64 "%s",
                    found->truncated ? "truncated" : "illegal", encoding_name, (int)(p - bytes),
                    bytes, found->byte_offset,
                    from->evidence == XMLREF_BY_DEFAULT ? "; no other encoding is declared" : "");
}

void xmlref_set_watch(xmlref_parser *parser)
{
    const frame *current = &parser->frame;
    parser->watch = current->end;
    if (current->anchor)
        return;
    const source *from = current->source;
    const flaw *queued = next_flaw(from);
    if (queued)
        parser->watch = source_at(from, queued->offset);
    if (parser->watch > parser->token &&
        (size_t)(parser->watch - parser->token) > parser->options.limits.token)
        parser->watch = parser->token + parser->options.limits.token;
}

/* Reports the flaws whose offsets are less than `limit`. */
static bool report_flaws_before(xmlref_parser *parser, uint64_t limit)
{
    source *from = parser->frame.source;
    for (const flaw *queued; (queued = next_flaw(from)) && queued->offset < limit;
         from->next_flaw++)
        if (!report_flaw(parser, from, queued))
            return false;
    xmlref_set_watch(parser);
    return true;
}

bool xmlref_report_flaws(xmlref_parser *parser, const char *p)
{
    return report_flaws_before(parser, source_offset(parser->frame.source, p));
}

/* What comes first in the text is reported first. With `inclusive`, a flaw at `p` counts too. */
static bool catch_up(xmlref_parser *parser, const char *p, bool inclusive)
{
    const source *from = parser->frame.source;
    size_t limit = parser->options.limits.token;
    p = in_source(parser, p);
    if (parser->frame.anchor || p < parser->token || (size_t)(p - parser->token) <= limit)
        return report_flaws_before(parser, source_offset(from, p) + inclusive);
    return report_flaws_before(parser, source_offset(from, parser->token) + limit) &&
           announce(parser, true, RULE(LIMIT_TOKEN), parser->token,
                    "this token is longer than the limit of %zu bytes", limit);
}

bool xmlref_check_token(xmlref_parser *parser, const char *end)
{
    return catch_up(parser, end, false);
}

/* A token that is tried again meets the same faults again. */
static bool already_reported(xmlref_parser *parser)
{
    parser->attempt.faults++;
    if (!parser->repeated_faults)
        return false;
    parser->repeated_faults--;
    return true;
}

bool xmlref_fault(xmlref_parser *parser, xmlref_rule rule, const char *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool repair = already_reported(parser) ||
                  (catch_up(parser, at, true) &&
                   deliver(parser, !parser->options.liberal, rule, at, format, arguments));
    va_end(arguments);
    return repair;
}

const char *xmlref_stop(xmlref_parser *parser, xmlref_rule rule, const char *at, const char *format,
                        ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (catch_up(parser, at, false))
        deliver(parser, true, rule, at, format, arguments);
    va_end(arguments);
    return NULL;
}

bool xmlref_invalid(xmlref_parser *parser, xmlref_rule rule, const char *at, const char *format,
                    ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool go_on = !parser->options.validity_facts || already_reported(parser) ||
                 deliver(parser, false, rule, at, format, arguments);
    va_end(arguments);
    return go_on;
}

const char *xmlref_began_at(xmlref_parser *parser, xmlref_rule rule, const opening *start)
{
    if (parser->status == FAILING && parser->error.rule == rule)
        parser->error.began =
            start->at ? xmlref_position_of(parser, start->at)
                      : (xmlref_position){parser->document.name, start->line, start->column};
    return NULL;
}

/* Markup that an entity's end cuts short breaks the rule about that entity. */
static bool expected_before_end(xmlref_parser *parser, xmlref_rule rule, const char *what)
{
    const entity *current = parser->frame.entity;
    const char *end = parser->frame.end;
    if (current && current->kind == GENERAL_ENTITY)
        rule = RULE(ENTITY_CONTENT);
    else if (current && parser->frame.whole)
        rule = current->kind == EXTERNAL_SUBSET ? RULE(WFC_EXTERNAL_SUBSET)
                                                : RULE(WFC_PE_BETWEEN_DECLARATIONS);
    if (xmlref_fault(parser, rule, end, "expected %s, found the end of the %s", what,
                     current ? "entity" : "input"))
        return true;
    if (parser->token != end)
        began(parser, rule, parser->token);
    return false;
}

bool xmlref_expected(xmlref_parser *parser, xmlref_rule rule, const char *p, const char *what)
{
    if (xmlref_starved(parser, p))
        return false;
    if (p == parser->frame.end)
        return expected_before_end(parser, rule, what);
    uint32_t c;
    get_utf8(p, &c);
    if ((c == 0x85 || c == 0x2028) && parser->frame.source->phase == PAUSED)
        rule = RULE(XML11_LINE_END_IN_DECLARATION);
    if (c == '&' && parser->dtd && parser->dtd->reading && rule != RULE(PUBID_CHAR) &&
        (p[1] == '#' || starts_name(p + 1)))
        rule = RULE(REFERENCE_IN_DTD);
    if (in_range(c, '!', '~'))
        return xmlref_fault(parser, rule, p,
                            c == '\'' ? "expected %s, found \"%c\"" : "expected %s, found '%c'",
                            what, *p);
    if (is_space(*p))
        return xmlref_fault(parser, rule, p, "expected %s, found white space", what);
    return xmlref_fault(parser, rule, p, "expected %s, found U+%04" PRIX32, what, c);
}

bool xmlref_bad_keyword(xmlref_parser *parser, xmlref_rule rule, const char *p, const char *message)
{
    size_t rest = (size_t)(parser->frame.end - p);
    if (rest < strlen("<![CDATA[") && !memchr(p, '>', rest))
        return xmlref_expected(parser, rule, parser->frame.end, "the rest of the markup");
    return !xmlref_starved(parser, p) && xmlref_fault(parser, rule, p, "%s", message);
}
