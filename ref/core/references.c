/* Character and entity references: sections 4.1, 4.4 and 4.6. */
#include "grammar.h"

/* Section 4.4.2, for text that can only be data. */
const char *xmlref_include_text(xmlref_parser *parser, context where, xmlref_string text,
                                const char *end)
{
    if (where == IN_CONTENT)
        return emit_text(parser, text, XMLREF_REFERENCE, end);
    return append_string(parser, &parser->scratch, text) ? end : NULL;
}

/* WFC: Legal Character */
const char *xmlref_include_character(xmlref_parser *parser, const reference *found)
{
    if (unlikely(!is_char(found->number, parser->document.xml11)))
        return xmlref_fault(parser,
                            (fault){RULE(WFC_LEGAL_CHARACTER), .at = found->start,
                                    .end = found->end, .reference = found},
                            "'%.*s' refers to a character that XML does not allow",
                            SHOWN(span(found->start, found->end)));
    xmlref_string text = span(parser->character, put_utf8(parser->character, found->number));
    return xmlref_include_text(parser, found->where, text, found->end);
}

static APART const char *expected_in(xmlref_parser *parser, const reference *found,
                                     xmlref_rule rule, const char *at, const char *wanted)
{
    return xmlref_unexpected(parser, (fault){rule, .at = at, .reference = found}, wanted);
}

/* '&#' [0-9]* | '&#x' [0-9a-fA-F]* */
static inline const char *read_number(const char *p, uint32_t *number)
{
    return p[2] == 'x' ? read_digits(p + 3, 16, number) : read_digits(p + 2, 10, number);
}

/* [66] CharRef ::= '&#' [0-9]+ ';' | '&#x' [0-9a-fA-F]+ ';' */
static APART const char *char_ref(xmlref_parser *parser, const char *p, context where)
{
    reference found = {where, .start = p};
    const char *end = read_number(p, &found.number);
    if (end == p + 2 + (p[2] == 'x'))
        return expected_in(parser, &found, RULE(CHAR_REF), end,
                           p[2] == 'X' ? "a digit or a lower-case 'x'" : "a digit");
    if (*end != ';')
        return expected_in(parser, &found, RULE(CHAR_REF), end, "a digit or ';'");
    found.end = end + 1;
    return xmlref_include_character(parser, &found);
}

/* A short cut: sound references that stand together in content make one event. */
static APART const char *char_refs(xmlref_parser *parser, const char *p)
{
    char *out = parser->character;
    for (uint32_t c;
         looking_at(p, "&#") && out + 4 <= parser->character + sizeof parser->character;) {
        const char *end = read_number(p, &c);
        if (*end != ';' || !is_char(c, false) || end >= parser->watch)
            break;
        out = put_utf8(out, c);
        p = end + 1;
    }
    return out > parser->character
               ? emit_text(parser, span(parser->character, out), XMLREF_REFERENCE, p)
               : char_ref(parser, p, IN_CONTENT);
}

const char *xmlref_bad_reference(xmlref_parser *parser, xmlref_rule rule, const reference *found,
                                 const char *before, const char *after)
{
    return xmlref_fault(parser,
                        (fault){rule, .at = found->start + (rule == RULE(NS_NCNAME)),
                                .end = found->end, .reference = found},
                        "%s%.*s%s", before, SHOWN(found->name), after);
}

/* Section 4.4.3: the application is told of an entity that is not read. */
static const char *skip_entity(xmlref_parser *parser, const reference *found)
{
    if (found->where == IN_ATTRIBUTE_VALUE)
        return append(parser, &parser->scratch, UNREAD_MARK, 1) ? found->start + 1 : NULL;
    parser->event.name = found->name;
    parser->event.flags = found->entity ? 0 : XMLREF_UNDECLARED;
    return emit(parser, XMLREF_SKIPPED_ENTITY, found->end);
}

/* Sections 4.4.2 and 4.4.5. An entity that is all character data need not be entered. */
static const char *include_entity(xmlref_parser *parser, const reference *found)
{
    entity *target = found->entity;
    bool in_content = found->where == IN_CONTENT,
         shown = in_content && parser->options.validity_facts;
    if (in_content && target->plain && !shown) {
        if (!xmlref_count_expansion(parser, target->text.length, found->start))
            return NULL;
        return target->text.length ? emit_text(parser, target->text, 0, found->end) : found->end;
    }
    const char *next = xmlref_enter_entity(parser, target, found->start, found->end);
    if (next && target->declined)
        return skip_entity(parser, found);
    if (!next || !shown)
        return next;
    parser->event.name = found->name;
    parser->event.flags = 0;
    return emit(parser, XMLREF_ENTERED_ENTITY, next);
}

/* WFC: Entity Declared holds for a reference outside the external subset and parameter entities, in
 * a document that is standalone or has neither. Elsewhere it is a matter of validity. */
static bool must_be_declared(const xmlref_parser *parser)
{
    const dtd *declared = parser->dtd;
    return !parser->frame.in_parameter &&
           (!declared || parser->standalone ||
            !(declared->subset || declared->has_parameter_references));
}

