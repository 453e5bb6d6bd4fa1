/* Where markup ends when its delimiters do not say. */
#include "repair.h"

const char *xmlref_guess_end(xmlref_parser *parser, const char *p, const char **content_end)
{
    const char *end = *content_end = next_bracket(parser, p);
    if (!end)
        return NULL;
    if (*end == '>' && end > p && (end[-1] == '?' || end[-1] == '-'))
        --*content_end;
    return end + (*end == '>');
}

/* The closing quote of a literal in which `p` stands, if the next such quote is near and looks like
 * one that closes. Otherwise the end of the text; NULL if starved. */
static const char *closing_quote(xmlref_parser *parser, const char *p, char quote)
{
    size_t rest = (size_t)(parser->frame.end - p);
    const char *found = memchr(p, quote, rest < LOOKAHEAD ? rest : LOOKAHEAD);
    parser->work += found ? (size_t)(found - p) : rest < LOOKAHEAD ? rest : LOOKAHEAD;
    if (!found)
        return rest < LOOKAHEAD && xmlref_more_may_come(parser) ? NULL : parser->frame.end;
    if (xmlref_starved(parser, found))
        return NULL;
    bool closes =
        is_space(found[1]) || found[1] == '>' || found[1] == '[' || looking_at(found + 1, "/>");
    return closes && found[-1] != '=' ? found : parser->frame.end;
}

/* What follows an attribute's closing quote is the end of the tag, or another name and '='. */
const char *xmlref_guess_value_end(xmlref_parser *parser, const char *start, const char *p,
                                   char quote)
{
    const char *end = closing_quote(parser, p, quote);
    if (end && *end) {
        const char *name = skip_space(end + 1), *next = skip_space(name + name_at(name).length);
        if (xmlref_starved(parser, next) || !looked(parser, end, next))
            return NULL;
        if (*next == '=' || *next == '>' || looking_at(next, "/>"))
            return end;
    }
    return end ? xmlref_unclosed_value_end(parser, start, p) : NULL;
}

/* A '/' before the '>' ends an empty element, but not after a base, which is there for content. */
const char *xmlref_unclosed_value_end(const xmlref_parser *parser, const char *start,
                                      const char *limit)
{
    static const char base[] = "xml:base=";
    const char *end = memchr(start, '>', (size_t)(limit - start));
    bool is_base =
        (size_t)(start - parser->token) > sizeof base && looking_at(start - sizeof base, base);
    return !end ? limit : end > start && end[-1] == '/' && !is_base ? end - 1 : end;
}

const char *xmlref_guess_declaration_end(xmlref_parser *parser, const char *p, bool doctype)
{
    const char *start = p;
    for (; *p && *p != '<'; p++) {
        if (*p == '>' || (*p == '[' && doctype))
            return p + 1;
        const char *end = is_quote(*p) ? closing_quote(parser, p + 1, *p) : p;
        if (!end)
            return NULL;
        p = *end ? end : p;
    }
    return looked(parser, start, p);
}
