/* Character and entity references: sections 4.1 and 4.6. */
#include "grammar.h"
#include "xmlref/html_entities.h"

enum { TOO_LARGE = 0x110000 };

/* Reads the digits after '&#' or '&#x'. Returns `p` if there are none. */
static inline const char *digits(const char *p, unsigned base, uint32_t *value)
{
    *value = 0;
    for (unsigned digit; (digit = hex_value(*p)) < base; p++)
        *value = *value < TOO_LARGE ? *value * base + digit : TOO_LARGE;
    return p;
}

/* The number of a reference that is not legal: a surrogate joins its partner if that follows, a
 * control character is dropped as it would be if literal, and the rest become U+FFFD. */
static const char *repair_number(xmlref_parser *parser, const char *p, uint32_t *c)
{
    if (in_range(*c, 0xD800, 0xDBFF)) {
        uint32_t low;
        bool hexadecimal = looking_at(p, "&#x");
        const char *end =
            looking_at(p, "&#") ? digits(p + 2 + hexadecimal, hexadecimal ? 16 : 10, &low) : p;
        if (xmlref_starved(parser, end))
            return NULL;
        if (end > p && *end == ';' && in_range(low, 0xDC00, 0xDFFF)) {
            *c = join_surrogates(*c, low);
            return end + 1;
        }
    }
    *c = *c == '\v' || *c == '\f' ? ' ' : *c < ' ' ? 0 : REPLACEMENT_CHARACTER;
    return p;
}

/* A reference with an upper-case 'X', no digits or no ';'. Returns whether to repair it. */
static bool loose_char_ref(xmlref_parser *parser, const char *p, const char *first, const char *end)
{
    if (xmlref_starved(parser, end))
        return false;
    if (p[2] == 'X')
        return xmlref_expected(parser, RULE(CHAR_REF), p + 2, "a digit or a lower-case 'x'");
    return xmlref_expected(parser, RULE(CHAR_REF), end,
                           end == first ? "a digit" : "a digit or ';'");
}

/* [66] CharRef ::= '&#' [0-9]+ ';' | '&#x' [0-9a-fA-F]+ ';' */
const char *xmlref_char_ref(xmlref_parser *parser, const char *p, xmlref_string *text)
{
    uint32_t c;
    bool hexadecimal = to_lower(p[2]) == 'x';
    const char *first = p + 2 + hexadecimal, *end = digits(first, hexadecimal ? 16 : 10, &c);
    if (unlikely(p[2] == 'X' || end == first || *end != ';')) {
        if (!loose_char_ref(parser, p, first, end))
            return NULL;
        if (end == first) {
            *text = span(p, p + 1);
            return p + 1;
        }
        /* Whoever writes references loosely means Windows-1252 by these numbers. */
        if (in_range(c, 0x80, 0x9F))
            c = xmlref_source_windows1252(&parser->document, (char)c);
        if (parser->document.failed)
            return xmlref_out_of_memory(parser);
    }
    end += *end == ';';
    if (unlikely(!is_char(c, parser->document.xml11))) {
        if (!reached(parser, end) ||
            !xmlref_fault(parser, RULE(WFC_LEGAL_CHARACTER), p,
                          "'%.*s' refers to a character that XML does not allow",
                          SHOWN(span(p, end))))
            return NULL;
        end = repair_number(parser, end, &c);
    }
    *text = span(parser->character, c ? put_utf8(parser->character, c) : parser->character);
    return end;
}

/* [68] EntityRef ::= '&' Name ';'
 * [69] PEReference ::= '%' Name ';' */