/* A default value is read where it stands, and section 4.1 wants its entities declared before it.
 * A later declaration is therefore not the one referred to, and what it holds cannot break WFCs: No
 * External Entity References or No < in Attribute Values. The fault is that of Entity Declared. */
static const char *undeclared_entity(xmlref_parser *parser, const reference *found)
{
    dtd *declared = parser->dtd;
    bool go_on;
    if (!must_be_declared(parser))
        go_on = xmlref_invalid(
            parser, (fault){RULE(VC_ENTITY_DECLARED), .at = found->start, .end = found->end},
            "the entity '%.*s' is not declared", SHOWN(found->name));
    else if (declared && declared->reading && !parser->standalone)
        /* A parameter-entity reference may yet come, so xmlref_end_internal_subset decides. */
        go_on = declared->undeclared.length ||
                append_string(parser, &declared->undeclared, found->name);
    else
        return xmlref_bad_reference(parser, RULE(WFC_ENTITY_DECLARED), found, "the entity '",
                                    "' is not declared");
    return go_on ? skip_entity(parser, found) : NULL;
}

/* WFCs: Entity Declared, Parsed Entity, No External Entity References, No Recursion */
static const char *general_entity(xmlref_parser *parser, reference *found)
{
    const entity *target = found->entity = xmlref_find_entity(parser, GENERAL_ENTITY, found->name);
    if (!target)
        return undeclared_entity(parser, found);
    if (!target->declared_inside && must_be_declared(parser))
        return xmlref_bad_reference(parser, RULE(WFC_ENTITY_DECLARED), found,
                                    "a standalone document must declare the entity '",
                                    "' in its internal subset");
    if (target->unparsed)
        return xmlref_bad_reference(parser, RULE(WFC_PARSED_ENTITY), found, "the entity '",
                                    "' is unparsed, and cannot be referred to");
    if (target->system_id && found->where == IN_ATTRIBUTE_VALUE)
        return xmlref_bad_reference(parser, RULE(WFC_NO_EXTERNAL_ENTITY_REFERENCES), found,
                                    "an attribute value cannot refer to the external entity '",
                                    "'");
    if (target->open)
        return xmlref_bad_reference(parser, RULE(WFC_NO_RECURSION), found, "the entity '",
                                    "' refers to itself");
    return include_entity(parser, found);
}

/* [68] EntityRef ::= '&' Name ';'
 * [69] PEReference ::= '%' Name ';' */
const char *xmlref_named_reference(xmlref_parser *parser, const char *p, context where)
{
    const char *local = p + 1, *end = skip_name_chars(p + 1, &local);
    reference found = {where, p, end + 1, .name = span(p + 1, end)};
    if (!starts_name(p + 1))
        return *p == '%'
                   ? expected_in(parser, &found, RULE(PE_REFERENCE), p + 1,
                                 "an entity's name after '%'")
                   : expected_in(parser, &found, RULE(REFERENCE), p + 1,
                                 "a name or '#' after '&' (a literal one is written '&amp;')");
    if (*end != ';')
        return *p == '%'
                   ? expected_in(parser, &found, RULE(PE_REFERENCE), end,
                                 "';' after the entity's name")
                   : expected_in(parser, &found, RULE(ENTITY_REF), end,
                                 "';' after the entity's name (a literal '&' is written '&amp;')");
    if (local != p + 1 && !parser->options.no_namespaces)
        return xmlref_bad_reference(parser, RULE(NS_NCNAME), &found, "the entity name '",
                                    "' has a colon");
    if (*p == '%')
        return xmlref_include_parameter_entity(parser, &found);
    if (where == IN_ENTITY_VALUE) /* section 4.4.7: it is bypassed */
        return xmlref_include_text(parser, where, span(p, found.end), found.end);
    return general_entity(parser, &found);
}

/* Section 4.6. `p` is the start of a name. Returns the length of the name, if it is one of the
 * five. */
static inline size_t predefined(const char *p, char after, xmlref_string *text)
{
    static const struct {
        char name[5], character;
        uint8_t length;
    } entities[] = {
        {"lt", '<', 2}, {"gt", '>', 2}, {"amp", '&', 3}, {"quot", '"', 4}, {"apos", '\'', 4}};
#pragma GCC unroll 5
    for (size_t i = 0; i < 5; i++) {
        if (memcmp(p, entities[i].name, entities[i].length) == 0 &&
            p[entities[i].length] == after) {
            *text = (xmlref_string){&entities[i].character, 1};
            return entities[i].length;
        }
    }
    return 0;
}

bool xmlref_is_predefined(xmlref_string name)
{
    xmlref_string text;
    return predefined(name.data, name.data[name.length], &text) == name.length;
}

/* [67] Reference ::= EntityRef | CharRef */
const char *xmlref_reference(xmlref_parser *parser, const char *p, context where)
{
    if (p[1] == '#')
        return where == IN_CONTENT ? char_refs(parser, p) : char_ref(parser, p, where);
    xmlref_string text;
    size_t length = where == IN_ENTITY_VALUE ? 0 : predefined(p + 1, ';', &text);
    return length ? xmlref_include_text(parser, where, text, p + length + 2)
                  : xmlref_named_reference(parser, p, where);
}
