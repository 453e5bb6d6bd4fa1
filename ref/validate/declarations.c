/* The DTD: what it declares, and the constraints on the declarations themselves. */
#include "validator.h"

static element_type *find_or_add_type(xmlref_validator *validator, xmlref_string name)
{
    const xmlref_allocator *allocator = validator->options.allocator;
    xmlref_table *names = &validator->dtd->type_names;
    size_t number = xmlref_table_find(names, name);
    if (number == XMLREF_ABSENT) {
        number = names->count;
        if (!xmlref_allocated(validator, xmlref_table_add(names, name, XMLREF_ABSENT)))
            return NULL;
    }
    if (*xmlref_table_value(names, number) == XMLREF_ABSENT) {
        element_type added = {.attributes.allocator = allocator, .required.allocator = allocator};
        if (!xmlref_allocated(validator,
                              xmlref_buffer_append(&validator->dtd->types, &added, sizeof added)))
            return NULL;
        *xmlref_table_value(names, number) = COUNT(&validator->dtd->types, element_type) - 1;
    }
    return type_numbered(validator, (uint32_t)number);
}

/* VC: No Notation on Empty Element. Either declaration may come second. */
static void check_notation_on_empty(xmlref_validator *validator, const element_type *type,
                                    xmlref_string name)
{
    if (type->kind == EMPTY && type->has_notation)
        xmlref_report(validator, RULE(VC_NO_NOTATION_ON_EMPTY_ELEMENT), NULL,
                      "'%.*s%s' is declared EMPTY, and so cannot have a NOTATION attribute",
                      SHOWN(name));
}

/* VC: No Duplicate Types */
static void check_mixed(xmlref_validator *validator, const model *content, xmlref_string name)
{
    size_t cursor = 0;
    for (uint32_t type;
         (type = xmlref_model_repeated(&validator->dtd->models, content, &cursor)) != NO_TYPE;)
        xmlref_report(validator, RULE(VC_NO_DUPLICATE_TYPES), NULL,
                      "the mixed content of '%.*s%s' lists '%.*s%s' more than once", SHOWN(name),
                      SHOWN(xmlref_table_key(&validator->dtd->type_names, type)));
}

/* Section 3.2.1 makes this an error, and not a validity error. */
static void check_deterministic(xmlref_validator *validator, const model *content,
                                xmlref_string name)
{
    uint32_t type;
    if (xmlref_allocated(validator,
                         xmlref_model_ambiguity(&validator->dtd->models, content, &type)) &&
        xmlref_matcher_sound(validator) && type != NO_TYPE)
        xmlref_report(validator, RULE(DETERMINISTIC_CONTENT_MODEL), NULL,
                      "the content model of '%.*s%s' is not deterministic: a child '%.*s%s' can "
                      "match it in more than one place",
                      SHOWN(name), SHOWN(xmlref_table_key(&validator->dtd->type_names, type)));
}

/* [45] elementdecl, and VC: Unique Element Type Declaration */
void xmlref_declare_element(xmlref_validator *validator, const xmlref_event *event)
{
    const char *text = event->text.data;
    content_kind kind = *text == 'E'     ? EMPTY
                        : *text == 'A'   ? ANY
                        : text[1] == '#' ? MIXED
                                         : CHILDREN;
    element_type *type = find_or_add_type(validator, event->name);
    model content = {0};
    if (!type || (kind >= MIXED &&
                  !xmlref_allocated(validator, xmlref_model_compile(&validator->dtd->models,
                                                                    &content, event->text))))
        return;
    if (kind == MIXED)
        check_mixed(validator, &content, event->name);
    if (kind == CHILDREN)
        check_deterministic(validator, &content, event->name);
    if (type->kind != UNDECLARED) {
        xmlref_report(validator, RULE(VC_UNIQUE_ELEMENT_TYPE_DECLARATION), NULL,
                      "the element type '%.*s%s' is already declared", SHOWN(event->name));
        return;
    }
    type->kind = kind;
    type->content = content;
    type->external = event->flags & XMLREF_EXTERNAL;
    check_notation_on_empty(validator, type, event->name);
}

/* [57] EnumeratedType, and VC: No Duplicate Tokens. Only a list that has no fault and names no
 * notations is remembered, so that the others are checked at each declaration. */
static bool list_values(xmlref_validator *validator, const xmlref_event *event, definition *defined)
{
    xmlref_string text = event->attribute_type;
    size_t found = xmlref_table_find(&validator->dtd->enumerations, text);
    if (found != XMLREF_ABSENT) {
        defined->enumeration = *xmlref_table_value(&validator->dtd->enumerations, found);
        return true;
    }
    xmlref_table empty = {.allocator = validator->options.allocator};
    defined->enumeration = COUNT(&validator->dtd->value_sets, xmlref_table);
    if (!xmlref_buffer_append(&validator->dtd->value_sets, &empty, sizeof empty))
        return false;
    xmlref_table *values = ITEMS(&validator->dtd->value_sets, xmlref_table) + defined->enumeration;
    size_t skipped = strlen(defined->type->keyword);
    bool notations = defined->type->rule == RULE(VC_NOTATION_ATTRIBUTES), distinct = true;
    for (xmlref_string rest = {text.data + skipped, text.length - skipped - 1}; rest.data;) {
        xmlref_string value = next_token(&rest, '|');
        if (xmlref_table_find(values, value) != XMLREF_ABSENT) {
            distinct = false;
            xmlref_report(validator, RULE(VC_NO_DUPLICATE_TOKENS), event->attributes->name.data,
                          "the type of the attribute '%.*s%s' lists '%.*s%s' again",
                          SHOWN(event->attributes->name), SHOWN(value));
        } else if (!xmlref_table_add(values, value, 0)) {
            return false;
        } else if (notations) {
            xmlref_use_name(validator, &validator->notations, value, RULE(VC_NOTATION_ATTRIBUTES),
                            event->attributes->name.data);
        }
    }
    return notations || !distinct ||
           xmlref_table_add(&validator->dtd->enumerations, text, defined->enumeration);
}

