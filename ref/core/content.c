/* Elements and their content: sections 2.4, 3 and 3.1. Most of a parse is spent in this file. */
#include "elements.h"

/* After an end tag, or as the step after an empty-element tag. */
const char *xmlref_end_element(xmlref_parser *parser, const char *end)
{
    if (unlikely(parser->depth == 1))
        return parser->policy->end_root(parser, end); /* xmlref_end_root */
    parser->step = xmlref_content;
    return xmlref_pop_element(parser, end);
}

/* `from` is the end of the tag's name, or of its last whole attribute. */
static APART const char *expected_in_tag(xmlref_parser *parser, const char *from, xmlref_rule rule,
                                         const char *at, const char *wanted)
{
    return xmlref_unexpected(parser, (fault){rule, .at = at, .from = from}, wanted);
}

/* [41] Attribute ::= Name Eq AttValue
 * [25] Eq ::= S? '=' S? */
static inline const char *attribute(xmlref_parser *parser, const char *from, const char *p)
{
    const char *name = p, *local = p, *name_end = p = skip_name_chars(p, &local);
    if (unlikely(*p != '=') && *(p = skip_space(p)) != '=')
        return expected_in_tag(parser, from, RULE(EQ), p, "'=' after the attribute's name");
    if (unlikely(!is_quote(*++p)) && !is_quote(*(p = skip_space(p))))
        return expected_in_tag(parser, from, RULE(ATT_VALUE), p, "a quoted value");
    xmlref_attribute *added = add_attribute(parser, name, local, name_end);
    if (!added)
        return NULL;
    screen_name(parser, added);
    /* [10] AttValue, where it has no reference or white space to normalise. A constant quote lets
     * the scan begin before this one is loaded. */
    const char *end = *p == '"' ? scan_value(p + 1, '"') : scan_value(p + 1, '\'');
    if (unlikely(*end != *p))
        return xmlref_att_value(parser, p, &added->value);
    added->value = span(p + 1, end);
    return end + 1;
}

static APART const char *bad_start_tag(xmlref_parser *parser, const char *p, const char *next)
{
    if (*next == '/')
        return expected_in_tag(parser, p, RULE(EMPTY_ELEM_TAG), next + 1, "'>' after '/'");
    if (next == p && !parser->attributes.length)
        return expected_in_tag(parser, p, *p ? RULE(NAME_CHAR) : RULE(START_TAG), p,
                               "more of the name, white space, '>' or '/>'");
    return expected_in_tag(parser, p, RULE(START_TAG), next,
                           next == p ? "white space, '>' or '/>'" : "an attribute, '>' or '/>'");
}

/* (S Attribute)* S? ('>' | '/>') */
static APART const char *rest_of_tag(xmlref_parser *parser, const char *p)
{
    while (*p != '>') {
        const char *next = skip_space(p);
        if (*next == '>' || looking_at(next, "/>")) {
            p = next;
            break;
        }
        if (unlikely(next == p || !starts_name(next)))
            return bad_start_tag(parser, p, next);
        if (!(p = attribute(parser, p, next)))
            return NULL;
    }
    return xmlref_open_element(parser, p + (*p == '/' ? 2 : 1), *p == '/');
}

/* [40] STag ::= '<' Name (S Attribute)* S? '>'
 * [44] EmptyElemTag ::= '<' Name (S Attribute)* S? '/>'
 * The caller has seen '<' NameStartChar. */
const char *xmlref_start_tag(xmlref_parser *parser, const char *p)
{
    const char *name = p + 1, *local = name;
    p = skip_name_chars(name, &local);
    parser->event.name = span(name, p);
    parser->event.local = span(local, p);
    clear_attributes(parser);
    return *p == '>' ? xmlref_open_element(parser, p + 1, false) : rest_of_tag(parser, p);
}

/* [42] ETag ::= '</' Name S? '>'
 * WFC: Element Type Match. By section 4.3.2, an element ends in the entity in which it starts. */
static APART const char *end_tag(xmlref_parser *parser, const char *p)
{
    xmlref_string name = name_at(p + 2), wanted = innermost(parser)->name;
    const char *close = skip_space(name.data + name.length), *end = close + 1;
    if (!starts_name(name.data))
        return xmlref_expected(parser, RULE(END_TAG), name.data, "the element's name");
    if (*close != '>')
        return xmlref_expected(parser, RULE(END_TAG), close, "'>'");
    if (parser->depth <= parser->frame.depth)
        return xmlref_fault(parser, (fault){RULE(ENTITY_CONTENT), .at = p, .end = end},
                            "'</%.*s>' has no start tag in the same entity", SHOWN(name));
    if (!xmlref_string_equal(name, wanted))
        return xmlref_fault(parser,
                            (fault){RULE(WFC_ELEMENT_TYPE_MATCH), .at = p, .end = end,
                                    .began = innermost(parser)->start},
                            MISMATCH, SHOWN(wanted), SHOWN(name));
    return xmlref_end_element(parser, end);
}

/* [39] element ::= EmptyElemTag | STag content ETag
 * [78] extParsedEnt ::= TextDecl? content */
static APART const char *end_of_text(xmlref_parser *parser, const char *p)
{
    const entity *current = parser->frame.entity;
    const element *open = innermost(parser);
    if (current && parser->depth <= parser->frame.depth)
        return xmlref_leave_entity(parser);
    return xmlref_fault(parser,
                        (fault){current ? RULE(ENTITY_CONTENT) : RULE(ELEMENT), .at = p,
                                .depends = p, .began = open->start},
                        "expected '</%.*s>', found the end of the %s", SHOWN(open->name),
                        current ? "entity" : "input");
}

/* [14] CharData ::= [^<&]* - ([^<&]* ']]>' [^<&]*) */
static APART const char *char_data(xmlref_parser *parser, const char *p)
{
    const char *end = scan_text(p);
    while (*end == ']' && !looking_at(end, "]]>"))
        end = scan_text(end + 1);
    if (end == p)
        return xmlref_fault(parser, (fault){RULE(CHAR_DATA), .at = p},
                            "']]>' is not allowed in text; write ']]&gt;'");
    return emit_text(parser, span(p, end), 0, end);
}

static APART const char *other_markup(xmlref_parser *parser, const char *p)
{
    if (looking_at(p, "<?"))
        return xmlref_pi(parser, p);
    if (looking_at(p, "<!-"))
        return xmlref_comment(parser, p);
    if (looking_at(p, "<!["))
        return xmlref_cd_start(parser, p);
    if (looking_at(p, "<!"))
        return xmlref_bad_keyword(parser, RULE(CONTENT), p,
                                  "in an element, '<!' begins only '<!--' or '<![CDATA['");
    return xmlref_expected(parser, RULE(NAME_START_CHAR), p + 1,
                           "an element's name after '<' (a literal one is written '&lt;')");
}

/* [43] content ::= CharData? ((element | Reference | CDSect | PI | Comment) CharData?)* */
const char *xmlref_content(xmlref_parser *parser, const char *p)
{
    if (*p == '<') {
        if (p[1] == '/')
            return end_tag(parser, p);
        return likely(starts_name(p + 1)) ? xmlref_start_tag(parser, p) : other_markup(parser, p);
    }
    if (*p == '&')
        return xmlref_reference(parser, p, IN_CONTENT);
    return likely(*p) ? char_data(parser, p) : end_of_text(parser, p);
}
