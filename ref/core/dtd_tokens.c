/* The tokens of declarations, and the white space between them. */
#include "dtd.h"

/* Section 4.4.8: each end of a parameter entity counts as a space. But no declaration goes on past
 * the end of a `whole` one: the caller meets the NUL there, and fault.c names that fault as WFC:
 * External Subset or WFC: PE Between Declarations.
 *
 * Only here, between tokens, is an entity left. So a literal, comment or PI must end in the entity
 * in which it begins. That is the intent of section 4.4.8: each holds a whole number of tokens. */
const char *xmlref_optional_space(xmlref_parser *parser, const char *p, bool *seen)
{
    bool any = false;
    for (; p; any = true) {
        if (is_space(*p)) {
            p = skip_space(p);
        } else if (*p == '%' && starts_name(p + 1) && parser->dtd->reading) {
            p = xmlref_named_reference(parser, p, WITHIN_DECLARATION);
        } else if (!*p && !parser->frame.whole && parser->frame.entity) {
            bool began_here = parser->dtd->unfinished.serial == parser->frame.serial;
            if ((p = xmlref_leave_entity(parser)))
                parser->token = p;
            if (began_here)
                note_unfinished(parser, p);
        } else {
            break;
        }
    }
    if (seen)
        *seen = any;
    return p;
}

const char *xmlref_required_space(xmlref_parser *parser, const char *p, xmlref_rule rule)
{
    bool seen;
    p = xmlref_optional_space(parser, p, &seen);
    return !p || seen ? p : xmlref_expected(parser, rule, p, "white space");
}

/* [5] Name ::= NameStartChar (NameChar)*
 * [7] Nmtoken ::= (NameChar)+
 * For [6] Names and [8] Nmtokens, see xmlref_name_length. */
const char *xmlref_dtd_name(xmlref_parser *parser, const char *p, name_class wanted,
                            xmlref_string *name)
{
    if (!p)
        return NULL;
    xmlref_string found = name_at(p);
    const char *end = p + found.length;
    if (wanted == NMTOKEN && end == p)
        return xmlref_expected(parser, RULE(NMTOKEN), p, "a name token");
    if (wanted != NMTOKEN && !starts_name(p))
        return xmlref_expected(parser, end > p ? RULE(NAME_START_CHAR) : RULE(NAME), p, "a name");
    if (wanted != NMTOKEN && !parser->options.no_namespaces && has_colon(found)) {
        xmlref_rule rule = wanted == NCNAME ? RULE(NS_NCNAME) : xmlref_qname_fault(found);
        if (rule != XMLREF_RULE_COUNT)
            return xmlref_fault(parser, (fault){rule, .at = p, .end = end, .depends = end},
                                wanted == NCNAME
                                    ? "the name '%.*s' of an entity or notation has a colon"
                                    : NOT_A_QNAME,
                                SHOWN(found));
    }
    *name = found;
    return end;
}

/* [11] SystemLiteral ::= ('"' [^"]* '"') | ("'" [^']* "'") */
static const char *system_literal(xmlref_parser *parser, const char *p)
{
    if (!p || !is_quote(*p))
        return p ? xmlref_expected(parser, RULE(SYSTEM_LITERAL), p, "a quoted system identifier")
                 : NULL;
    const char *end = scan_to(p + 1, *p);
    parser->event.system_id = span(p + 1, end);
    return *end ? end + 1 : xmlref_expected(parser, RULE(SYSTEM_LITERAL), end, "the closing quote");
}

/* [12] PubidLiteral ::= '"' PubidChar* '"' | "'" (PubidChar - "'")* "'"
 * Its white space is normalised as section 4.2.2 says. */
static const char *pubid_literal(xmlref_parser *parser, const char *p)
{
    if (!p || !is_quote(*p))
        return p ? xmlref_expected(parser, RULE(PUBID_LITERAL), p, "a quoted public identifier")
                 : NULL;
    const char *end = p + 1;
    while (*end != *p && is_pubid_char(*end))
        end++;
    if (*end != *p)
        return xmlref_expected(parser, *end ? RULE(PUBID_CHAR) : RULE(PUBID_LITERAL), end,
                               "the closing quote, or a character that public identifiers allow");
    xmlref_buffer *normalised = &parser->spare;
    normalised->length = 0;
    for (p = skip_space(p + 1); p < end; p++)
        if (!is_space(*p) &&
            ((is_space(p[-1]) && normalised->length && !append(parser, normalised, " ", 1)) ||
             !append(parser, normalised, p, 1)))
            return NULL;
    parser->event.public_id = xmlref_buffer_string(normalised);
    return end + 1;
}

/* [75] ExternalID ::= 'SYSTEM' S SystemLiteral | 'PUBLIC' S PubidLiteral S SystemLiteral
 * [83] PublicID ::= 'PUBLIC' S PubidLiteral */
const char *xmlref_external_id(xmlref_parser *parser, const char *p, bool public_id)
{
    if (!p || !at_external_id(p))
        return p ? xmlref_expected(parser, RULE(EXTERNAL_ID), p, "SYSTEM or PUBLIC") : NULL;
    if (*p == 'S')
        return system_literal(parser, xmlref_required_space(parser, p + 6, RULE(EXTERNAL_ID)));
    bool spaced;
    p = xmlref_required_space(parser, p + 6, public_id ? RULE(PUBLIC_ID) : RULE(EXTERNAL_ID));
    p = xmlref_optional_space(parser, pubid_literal(parser, p), &spaced);
    if (!p || (public_id && !(spaced && is_quote(*p))))
        return p;
    return spaced ? system_literal(parser, p)
                  : xmlref_expected(parser, RULE(EXTERNAL_ID), p,
                                    "white space and a system identifier");
}

const char *xmlref_close_declaration(xmlref_parser *parser, const char *p, xmlref_rule rule)
{
    p = xmlref_optional_space(parser, p, NULL);
    if (!p || *p != '>')
        return p ? xmlref_expected(parser, rule, p, "'>'") : NULL;

    if (parser->frame.serial != parser->dtd->declaration_serial &&
        !xmlref_invalid(parser,
                        (fault){RULE(VC_PROPER_DECLARATION_PE_NESTING), .at = p, .end = p + 1},
                        "this declaration does not end in the entity in which it begins"))
        return NULL;
    return p + 1;
}
