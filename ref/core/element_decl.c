/* Element type declarations: section 3.2. The content model is written to `scratch`, less its white
 * space, and nothing more is made of it here. */
#include "dtd.h"

typedef struct group {
    size_t serial;  /* of the frame that has its '(' */
    char separator; /* once it has two particles */
} group;

/* Takes one character of punctuation into the model. */
static const char *take(xmlref_parser *parser, const char *p)
{
    return p && append(parser, &parser->scratch, p, 1) ? p + 1 : NULL;
}

static const char *take_name(xmlref_parser *parser, const char *p)
{
    xmlref_string name;
    p = xmlref_dtd_name(parser, p, QNAME, &name);
    return p && append_string(parser, &parser->scratch, name) ? p : NULL;
}

/* ('?' | '*' | '+')? */
static const char *occurrence(xmlref_parser *parser, const char *p)
{
    return p && (*p == '?' || *p == '*' || *p == '+') ? take(parser, p) : p;
}

/* '(' S? */
static const char *open_group(xmlref_parser *parser, const char *p)
{
    xmlref_buffer *groups = &parser->dtd->groups;
    if (COUNT(groups, group) == parser->options.limits.depth)
        return xmlref_stop(parser, (fault){RULE(LIMIT_DEPTH), .at = p},
                           "a content model nests deeper than the limit of %zu",
                           parser->options.limits.depth);
    if (!append(parser, groups, &(group){parser->frame.serial, '\0'}, sizeof(group)))
        return NULL;
    return xmlref_optional_space(parser, take(parser, p), NULL);
}

static const char *close_group(xmlref_parser *parser, const char *p)
{
    xmlref_buffer *groups = &parser->dtd->groups;
    if (LAST(groups, group)->serial != parser->frame.serial &&
        !xmlref_invalid(parser, (fault){RULE(VC_PROPER_GROUP_PE_NESTING), .at = p},
                        "this group does not end in the entity in which it begins"))
        return NULL;
    groups->length -= sizeof(group);
    return take(parser, p);
}

/* [51] Mixed ::= '(' S? '#PCDATA' (S? '|' S? Name)* S? ')*' | '(' S? '#PCDATA' S? ')' */
static const char *mixed(xmlref_parser *parser, const char *p)
{
    bool names = false;
    if (!looking_at(p, "#PCDATA"))
        return xmlref_expected(parser, RULE(MIXED), p, "#PCDATA");
    if (!append(parser, &parser->scratch, p, 7))
        return NULL;
    for (p += 7; (p = xmlref_optional_space(parser, p, NULL)) && *p == '|'; names = true)
        p = take_name(parser, xmlref_optional_space(parser, take(parser, p), NULL));
    if (!p || *p != ')')
        return p ? xmlref_expected(parser, RULE(MIXED), p, "'|' or ')'") : NULL;
    if (!(p = close_group(parser, p)))
        return NULL;
    return *p == '*' ? take(parser, p)
           : names   ? xmlref_expected(parser, RULE(MIXED), p, "'*' after a mixed group with names")
                     : p;
}

/* [47] children ::= (choice | seq) ('?' | '*' | '+')?
 * [48] cp ::= (Name | choice | seq) ('?' | '*' | '+')?
 * [49] choice ::= '(' S? cp (S? '|' S? cp)+ S? ')'
 * [50] seq ::= '(' S? cp (S? ',' S? cp)* S? ')'
 * Each turn of the loop reads one name, the groups that open before it, and those that close after.
 */
static const char *children(xmlref_parser *parser, const char *p)
{
    xmlref_buffer *groups = &parser->dtd->groups;
    for (;;) {
        while (p && *p == '(')
            p = open_group(parser, p);
        if (p && !starts_name(p))
            return xmlref_expected(parser, RULE(CP), p, "a name or '('");
        p = occurrence(parser, take_name(parser, p));
        while (groups->length && (p = xmlref_optional_space(parser, p, NULL)) && *p == ')')
            p = occurrence(parser, close_group(parser, p));
        if (!p || !groups->length)
            return p;
        char *separator = &LAST(groups, group)->separator;
        if (!*separator && *p != ',' && *p != '|')
            return xmlref_expected(parser, RULE(SEQ), p, "',', '|' or ')'");
        if (*separator == '|' && *p != '|')
            return xmlref_expected(parser, RULE(CHOICE), p, "'|' or ')'");
        if (*separator == ',' && *p != ',')
            return xmlref_expected(parser, RULE(SEQ), p, "',' or ')'");
        *separator = *p;
        p = xmlref_optional_space(parser, take(parser, p), NULL);
    }
}

/* [46] contentspec ::= 'EMPTY' | 'ANY' | Mixed | children */
static const char *content_spec(xmlref_parser *parser, const char *p)
{
    parser->scratch.length = parser->dtd->groups.length = 0;
    if (p && (looking_at(p, "EMPTY") || looking_at(p, "ANY"))) {
        size_t length = *p == 'E' ? 5 : 3;
        return append(parser, &parser->scratch, p, length) ? p + length : NULL;
    }
    if (!p || *p != '(')
        return p ? xmlref_expected(parser, RULE(CONTENT_SPEC), p, "EMPTY, ANY or '('") : NULL;
    p = open_group(parser, p);
    return p && *p == '#' ? mixed(parser, p) : children(parser, p);
}

/* [45] elementdecl ::= '<!ELEMENT' S Name S contentspec S? '>' */
const char *xmlref_element_decl(xmlref_parser *parser, const char *p)
{
    p = xmlref_required_space(parser, p + strlen("<!ELEMENT"), RULE(ELEMENT_DECL));
    p = xmlref_dtd_name(parser, p, QNAME, &parser->event.name);
    p = xmlref_required_space(parser, p, RULE(ELEMENT_DECL));
    p = content_spec(parser, p);
    p = xmlref_close_declaration(parser, p, RULE(ELEMENT_DECL));
    parser->event.text = xmlref_buffer_string(&parser->scratch);
    return emit_declaration(parser, XMLREF_ELEMENT_DECL, p);
}
