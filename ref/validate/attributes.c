/* The attributes of a tag against their definitions: sections 3.3.1 and 3.3.2. */
#include "validator.h"

/* The keyword of an enumerated type is what comes before its first value. */
static const attribute_type attribute_types[] = {
    {"(", RULE(VC_ENUMERATION), LISTED, false, NULL},
    {"CDATA", RULE(VC_ATTRIBUTE_VALUE_TYPE), ANY_TEXT, false, NULL},
    {"NMTOKEN", RULE(VC_NAME_TOKEN), NMTOKEN, false, "a name token"},
    {"NMTOKENS", RULE(VC_NAME_TOKEN), NMTOKEN, true, "name tokens separated by spaces"},
    {"ID", RULE(VC_ID), NAME, false, "a name"},
    {"IDREF", RULE(VC_IDREF), NAME, false, "a name"},
    {"IDREFS", RULE(VC_IDREF), NAME, true, "names separated by spaces"},
    {"ENTITY", RULE(VC_ENTITY_NAME), NAME, false, "a name"},
    {"ENTITIES", RULE(VC_ENTITY_NAME), NAME, true, "names separated by spaces"},
    {"NOTATION(", RULE(VC_NOTATION_ATTRIBUTES), LISTED, false, NULL},
};

const attribute_type *xmlref_attribute_type(xmlref_string text)
{
    const attribute_type *type = attribute_types;
    const char *parenthesis = memchr(text.data, '(', text.length);
    if (parenthesis)
        text.length = (size_t)(parenthesis + 1 - text.data);
    while (!xmlref_string_is(text, type->keyword))
        type++;
    return type;
}

/* [5] Name, [6] Names, [7] Nmtoken or [8] Nmtokens */
static bool is_made_of_tokens(const attribute_type *type, xmlref_string rest)
{
    for (;;) {
        size_t length = xmlref_name_length(rest, type->token == NMTOKEN);
        if (!length || length == rest.length)
            return length;
        if (!type->several || rest.data[length] != ' ')
            return false;
        rest = (xmlref_string){rest.data + length + 1, rest.length - length - 1};
    }
}

static const char *list_values(xmlref_validator *validator, const xmlref_table *values)
{
    xmlref_string names[LISTED_NAMES];
    for (size_t i = 0; i < values->count && i < LISTED_NAMES; i++)
        names[i] = xmlref_table_key(values, i);
    return xmlref_list_names(validator, names, values->count, "or");
}

bool xmlref_check_form(xmlref_validator *validator, const definition *defined,
                       const xmlref_attribute *attribute, xmlref_rule rule)
{
    const attribute_type *type = defined->type;
    xmlref_string value = attribute->value;
    const char *expected = NULL;
    if (type->token == LISTED) {
        xmlref_table *values =
            ITEMS(&validator->dtd->value_sets, xmlref_table) + defined->enumeration;
        if (xmlref_table_find(values, value) == XMLREF_ABSENT)
            expected = list_values(validator, values);
    } else if (type->token != ANY_TEXT && !is_made_of_tokens(type, value)) {
        expected = type->form;
    }
    if (expected)
        xmlref_report(validator, rule, attribute->name.data,
                      "the attribute '%.*s%s' has the %s '%.*s%s'; expected %s",
                      SHOWN(attribute->name), rule == type->rule ? "value" : "default",
                      SHOWN(value), expected);
    else if (type->token == NAME && !validator->options.no_namespaces &&
             memchr(value.data, ':', value.length))
        xmlref_report(validator, RULE(NS_VALID), attribute->name.data,
                      "with namespaces, the value '%.*s%s' of the %s attribute '%.*s%s' cannot "
                      "have a colon",
                      SHOWN(value), type->keyword, SHOWN(attribute->name));
    return !expected;
}

/* VCs: ID, IDREF, Entity Name, for a value of the right form */
static void check_names(xmlref_validator *validator, xmlref_rule rule,
                        const xmlref_attribute *attribute)
{
    const char *at = attribute->name.data;
    for (xmlref_string rest = attribute->value; rest.data;) {
        xmlref_string name = next_token(&rest, ' ');
        if (rule == RULE(VC_IDREF))
            xmlref_use_name(validator, &validator->ids, name, rule, at);
        else if (rule == RULE(VC_ID) && !xmlref_define_name(validator, &validator->ids, name))
            xmlref_report(validator, rule, at, "an earlier element has the ID '%.*s%s'",
                          SHOWN(name));
        else if (rule == RULE(VC_ENTITY_NAME) &&
                 xmlref_table_find(&validator->dtd->unparsed_entities, name) == XMLREF_ABSENT)
            xmlref_report(validator, rule, at,
                          "the attribute '%.*s%s' names '%.*s%s', which is not an unparsed entity",
                          SHOWN(attribute->name), SHOWN(name));
    }
}