const char *xmlref_named_reference(xmlref_parser *parser, const char *p, xmlref_string *name)
{
    const char *local = p + 1, *end = skip_name_chars(p + 1, &local);
    *name = span(p + 1, end);
    if (unlikely(!starts_name(p + 1)))
        return *p == '%' ? reject(parser, RULE(PE_REFERENCE), p + 1, "an entity's name after '%'")
                         : reject(parser, RULE(REFERENCE), p + 1,
                                  "a name or '#' after '&' (a literal one is written '&amp;')");
    if (unlikely(*end != ';'))
        return *p == '%' ? reject(parser, RULE(PE_REFERENCE), end, "';' after the entity's name")
                         : reject(parser, RULE(ENTITY_REF), end,
                                  "';' after the entity's name (a literal '&' is written '&amp;')");
    if (!reached(parser, end + 1))
        return NULL;
    if (unlikely(local != p + 1) && !parser->options.no_namespaces)
        return abandon(parser, xmlref_fault(parser, RULE(NS_NCNAME), p + 1,
                                            "the entity name '%.*s' has a colon", SHOWN(*name)));
    return end + 1;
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

/* WFC: Entity Declared. Returns false if the parse stops or the reference is to be repaired. */
static bool check_declared(xmlref_parser *parser, const char *p, const reference *found)
{
    dtd *declared = parser->dtd;
    bool binding =
        !parser->frame.in_parameter && (!declared || parser->standalone ||
                                        !(declared->subset || declared->has_parameter_references));
    if (found->entity && (found->entity->declared_inside || !binding))
        return true;
    if (found->entity)
        return abandon(
            parser,
            xmlref_fault(
                parser, RULE(WFC_ENTITY_DECLARED), p,
                "a standalone document must declare the entity '%.*s' in its internal subset",
                SHOWN(found->name)));
    if (!binding)
        return xmlref_invalid(parser, RULE(VC_ENTITY_DECLARED), p,
                              "the entity '%.*s' is not declared", SHOWN(found->name));
    /* A parameter-entity reference later in the subset would make this a matter of validity. */
    if (declared && declared->reading && !parser->standalone)
        return declared->undeclared.length ||
               append_string(parser, &declared->undeclared, found->name);
    return abandon(parser, xmlref_fault(parser, RULE(WFC_ENTITY_DECLARED), p,
                                        "the entity '%.*s' is not declared", SHOWN(found->name)));
}

/* WFCs: Parsed Entity, No External Entity References, No Recursion. Returns as check_declared. */
static bool check_usable(xmlref_parser *parser, const char *p, const entity *target, bool in_value)
{
    if (target->unparsed)
        return abandon(parser,
                       xmlref_fault(parser, RULE(WFC_PARSED_ENTITY), p,
                                    "the entity '%.*s' is unparsed, and cannot be referred to",
                                    SHOWN(target->name)));
    if (in_value && target->system_id)
        return abandon(parser,
                       xmlref_fault(parser, RULE(WFC_NO_EXTERNAL_ENTITY_REFERENCES), p,
                                    "an attribute value cannot refer to the external entity '%.*s'",
                                    SHOWN(target->name)));
    return xmlref_check_recursion(parser, p, target);
}

bool xmlref_check_recursion(xmlref_parser *parser, const char *p, const entity *target)
{
    return !target->open ||
           abandon(parser, xmlref_fault(parser, RULE(WFC_NO_RECURSION), p,
                                        "the entity '%.*s' refers to itself", SHOWN(target->name)));
}

/* One of HTML's entities, or else the '&' is a literal one. As in HTML, those of Latin-1 may lack
 * their ';' in text, unless they look like part of a query string. */
static const char *repair_reference(const char *p, reference *found, bool in_value)
{
    const char *end = found->name.data + found->name.length;
    xmlref_string text = found->entity ? (xmlref_string){0} : xmlref_html_entity(found->name);
    bool latin1 = text.length == 2 ? in_range((uint8_t)*text.data, 0xC2, 0xC3)
                                   : text.length == 1 && strchr("<>&\"", *text.data);
    bool usable = text.data && (*end == ';' || (latin1 && !in_value && *end != '='));
    *found = (reference){.text = usable ? text : span(p, p + 1)};
    return usable ? end + (*end == ';') : p + 1;
}

/* [67] Reference ::= EntityRef | CharRef */
const char *xmlref_reference(xmlref_parser *parser, const char *p, reference *found, bool in_value)
{
    *found = (reference){0};
    if (p[1] == '#')
        return xmlref_char_ref(parser, p, &found->text);
    size_t length = predefined(p + 1, ';', &found->text);
    if (length)
        return p + length + 2;
    const char *end = xmlref_named_reference(parser, p, &found->name);
    if (end) {
        found->entity = xmlref_find_entity(parser, GENERAL_ENTITY, found->name);
        if (check_declared(parser, p, found) &&
            (!found->entity || check_usable(parser, p, found->entity, in_value)))
            return end;
    }
    return must_repair(parser) ? repair_reference(p, found, in_value) : NULL;
}
