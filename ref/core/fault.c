/* From a fault to a problem: its message, and its order among the flaws in the bytes. */
#include "fault.h"

#include <inttypes.h>

#include "window.h"

static const char *in_source(const xmlref_parser *parser, const char *p)
{
    if (source_holds(parser->frame.source, p))
        return p;
    return parser->frame.anchor ? parser->frame.anchor : parser->token;
}

source *xmlref_source_of(xmlref_parser *parser, const char **p)
{
    if (source_holds(&parser->document, *p))
        return &parser->document;
    *p = in_source(parser, *p);
    return parser->frame.source;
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

/* Markup that an entity's end cuts short breaks the rule about that entity. */
static void describe_end(xmlref_parser *parser, fault *found)
{
    const entity *current = parser->frame.entity;
    if (current && current->kind == GENERAL_ENTITY)
        found->rule = RULE(ENTITY_CONTENT);
    else if (current && parser->frame.whole)
        found->rule = current->kind == EXTERNAL_SUBSET ? RULE(WFC_EXTERNAL_SUBSET)
                                                       : RULE(WFC_PE_BETWEEN_DECLARATIONS);
    if (parser->token != found->at && !found->began.at && !found->began.line)
        found->began.at = parser->token;
    xmlref_buffer_format(&parser->message, "expected %s, found the end of the %s", found->wanted,
                         current ? "entity" : "input");
}

/* Some characters break a narrower rule than the production's. */
static void describe_character(xmlref_parser *parser, fault *found)
{
    xmlref_buffer *message = &parser->message;
    const char *p = found->at;
    uint32_t c;
    get_utf8(p, &c);
    if (c == '&' && parser->dtd && parser->dtd->reading && found->rule != RULE(PUBID_CHAR) &&
        (p[1] == '#' || starts_name(p + 1)))
        *found = (fault){RULE(REFERENCE_IN_DTD), .at = p, .wanted = found->wanted};
    if (in_range(c, '!', '~'))
        xmlref_buffer_format(message,
                             c == '\'' ? "expected %s, found \"%c\"" : "expected %s, found '%c'",
                             found->wanted, *p);
    else if (is_space(*p))
        xmlref_buffer_format(message, "expected %s, found white space", found->wanted);
    else
        xmlref_buffer_format(message, "expected %s, found U+%04" PRIX32, found->wanted, c);
}

static void describe(xmlref_parser *parser, fault *found)
{
    xmlref_buffer *message = &parser->message;
    message->length = 0;
    if (!found->wanted)
#pragma GCC diagnostic ignored "-Wformat-nonliteral" /* it was checked where the fault was named   \
                                                      */
        xmlref_buffer_vformat(message, found->format, *found->arguments);
    else if (*found->at)
        describe_character(parser, found);
    else
        describe_end(parser, found);
    if (parser->frame.anchor)
        xmlref_buffer_format(message, ", in the text of entity '%.*s'",
                             SHOWN(parser->frame.entity->name));
    if (xmlref_buffer_reserve(message, SCAN_PADDING)) {
        memset(message->data + message->length, 0, SCAN_PADDING);
        make_printable(message->data, message->data + message->length);
    }
}

/* Reports the problem and returns true, or with `fatal` makes it the error and returns false. */
static bool deliver(xmlref_parser *parser, fault found, bool fatal)
{
    source *from = parser->frame.source;
    const char *at = in_source(parser, found.at);
    if (parser->status >= FAILING || !(fatal || parser->options.report))
        return parser->status < FAILING;
    describe(parser, &found);
    if (parser->message.failed)
        return xmlref_out_of_memory(parser);
    xmlref_problem problem = {found.rule, parser->message.data,
                              .position = xmlref_source_locate(from, at)};
    if (!fatal) {
        if (xmlref_rule_describe(found.rule)->kind == XMLREF_KIND_VALIDITY)
            problem.excerpt = xmlref_source_excerpt(from, at, &problem.excerpt_offset);
        parser->options.report(parser->options.report_user, &problem);
        return true;
    }
    if (found.began.at)
        problem.began = xmlref_locate_within(parser, found.began.at);
    else if (found.began.line)
        problem.began =
            (xmlref_position){parser->document.name, found.began.line, found.began.column};
    parser->error = problem;
    parser->cursor = at;
    parser->status = FAILING;
    return false;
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
    const char *encoding_name = from->converter.encoding->name;
    xmlref_rule rule = found->rule;
    fault named = {rule, .at = source_at(from, found->offset), .flaw = true};
    if (rule == RULE(ENCODING_UNSUPPORTED))
        return xmlref_fault(parser, named,
                            "the encoding '%.*s' of the document is not supported (byte offset 0)",
                            SHOWN(from->outside_name));
    if (rule == RULE(ENCODING_MISMATCH))
        return xmlref_fault(
            parser, named,
            "the bytes at offset 0 contradict the encoding '%.*s' that the Content-Type gives",
            SHOWN(from->outside_name));
    if (rule == RULE(ENCODING_UNDECLARED))
        return xmlref_fault(
            parser, named,
            "the bytes at offset 0 look like %s, but there is no byte order mark or "
            "encoding declaration",
            encoding_name);
    if (rule == RULE(XML11_RESTRICTED_CHAR))
        return xmlref_fault(parser, named,
                            "U+%04" PRIX32 " must be written as a character reference",
                            found->detail);
    if (rule != RULE(ENCODING_ILLEGAL_BYTES))
        return xmlref_fault(parser, named, "U+%04" PRIX32 " is not a character that XML allows",
                            found->detail);
    char bytes[3 * 4], *p = bytes;
    for (int digit = 0; digit < 2 * found->byte_count; digit++) {
        if (digit && digit % 2 == 0)
            *p++ = ' ';
        *p++ = "0123456789ABCDEF"[found->detail >> (28 - 4 * digit) & 15];
    }
    return xmlref_fault(parser, named, "%s %s sequence %.*s at byte offset %" PRIu64 "%s",
                        found->truncated ? "truncated" : "illegal", encoding_name, (int)(p - bytes),
                        bytes, found->byte_offset,
                        from->evidence == XMLREF_BY_DEFAULT ? "; no other encoding is declared"
                                                            : "");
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
    if (parser->appointment && !current->entity &&
        parser->appointment < source_offset(from, parser->watch))
        parser->watch = source_at(from, parser->appointment);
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

/* As xmlref_stop, when all that comes before the token's limit has been reported. */
static bool stop_at_token(xmlref_parser *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fault found = {RULE(LIMIT_TOKEN), .at = parser->token, .format = format};
    found.arguments = &arguments;
    deliver(parser, found, true);
    va_end(arguments);
    return false;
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
           stop_at_token(parser, "this token is longer than the limit of %zu bytes", limit);
}

bool xmlref_check_token(xmlref_parser *parser, const char *end)
{
    return !end || catch_up(parser, end, false);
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

static bool deliver_in_order(xmlref_parser *parser, const fault *found, bool fatal)
{
    if (found->flaw)
        return deliver(parser, *found, fatal);
    return xmlref_check_token(parser, found->end) &&
           (already_reported(parser) ||
            (catch_up(parser, found->at, true) && deliver(parser, *found, fatal)));
}

const char *xmlref_refuse(xmlref_parser *parser, const fault *found)
{
    deliver_in_order(parser, found, true);
    return NULL;
}

bool xmlref_report_fault(xmlref_parser *parser, const fault *found)
{
    return deliver_in_order(parser, found, false);
}

/* Every fault comes here. One that more input could mend ends the step, to be taken again. */
static const char *judge(xmlref_parser *parser, const fault *found)
{
    if (found->depends && xmlref_starved(parser, found->depends))
        return NULL;
    return parser->policy->fault(parser, found);
}

const char *xmlref_fault(xmlref_parser *parser, fault found, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    found.format = format;
    found.arguments = &arguments;
    const char *next = judge(parser, &found);
    va_end(arguments);
    return next;
}

const char *xmlref_unexpected(xmlref_parser *parser, fault found, const char *wanted)
{
    found.wanted = wanted;
    found.depends = found.at;
    return judge(parser, &found);
}

const char *xmlref_expected(xmlref_parser *parser, xmlref_rule rule, const char *at,
                            const char *wanted)
{
    return xmlref_unexpected(parser, (fault){rule, .at = at}, wanted);
}

const char *xmlref_bad_keyword(xmlref_parser *parser, xmlref_rule rule, const char *p,
                               const char *message)
{
    size_t rest = (size_t)(parser->frame.end - p);
    if (rest < strlen("<![CDATA[") && !memchr(p, '>', rest))
        return xmlref_expected(parser, rule, parser->frame.end, "the rest of the markup");
    return xmlref_fault(parser, (fault){rule, .at = p, .depends = p}, "%s", message);
}

const char *xmlref_stop(xmlref_parser *parser, fault found, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    found.format = format;
    found.arguments = &arguments;
    if (xmlref_check_token(parser, found.end) && xmlref_check_token(parser, found.at))
        deliver(parser, found, true);
    va_end(arguments);
    return NULL;
}

bool xmlref_invalid(xmlref_parser *parser, fault found, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    found.format = format;
    found.arguments = &arguments;
    bool go_on = !parser->options.validity_facts ||
                 (xmlref_check_token(parser, found.end) &&
                  (already_reported(parser) || deliver(parser, found, false)));
    va_end(arguments);
    return go_on;
}
