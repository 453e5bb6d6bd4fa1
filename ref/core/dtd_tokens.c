#include "dtd.h"

/* [69] PEReference ::= '%' Name ';' */
const char *xmlref_pe_reference(xmlref_parser *parser, const char *p, xmlref_string *skipped)
{
    dtd *declared = parser->dtd;
    xmlref_string name;
    const char *end = xmlref_named_reference(parser, p, &name);
    if (!end)
        return NULL;
    entity *target = xmlref_find_entity(parser, PARAMETER_ENTITY, name);
    if (target && !(xmlref_check_recursion(parser, p, target) &&
                    (end = xmlref_enter_entity(parser, target, p, end))))
        return NULL;
    if (!target && !xmlref_invalid(parser, RULE(VC_ENTITY_DECLARED), p,
                                   "the parameter entity '%.*s' is not declared", SHOWN(name)))
        return NULL;
    declared->has_parameter_references = true;
    *skipped = target && !target->declined ? (xmlref_string){0} : name;
    /* Section 5.1. A validator has read all that there is, so for it nothing can have been missed.
     */
    if (skipped->data && (target || !parser->options.validity_facts)) {
        declared->incomplete |= target != NULL;
        declared->ignoring = !parser->standalone;
    }
    return end;
}

/* WFC: PEs in Internal Subset */
const char *xmlref_inner_pe_reference(xmlref_parser *parser, const char *p)
{
    xmlref_string name;
    if (parser->frame.external)
        return xmlref_pe_reference(parser, p, &name);
    if (!xmlref_named_reference(parser, p, &name))
        return NULL;
    return abandon(
        parser, xmlref_fault(parser, RULE(WFC_PES_IN_INTERNAL_SUBSET), p,
                             "in the internal subset, '%%%.*s;' cannot stand inside a declaration",
                             SHOWN(name)));
}

/* Section 4.4.8: each end of a parameter entity counts as a space. */
const char *xmlref_optional_space(xmlref_parser *parser, const char *p, bool *seen)
{
    bool any = false;
    for (; p; any = true) {
        if (is_space(*p)) {
            p = skip_space(p);
        } else if (*p == '%' && starts_name(p + 1) && parser->dtd->reading) {
            size_t serial = parser->frame.serial;
            p = xmlref_inner_pe_reference(parser, p);
            if ((parser->dtd->lost =
                     p && parser->frame.serial == serial && parser->dtd->incomplete))
                return NULL;
        } else if (!*p && !parser->frame.whole && parser->frame.entity) {
            if ((p = xmlref_leave_entity(parser)))
                parser->token = p;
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
    return !p || seen ? p : reject(parser, rule, p, "white space");
}

/* [5] Name ::= NameStartChar (NameChar)*
 * [7] Nmtoken ::= (NameChar)+ */
const char *xmlref_dtd_name(xmlref_parser *parser, const char *p, name_class wanted,
                            xmlref_string *name)
{
    if (!p)
        return NULL;
    *name = name_at(p);
    const char *end = p + name->length;
    if (wanted == NMTOKEN)
        return end > p ? end : reject(parser, RULE(NMTOKEN), p, "a name token");
    if (!starts_name(p))
        return reject(parser, end > p ? RULE(NAME_START_CHAR) : RULE(NAME), p, "a name");
    if (parser->options.no_namespaces || !has_colon(*name))
        return end;
    if (xmlref_starved(parser, end) || !reached(parser, end))
        return NULL;
    if (wanted == NCNAME)
        return abandon(parser, xmlref_fault(parser, RULE(NS_NCNAME), p,
                                            "the name '%.*s' of an entity or notation has a colon",
                                            SHOWN(*name)));
    xmlref_rule rule = xmlref_qname_fault(*name);
    return rule == XMLREF_RULE_COUNT
               ? end
               : abandon(parser, xmlref_fault(parser, rule, p, NOT_A_QNAME, SHOWN(*name)));
}

/* [11] SystemLiteral ::= ('"' [^"]* '"') | ("'" [^']* "'") */
static const char *system_literal(xmlref_parser *parser, const char *p)
{
    if (!p || !is_quote(*p))
        return p ? reject(parser, RULE(SYSTEM_LITERAL), p, "a quoted system identifier") : NULL;
    const char *end = scan_to(p + 1, *p);
    parser->event.system_id = span(p + 1, end);
    return *end ? end + 1 : reject(parser, RULE(SYSTEM_LITERAL), end, "the closing quote");
}

/* [12] PubidLiteral ::= '"' PubidChar* '"' | "'" (PubidChar - "'")* "'"
 * Its white space is normalised as section 4.2.2 says. */
static const char *pubid_literal(xmlref_parser *parser, const char *p)
{
    if (!p || !is_quote(*p))
        return p ? reject(parser, RULE(PUBID_LITERAL), p, "a quoted public identifier") : NULL;
    const char *end = p + 1;
    while (*end != *p && is_pubid_char(*end))
        end++;
    if (*end != *p)
        return reject(parser, *end ? RULE(PUBID_CHAR) : RULE(PUBID_LITERAL), end,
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
        return p ? reject(parser, RULE(EXTERNAL_ID), p, "SYSTEM or PUBLIC") : NULL;
    if (*p == 'S')
        return system_literal(parser, xmlref_required_space(parser, p + 6, RULE(EXTERNAL_ID)));
    bool spaced;
    p = xmlref_required_space(parser, p + 6, public_id ? RULE(PUBLIC_ID) : RULE(EXTERNAL_ID));
    p = xmlref_optional_space(parser, pubid_literal(parser, p), &spaced);
    if (!p || (public_id && !(spaced && is_quote(*p))))
        return p;
    return spaced ? system_literal(parser, p)
                  : reject(parser, RULE(EXTERNAL_ID), p, "white space and a system identifier");
}

const char *xmlref_close_declaration(xmlref_parser *parser, const char *p, xmlref_rule rule)
{
    p = xmlref_optional_space(parser, p, NULL);
    if (!p || *p != '>')
        return p ? reject(parser, rule, p, "'>'") : NULL;
    if (!reached(parser, p + 1))
        return NULL;
    if (parser->frame.serial != parser->dtd->declaration_serial &&
        !xmlref_invalid(parser, RULE(VC_PROPER_DECLARATION_PE_NESTING), p,
                        "this declaration does not end in the entity in which it begins"))
        return NULL;
    return p + 1;
}