/* VC: Fixed Attribute Default */
static void check_fixed(xmlref_validator *validator, const definition *defined,
                        const xmlref_attribute *attribute)
{
    xmlref_string fixed = {validator->dtd->fixed_values.data + defined->fixed_start,
                           defined->fixed_length};
    if (!xmlref_string_equal(attribute->value, fixed))
        xmlref_report(validator, RULE(VC_FIXED_ATTRIBUTE_DEFAULT), attribute->name.data,
                      "the attribute '%.*s%s' has the value '%.*s%s'; it is fixed as '%.*s%s'",
                      SHOWN(attribute->name), SHOWN(attribute->value), SHOWN(fixed));
}

static void check_attribute(xmlref_validator *validator, const definition *defined,
                            const xmlref_attribute *attribute)
{
    const attribute_type *type = defined->type;
    bool defaulted = attribute->flags & XMLREF_DEFAULTED;
    if (validator->standalone && defined->external &&
        attribute->flags & (XMLREF_DEFAULTED | XMLREF_COLLAPSED))
        xmlref_report(validator, RULE(VC_STANDALONE_DOCUMENT_DECLARATION), attribute->name.data,
                      "the document says that it is standalone, but an external declaration %s "
                      "the attribute '%.*s%s'",
                      defaulted ? "supplies" : "removes spaces from", SHOWN(attribute->name));
    /* The parser has reported the undeclared entity, and without it the value is unknown. */
    if (attribute->unread)
        return;
    if (defined->fixed && !defaulted)
        check_fixed(validator, defined, attribute);
    bool well_formed = defaulted ? !defined->bad_default
                                 : xmlref_check_form(validator, defined, attribute, type->rule);
    if (well_formed && type->token == NAME)
        check_names(validator, type->rule, attribute);
}

static definition *definition_of(const xmlref_validator *validator, const element_type *type,
                                 size_t entry)
{
    return ITEMS(&validator->dtd->definitions, definition) +
           *xmlref_table_value(&type->attributes, entry);
}

/* VC: Required Attribute. One message for a tag keeps the output in proportion to the input. */
static void report_missing(xmlref_validator *validator, const element_type *type,
                           xmlref_string element, size_t count)
{
    xmlref_string names[LISTED_NAMES];
    const size_t *entry = ITEMS(&type->required, size_t);
    for (size_t listed = 0; listed < count && listed < LISTED_NAMES; entry++)
        if (definition_of(validator, type, *entry)->seen != validator->dtd->tag_serial)
            names[listed++] = xmlref_table_key(&type->attributes, *entry);
    xmlref_report(validator, RULE(VC_REQUIRED_ATTRIBUTE), NULL,
                  "'%.*s%s' lacks the required attribute%s %s", SHOWN(element),
                  count > 1 ? "s" : "", xmlref_list_names(validator, names, count, "and"));
}

/* VC: Attribute Value Type. `type` is NULL if no declaration is about the element. */
void xmlref_check_attributes(xmlref_validator *validator, element_type *type,
                             const xmlref_event *event)
{
    size_t missing = type ? COUNT(&type->required, size_t) : 0;
    validator->dtd->tag_serial++;
    for (size_t i = 0; i < event->attribute_count; i++) {
        const xmlref_attribute *attribute = &event->attributes[i];
        size_t entry = type ? xmlref_table_find(&type->attributes, attribute->name) : XMLREF_ABSENT;
        if (entry == XMLREF_ABSENT) {
            xmlref_report(validator, RULE(VC_ATTRIBUTE_VALUE_TYPE), attribute->name.data,
                          "the attribute '%.*s%s' is not declared for '%.*s%s'",
                          SHOWN(attribute->name), SHOWN(event->name));
            continue;
        }
        definition *defined = definition_of(validator, type, entry);
        defined->seen = validator->dtd->tag_serial;
        missing -= defined->required;
        check_attribute(validator, defined, attribute);
    }
    if (missing)
        report_missing(validator, type, event->name, missing);
}
