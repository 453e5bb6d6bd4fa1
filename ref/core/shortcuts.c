/* xmlref_next, with short cuts for the two commonest tokens. Each gives the event that its
 * production in content.c would give, or else changes nothing and leaves the token to it. */
#include "elements.h"

static APART const xmlref_event *any_token(xmlref_parser *parser)
{
    return finish_step(parser, take_step(parser, parser->step));
}

static APART const xmlref_event *start_tag(xmlref_parser *parser)
{
    return finish_step(parser, take_step(parser, xmlref_start_tag));
}

static const char *reference_in_content(xmlref_parser *parser, const char *p)
{
    return xmlref_reference(parser, p, IN_CONTENT);
}

static APART const xmlref_event *any_reference(xmlref_parser *parser)
{
    return finish_step(parser, take_step(parser, reference_in_content));
}

static inline const xmlref_event *taken(xmlref_parser *parser, const char *p, const char *end)
{
    parser->token = p;
    parser->cursor = end;
    return &parser->event;
}

/* Character data that is short, and has no ']'. */
static inline const xmlref_event *plain_text(xmlref_parser *parser, const char *p)
{
    const char *end = *p == '\n' ? skip_blanks(p + 1) : p;
    if (*end != '<') {
        end = scan_short_text(p);
        if (unlikely(end == p || *end == ']'))
            return any_token(parser);
    }
    return likely(end < parser->watch) ? taken(parser, p, emit_text(parser, span(p, end), 0, end))
                                       : any_token(parser);
}

/* '</', the name that is due, and '>', where no more ends than that element. */
static inline const xmlref_event *plain_end_tag(xmlref_parser *parser, const char *p)
{
    const element *open = innermost(parser);
    if (unlikely(!same_name(p + 2, open->name.data, open->name.length)))
        return any_token(parser);
    const char *end = p + 2 + open->name.length + 1;
    if (unlikely(end[-1] != '>' || end >= parser->watch || parser->depth <= parser->frame.depth ||
                 parser->depth == 1 || open->prefix_count != parser->prefixes.count))
        return any_token(parser);
    return taken(parser, p, xmlref_pop_element(parser, end));
}

const xmlref_event *xmlref_next(xmlref_parser *parser)
{
    const char *p = parser->cursor;
    if (unlikely(parser->status != RUNNING))
        return xmlref_start_again(parser);
    if (unlikely(parser->step != xmlref_content))
        return any_token(parser);
    if (*p != '<')
        return *p == '&' ? any_reference(parser) : plain_text(parser, p);
    if (p[1] == '/')
        return plain_end_tag(parser, p);
    return ASCII_NAMES[(uint8_t)p[1]] & NAME_START ? start_tag(parser) : any_token(parser);
}
