/* Elements and their content: VC: Element Valid. */
#include "validator.h"

static xmlref_string current_name(const xmlref_validator *validator)
{
    return xmlref_table_key(&validator->dtd->type_names, validator->current.type);
}

static const model *current_model(const xmlref_validator *validator)
{
    return &type_numbered(validator, validator->current.type)->content;
}

/* Reports that `what`, named `name` if that is present, stands where the model has no place for it,
 * and says what could have come. */
static void report_unexpected(xmlref_validator *validator, const char *at, const char *what,
                              xmlref_string name)
{
    const open_element *current = &validator->current;
    const model *content = current_model(validator);
    uint32_t types[LISTED_NAMES + 1];
    xmlref_string names[LISTED_NAMES + 1];
    size_t count = xmlref_model_expected(&validator->dtd->models, content, current->state, types,
                                         LISTED_NAMES + 1);
    if (!xmlref_matcher_sound(validator))
        return;
    for (size_t i = 0; i < count; i++)
        names[i] = xmlref_table_key(&validator->dtd->type_names, types[i]);
    const char *more = "", *quote = name.length ? "'" : "";
    if (current->kind == MIXED)
        more = count ? ", or text" : "only text";
    else if (xmlref_model_may_end(&validator->dtd->models, content, current->state))
        more = count ? ", or the end tag" : "the end tag";
    xmlref_report(validator, RULE(VC_ELEMENT_VALID), at,
                  "in '%.*s%s', expected %s%s, found %s%s%.*s%s%s", SHOWN(current_name(validator)),
                  xmlref_list_names(validator, names, count, "or"), more, what, quote, SHOWN(name),
                  quote);
}

/* Clause 1: EMPTY allows nothing at all. */
void xmlref_check_not_empty(xmlref_validator *validator, const char *what)
{
    if (validator->current.kind != EMPTY)
        return;
    xmlref_report(validator, RULE(VC_ELEMENT_VALID), NULL, "'%.*s%s' is declared EMPTY, but has %s",
                  SHOWN(current_name(validator)), what);
    validator->current.kind = UNDECLARED;
}

/* Clause 2: between child elements only literal white space is allowed. A run of text is one
 * mistake, in however many pieces it comes. */
void xmlref_check_not_data(xmlref_validator *validator, const char *at, const char *what)
{
    open_element *current = &validator->current;
    xmlref_check_not_empty(validator, what);
    if (current->kind == CHILDREN && !current->stray_text)
        report_unexpected(validator, at, what, xmlref_string_of(""));
    current->stray_text = true;
}

void xmlref_check_text(xmlref_validator *validator, const xmlref_event *event)
{
    open_element *current = &validator->current;
    const char *p = event->text.data, *end = p + event->text.length;
    if (event->flags & XMLREF_REFERENCE) {
        xmlref_check_not_data(validator, NULL, "a reference to a character");
        return;
    }
    if (current->kind == EMPTY)
        xmlref_check_not_empty(validator, "text or white space");
    if (current->kind != CHILDREN || current->stray_text)
        return;
    while (p < end && (*p == '\t' || *p == ' ' || *p == '\n' || *p == '\r'))
        p++;
    if (current->no_space && p > event->text.data) {
        current->no_space = false;
        xmlref_report(validator, RULE(VC_STANDALONE_DOCUMENT_DECLARATION), NULL,
                      "the document says that it is standalone, but only an external declaration "
                      "shows that white space in '%.*s%s' is not data",
                      SHOWN(current_name(validator)));
    }
    if (p < end)
        xmlref_check_not_data(validator, p, "text");
}

/* Clauses 2 and 3: the children match the model. */
static void check_child(xmlref_validator *validator, uint32_t type, xmlref_string name)
{
    matcher *models = &validator->dtd->models;
    const model *content = current_model(validator);
    size_t state = validator->current.state;
    if (xmlref_model_step(models, content, state, type) || !xmlref_matcher_sound(validator))
        return;
    report_unexpected(validator, NULL, "", name);
    xmlref_model_recover(models, content, state, type);
}

/* VC: Root Element Type. A DTD that the caller supplies does not say which is the root. */
static void check_root(xmlref_validator *validator, xmlref_string name)
{
    xmlref_string root = xmlref_buffer_string(&validator->root);
    if (root.length && !xmlref_string_equal(name, root))
        xmlref_report(validator, RULE(VC_ROOT_ELEMENT_TYPE), NULL,
                      "the root element is '%.*s%s', but the DOCTYPE names '%.*s%s'", SHOWN(name),
                      SHOWN(root));
}

void xmlref_check_start(xmlref_validator *validator, const xmlref_event *event)
{
    open_element *current = &validator->current;
    xmlref_buffer *states = &validator->dtd->models.states;
    uint32_t number = (uint32_t)xmlref_table_find(&validator->dtd->type_names, event->name),
             start = 0;
    element_type *type = type_numbered(validator, number);
    content_kind kind = type ? type->kind : UNDECLARED;
    if (current->kind >= MIXED)
        check_child(validator, number, event->name);
    else if (!validator->ancestors.length)
        check_root(validator, event->name);
    else
        xmlref_check_not_empty(validator, "a child element");
    if (kind == UNDECLARED)
        xmlref_report(validator, RULE(VC_ELEMENT_VALID), NULL,
                      "the element type '%.*s%s' is not declared", SHOWN(event->name));
    xmlref_check_attributes(validator, type, event);
    current->stray_text = false;
    xmlref_allocated(validator,
                     xmlref_buffer_append(&validator->ancestors, current, sizeof *current));
    *current = (open_element){.kind = kind,
                              .type = number,
                              .state = COUNT(states, uint32_t),
                              .no_space = validator->standalone && type && type->external};
    xmlref_buffer_append(states, &start, sizeof start);
    xmlref_matcher_sound(validator);
}

void xmlref_check_end(xmlref_validator *validator)
{
    open_element *current = &validator->current;
    xmlref_buffer *ancestors = &validator->ancestors;
    if (current->kind == CHILDREN &&
        !xmlref_model_may_end(&validator->dtd->models, current_model(validator), current->state))
        report_unexpected(validator, NULL, "the end of the element", xmlref_string_of(""));
    validator->dtd->models.states.length = current->state * sizeof(uint32_t);
    ancestors->length -= sizeof *current;
    *current = ITEMS(ancestors, open_element)[COUNT(ancestors, open_element)];
}
