/* Entity and notation declarations: sections 4.2, 4.5 and 4.7. */
#include "dtd.h"

/* [9] EntityValue ::= '"' ([^%&"] | PEReference | Reference)* '"'
 *                   | "'" ([^%&'] | PEReference | Reference)* "'"
 * By section 4.4.5, a quote from a parameter entity is an ordinary character. */
static const char *entity_value(xmlref_parser *parser, const char *p)
{
    size_t serial = parser->frame.serial;
    char quote = *p++;
    parser->scratch.length = 0;
    while (p) {
        bool own = parser->frame.serial == serial;
        const char *end = scan_to_any(p, '%', '&', own ? quote : '\0');
        if (!append_string(parser, &parser->scratch, span(p, end)))
            return NULL;
        if (*end == quote) {
            parser->event.text = xmlref_buffer_string(&parser->scratch);
            return end + 1;
        }
        if (*end)
            p = *end == '&' ? xmlref_reference(parser, end, IN_ENTITY_VALUE)
                            : xmlref_named_reference(parser, end, IN_ENTITY_VALUE);
        else
            p = own ? xmlref_expected(parser, RULE(ENTITY_VALUE), end, "the closing quote")
                    : xmlref_leave_entity(parser);
    }
    return NULL;
}

/* [76] NDataDecl ::= S 'NDATA' S Name, if there is one */
static const char *ndata_decl(xmlref_parser *parser, const char *p, entity_kind kind)
{
    bool spaced;
    p = xmlref_optional_space(parser, p, &spaced);
    if (!p || !looking_at(p, "NDATA"))
        return p;
    if (kind == PARAMETER_ENTITY)
        return xmlref_expected(parser, RULE(PE_DEF), p,
                               "'>', as a parameter entity cannot be unparsed");
    if (!spaced)
        return xmlref_expected(parser, RULE(NDATA_DECL), p, "white space before NDATA");
    p = xmlref_required_space(parser, p + strlen("NDATA"), RULE(NDATA_DECL));
    return xmlref_dtd_name(parser, p, NCNAME, &parser->event.notation);
}

/* [73] EntityDef ::= EntityValue | (ExternalID NDataDecl?)
 * [74] PEDef ::= EntityValue | ExternalID */
static const char *entity_def(xmlref_parser *parser, const char *p, entity_kind kind)
{
    if (!p || at_external_id(p))
        return ndata_decl(parser, xmlref_external_id(parser, p, false), kind);
    if (is_quote(*p))
        return entity_value(parser, p);
    return xmlref_expected(parser, kind == GENERAL_ENTITY ? RULE(ENTITY_DEF) : RULE(PE_DEF), p,
                           "a quoted value, SYSTEM or PUBLIC");
}

/* Sections 4.2, 4.6 and 5.1 say which declarations have no effect. The five predefined entities are
 * bound from the start, so '&lt;' never refers to a declared text. Declaring one wrongly is an
 * error of section 4.6 that is not fatal. */
static bool bind_entity(xmlref_parser *parser, entity_kind kind)
{
    xmlref_event *event = &parser->event;
    entity *bound = xmlref_find_entity(parser, kind, event->name);
    if (kind == PARAMETER_ENTITY)
        event->flags |= XMLREF_PARAMETER;
    if (parser->dtd->ignoring) {
        event->flags |= XMLREF_IGNORED;
        parser->dtd->ignored_parameter |= kind == PARAMETER_ENTITY && !bound;
    } else if (bound || (kind == GENERAL_ENTITY && xmlref_is_predefined(event->name))) {
        event->flags |= XMLREF_REPEATED;
    } else if ((bound = xmlref_add_entity(parser, kind))) {
        bound->unparsed = event->notation.data;
        bound->declined = parser->dtd->value_unknown; /* so it is not read either */
    } else {
        return false;
    }
    if (bound && !(event->flags & XMLREF_EXTERNAL))
        bound->declared_inside = true;
    return true;
}

/* [70] EntityDecl ::= GEDecl | PEDecl
 * [71] GEDecl ::= '<!ENTITY' S Name S EntityDef S? '>'
 * [72] PEDecl ::= '<!ENTITY' S '%' S Name S PEDef S? '>' */
const char *xmlref_entity_decl(xmlref_parser *parser, const char *p)
{
    p = xmlref_required_space(parser, p + strlen("<!ENTITY"), RULE(ENTITY_DECL));
    entity_kind kind = p && *p == '%' ? PARAMETER_ENTITY : GENERAL_ENTITY;
    xmlref_rule rule = kind == GENERAL_ENTITY ? RULE(GE_DECL) : RULE(PE_DECL);
    if (kind == PARAMETER_ENTITY)
        p = xmlref_required_space(parser, p + 1, rule);
    p = xmlref_dtd_name(parser, p, NCNAME, &parser->event.name);
    p = xmlref_required_space(parser, p, rule);
    p = entity_def(parser, p, kind);
    p = xmlref_close_declaration(parser, p, rule);
    if (!p || (p > parser->watch && !xmlref_check_token(parser, p)))
        return NULL;
    return bind_entity(parser, kind) ? emit(parser, XMLREF_ENTITY_DECL, p) : NULL;
}

/* [82] NotationDecl ::= '<!NOTATION' S Name S (ExternalID | PublicID) S? '>' */
const char *xmlref_notation_decl(xmlref_parser *parser, const char *p)
{
    p = xmlref_required_space(parser, p + strlen("<!NOTATION"), RULE(NOTATION_DECL));
    p = xmlref_dtd_name(parser, p, NCNAME, &parser->event.name);
    p = xmlref_required_space(parser, p, RULE(NOTATION_DECL));
    p = xmlref_external_id(parser, p, true);
    p = xmlref_close_declaration(parser, p, RULE(NOTATION_DECL));
    return emit_declaration(parser, XMLREF_NOTATION_DECL, p);
}