/* VCs: ID Attribute Default, Attribute Default Value Syntactically Correct */
static bool check_default(xmlref_validator *validator, const definition *defined,
                          const xmlref_attribute *attribute)
{
    if (defined->type->rule != RULE(VC_ID))
        return xmlref_check_form(validator, defined, attribute,
                                 RULE(VC_ATTRIBUTE_DEFAULT_VALUE_SYNTACTICALLY_CORRECT));
    xmlref_report(validator, RULE(VC_ID_ATTRIBUTE_DEFAULT), attribute->name.data,
                  "the ID attribute '%.*s%s' has a default value; expected #IMPLIED or #REQUIRED",
                  SHOWN(attribute->name));
    return false;
}

/* VCs: One ID per Element Type, One Notation Per Element Type */
static void check_only_one(xmlref_validator *validator, const xmlref_event *event, bool *has_one,
                           xmlref_rule rule, const char *keyword)
{
    if (*has_one)
        xmlref_report(validator, rule, event->attributes->name.data,
                      "'%.*s%s' has one %s attribute already, so '%.*s%s' cannot be another",
                      SHOWN(event->name), keyword, SHOWN(event->attributes->name));
    *has_one = true;
}

static bool bind_attribute(xmlref_validator *validator, element_type *type,
                           const xmlref_attribute *attribute, definition *defined)
{
    size_t entry = type->attributes.count, number = COUNT(&validator->dtd->definitions, definition);
    defined->fixed_start = validator->dtd->fixed_values.length;
    defined->fixed_length = attribute->value.length;
    return (!defined->fixed ||
            xmlref_buffer_append_string(&validator->dtd->fixed_values, attribute->value)) &&
           (!defined->required || xmlref_buffer_append(&type->required, &entry, sizeof entry)) &&
           xmlref_buffer_append(&validator->dtd->definitions, defined, sizeof *defined) &&
           xmlref_table_add(&type->attributes, attribute->name, number);
}

/* [53] AttDef. One that is not binding must still be right in itself. */
void xmlref_declare_attribute(xmlref_validator *validator, const xmlref_event *event)
{
    const xmlref_attribute *attribute = event->attributes;
    definition defined = {.type = xmlref_attribute_type(event->attribute_type),
                          .required = xmlref_string_is(event->default_mode, "#REQUIRED"),
                          .fixed = xmlref_string_is(event->default_mode, "#FIXED"),
                          .external = event->flags & XMLREF_EXTERNAL};
    element_type *type = find_or_add_type(validator, event->name);
    if (!type || (defined.type->token == LISTED &&
                  !xmlref_allocated(validator, list_values(validator, event, &defined))))
        return;
    defined.bad_default = attribute->value.data && !check_default(validator, &defined, attribute);
    if (xmlref_table_find(&type->attributes, attribute->name) != XMLREF_ABSENT ||
        !xmlref_allocated(validator, bind_attribute(validator, type, attribute, &defined)))
        return;
    if (defined.type->rule == RULE(VC_ID))
        check_only_one(validator, event, &type->has_id, RULE(VC_ONE_ID_PER_ELEMENT_TYPE), "ID");
    if (defined.type->rule == RULE(VC_NOTATION_ATTRIBUTES)) {
        check_only_one(validator, event, &type->has_notation,
                       RULE(VC_ONE_NOTATION_PER_ELEMENT_TYPE), "NOTATION");
        check_notation_on_empty(validator, type, event->name);
    }
}

/* [76] NDataDecl, and VC: Notation Declared */
void xmlref_declare_entity(xmlref_validator *validator, const xmlref_event *event)
{
    if (!event->notation.data)
        return;
    xmlref_use_name(validator, &validator->notations, event->notation, RULE(VC_NOTATION_DECLARED),
                    event->notation.data);
    if (!(event->flags & XMLREF_REPEATED))
        xmlref_allocated(validator,
                         xmlref_table_add(&validator->dtd->unparsed_entities, event->name, 0));
}

/* [82] NotationDecl, and VC: Unique Notation Name */
void xmlref_declare_notation(xmlref_validator *validator, const xmlref_event *event)
{
    if (!xmlref_define_name(validator, &validator->notations, event->name))
        xmlref_report(validator, RULE(VC_UNIQUE_NOTATION_NAME), NULL,
                      "the notation '%.*s%s' is already declared", SHOWN(event->name));
}
