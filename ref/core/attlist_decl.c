/* Attribute-list declarations: section 3.3. Each definition is a step and an event of its own. */
#include "dtd.h"

static const char *take(xmlref_parser *parser, const char *p, size_t length)
{
    return p && append(parser, &parser->dtd->type, p, length) ? p + length : NULL;
}

/* [58] NotationType ::= 'NOTATION' S '(' S? Name (S? '|' S? Name)* S? ')', from the '('
 * [59] Enumeration ::= '(' S? Nmtoken (S? '|' S? Nmtoken)* S? ')' */
static const char *enumerated_type(xmlref_parser *parser, const char *p, name_class wanted,
                                   xmlref_rule rule)
{
    if (p && *p != '(')
        return xmlref_expected(parser, rule, p, "'('");
    do {
        xmlref_string name;
        p = xmlref_optional_space(parser, take(parser, p, 1), NULL);
        p = xmlref_dtd_name(parser, p, wanted, &name) ? take(parser, p, name.length) : NULL;
        p = xmlref_optional_space(parser, p, NULL);
    } while (p && *p == '|');
    return !p || *p == ')' ? take(parser, p, 1) : xmlref_expected(parser, rule, p, "'|' or ')'");
}

/* [54] AttType ::= StringType | TokenizedType | EnumeratedType
 * [55] StringType ::= 'CDATA'
 * [56] TokenizedType ::= 'ID' | 'IDREF' | 'IDREFS' | 'ENTITY' | 'ENTITIES' | 'NMTOKEN' | 'NMTOKENS'
 * [57] EnumeratedType ::= NotationType | Enumeration */
static const char *att_type(xmlref_parser *parser, const char *p)
{
    static const char keywords[][9] = {"CDATA",  "ID",       "IDREF",   "IDREFS",
                                       "ENTITY", "ENTITIES", "NMTOKEN", "NMTOKENS"};
    parser->dtd->type.length = 0;
    if (!p || *p == '(')
        return enumerated_type(parser, p, NMTOKEN, RULE(ENUMERATION));
    xmlref_string keyword = name_at(p);
    if (xmlref_string_is(keyword, "NOTATION")) {
        p = xmlref_required_space(parser, take(parser, p, keyword.length), RULE(NOTATION_TYPE));
        return enumerated_type(parser, p, NCNAME, RULE(NOTATION_TYPE));
    }
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
        if (xmlref_string_is(keyword, keywords[i]))
            return take(parser, p, keyword.length);
    return xmlref_expected(parser, RULE(ATT_TYPE), p,
                           "an attribute type such as CDATA, NMTOKEN or '('");
}

/* [60] DefaultDecl ::= '#REQUIRED' | '#IMPLIED' | (('#FIXED' S)? AttValue) */
static const char *default_decl(xmlref_parser *parser, const char *p, xmlref_string *value)
{
    static const char modes[][10] = {"#REQUIRED", "#IMPLIED", "#FIXED"};
    xmlref_string *mode = &parser->event.default_mode;
    *mode = (xmlref_string){0};
    for (size_t i = 0; p && i < sizeof modes / sizeof *modes; i++)
        if (looking_at(p, modes[i]))
            *mode = xmlref_string_of(modes[i]);
    if (mode->data && !xmlref_string_is(*mode, "#FIXED"))
        return p + mode->length;
    if (mode->data)
        p = xmlref_required_space(parser, p + mode->length, RULE(DEFAULT_DECL));
    if (!p || !is_quote(*p))
        return p ? xmlref_expected(parser, RULE(DEFAULT_DECL), p,
                                   mode->data ? "a quoted value"
                                              : "#REQUIRED, #IMPLIED, #FIXED or a quoted value")
                 : NULL;
    p = xmlref_att_value(parser, p, value);
    if (p)
        xmlref_place_values(parser);
    return p;
}

/* [53] AttDef ::= S Name S AttType S DefaultDecl, after the first S */
static const char *att_def(xmlref_parser *parser, const char *p)
{
    xmlref_event *event = &parser->event;
    dtd *declared = parser->dtd;
    const char *local = p, *name_end = skip_name_chars(p, &local);
    clear_attributes(parser);
    xmlref_attribute *attribute = add_attribute(parser, p, local, name_end);
    p = attribute ? xmlref_dtd_name(parser, p, QNAME, &attribute->name) : NULL;
    p = xmlref_required_space(parser, p, RULE(ATT_DEF));
    p = att_type(parser, p);
    p = xmlref_required_space(parser, p, RULE(ATT_DEF));
    p = p ? default_decl(parser, p, &attribute->value) : NULL;
    /* The element's name is repeated in each event, so it counts as expansion. */
    if (!p || !xmlref_count_expansion(parser, declared->element_name.length, p))
        return NULL;
    note_unfinished(parser, p);
    event->name = xmlref_buffer_string(&declared->element_name);
    event->attribute_type = xmlref_buffer_string(&declared->type);
    event->attributes = attribute;
    event->attribute_count = 1;
    event->flags = declared->declaration_flags | (declared->ignoring ? XMLREF_IGNORED : 0);
    bool tokenized = !xmlref_string_is(event->attribute_type, "CDATA");
    if (attribute->value.data && !xmlref_finish_value(parser, attribute, tokenized))
        return NULL;
    return declared->ignoring || xmlref_define_attribute(parser, attribute, tokenized)
               ? emit(parser, XMLREF_ATTRIBUTE_DECL, p)
               : NULL;
}

/* AttDef* S? '>' */
static const char *att_defs(xmlref_parser *parser, const char *p)
{
    bool spaced;
    p = xmlref_optional_space(parser, p, &spaced);
    if (p && *p != '>')
        return spaced ? att_def(parser, p)
                      : xmlref_expected(parser, RULE(ATTLIST_DECL), p, "white space or '>'");
    if (p)
        parser->step = xmlref_subset;
    return xmlref_close_declaration(parser, p, RULE(ATTLIST_DECL));
}

/* [52] AttlistDecl ::= '<!ATTLIST' S Name AttDef* S? '>' */
const char *xmlref_attlist_decl(xmlref_parser *parser, const char *p)
{
    xmlref_string name;
    p = xmlref_required_space(parser, p + strlen("<!ATTLIST"), RULE(ATTLIST_DECL));
    p = xmlref_dtd_name(parser, p, QNAME, &name);
    parser->dtd->element_name.length = 0;
    if (!xmlref_undelimited(parser, p) || !append_string(parser, &parser->dtd->element_name, name))
        return NULL;
    parser->step = att_defs;
    return p;
}
