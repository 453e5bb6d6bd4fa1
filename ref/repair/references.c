/* Repairs of references. */
#include "repair.h"
#include "support/html_entities.h"

/* The '&' or '%' is a literal one, and what follows it is read again. */
static const char *as_literal(xmlref_parser *parser, const reference *found)
{
    const char *p = found->start;
    bool escaped = *p == '&' && found->where == IN_ENTITY_VALUE;
    return xmlref_include_text(parser, found->where,
                               escaped ? xmlref_string_of("&#38;") : span(p, p + 1), p + 1);
}

/* The number is not legal: a surrogate joins its partner if that follows, a control character is
 * dropped as it would be if literal, and the rest become U+FFFD. */
static const char *repair_number(xmlref_parser *parser, reference found)
{
    const char *p = found.end;
    uint32_t c = found.number, low = 0;
    found.number = c == '\v' || c == '\f' ? ' ' : c < ' ' ? 0 : REPLACEMENT_CHARACTER;
    if (in_range(c, 0xD800, 0xDBFF)) {
        bool hexadecimal = looking_at(p, "&#x");
        const char *end =
            looking_at(p, "&#") ? read_digits(p + 2 + hexadecimal, hexadecimal ? 16 : 10, &low) : p;
        bool close = end - p < LOOKAHEAD;
        if (close && xmlref_starved(parser, end))
            return NULL;
        if (close && *end == ';' && in_range(low, 0xDC00, 0xDFFF)) {
            found.number = join_surrogates(c, low);
            found.end = end + 1;
        }
    }
    return found.number ? xmlref_include_character(parser, &found) : found.end;
}

/* It has an upper-case 'X', no digits or no ';'. Whoever writes so means numbers as HTML does. */
static const char *repair_char_ref(xmlref_parser *parser, reference found)
{
    bool hexadecimal = to_lower(found.start[2]) == 'x';
    const char *first = found.start + 2 + hexadecimal,
               *end = read_digits(first, hexadecimal ? 16 : 10, &found.number);
    if (xmlref_starved(parser, end))
        return NULL;
    found.number = xmlref_html_character(found.number);
    found.end = end + (*end == ';');
    return end == first ? as_literal(parser, &found) : xmlref_include_character(parser, &found);
}

/* One of HTML's entities, or else a literal '&'. As in HTML, some may lack their ';' in text,
 * unless they look like part of a query string. */
static const char *repair_name(xmlref_parser *parser, const reference *found)
{
    const char *end = found->name.data + found->name.length;
    xmlref_string text = found->entity ? (xmlref_string){0} : xmlref_html_entity(found->name);
    if (text.data && (*end == ';' || (found->where == IN_CONTENT && *end != '=' &&
                                      xmlref_html_may_lack_semicolon(found->name, text))))
        return xmlref_include_text(parser, found->where, text, end + (*end == ';'));
    return as_literal(parser, found);
}

const char *xmlref_repair_reference(xmlref_parser *parser, const fault *found)
{
    const reference *broken = found->reference;
    if (found->rule == RULE(WFC_LEGAL_CHARACTER))
        return repair_number(parser, *broken);
    if (found->rule == RULE(CHAR_REF))
        return repair_char_ref(parser, *broken);
    if (broken->where == IN_ENTITY_VALUE)
        return as_literal(parser, broken);
    if (broken->where != BETWEEN_DECLARATIONS)
        return repair_name(parser, broken);
    const char *end = broken->name.data + broken->name.length;
    if (xmlref_starved(parser, end) || !xmlref_drop(parser, broken->start, end + (*end == ';')))
        return NULL;
    return pass_over(parser, end + (*end == ';'));
}
