/* The public API: which check each event gets. */
#include "validator.h"

// clang-format off
#define BUFFERS(all)                                                                               \
    {&(all)->own.types, &(all)->own.definitions, &(all)->own.fixed_values, &(all)->own.value_sets, \
     &(all)->own.models.particles, &(all)->own.models.index, &(all)->own.models.states,            \
     &(all)->own.models.scratch, &(all)->notations.uses, &(all)->notations.excerpts,               \
     &(all)->ids.uses, &(all)->ids.excerpts, &(all)->root, &(all)->ancestors, &(all)->list,        \
     &(all)->draft, &(all)->message, NULL}
#define TABLES(all)                                                                                \
    {&(all)->own.type_names, &(all)->own.enumerations, &(all)->own.unparsed_entities,              \
     &(all)->notations.names, &(all)->ids.names, NULL}
// clang-format on

xmlref_validator *xmlref_validator_new(xmlref_options *options)
{
    xmlref_validator *validator = xmlref_resize(options->allocator, NULL, sizeof *validator);
    if (!validator)
        return NULL;
    *validator = (xmlref_validator){
        .options = *options,
        .dtd = &validator->own,
        .own.models = {.types = &validator->own.type_names, .credit = FIRST_CREDIT}};
    for (xmlref_buffer **buffer = (xmlref_buffer *[])BUFFERS(validator); *buffer; buffer++)
        (*buffer)->allocator = options->allocator;
    for (xmlref_table **table = (xmlref_table *[])TABLES(validator); *table; table++)
        (*table)->allocator = options->allocator;
    options->validity_facts = true;
    options->report = xmlref_relay_problem;
    options->report_user = validator;
    return validator;
}

void xmlref_validator_free(xmlref_validator *validator)
{
    if (!validator)
        return;
    for (size_t i = 0; i < COUNT(&validator->own.types, element_type); i++) {
        xmlref_table_free(&ITEMS(&validator->own.types, element_type)[i].attributes);
        xmlref_buffer_free(&ITEMS(&validator->own.types, element_type)[i].required);
    }
    for (size_t i = 0; i < COUNT(&validator->own.value_sets, xmlref_table); i++)
        xmlref_table_free(&ITEMS(&validator->own.value_sets, xmlref_table)[i]);
    for (xmlref_buffer **buffer = (xmlref_buffer *[])BUFFERS(validator); *buffer; buffer++)
        xmlref_buffer_free(*buffer);
    for (xmlref_table **table = (xmlref_table *[])TABLES(validator); *table; table++)
        xmlref_table_free(*table);
    xmlref_resize(validator->options.allocator, validator, 0);
}

void xmlref_validator_borrow(xmlref_validator *validator, xmlref_validator *lender)
{
    matcher *models = &lender->own.models;
    validator->dtd = &lender->own;
    models->credit = lender->own.credit;
    models->states.length = 0;
    models->states.failed = models->scratch.failed = false;
}

/* Section 5.1: a validating processor reads every entity. The parser reports an undeclared one. */
static void check_skipped(xmlref_validator *validator, const xmlref_event *event)
{
    if (!(event->flags & XMLREF_UNDECLARED))
        xmlref_report(validator, RULE(ENTITY_UNREADABLE), NULL,
                      "validation needs the entity '%.*s%s', which was not read",
                      SHOWN(event->name));
    xmlref_check_not_empty(validator, "an entity reference");
}

static void start_doctype(xmlref_validator *validator, const xmlref_event *event)
{
    validator->has_doctype = true;
    /* A document without a DOCTYPE has made no claim about the DTD that the caller supplies. */
    if (event->name.data)
        xmlref_allocated(validator, xmlref_buffer_append_string(&validator->root, event->name));
    else
        validator->standalone = false;
}

static void end_doctype(xmlref_validator *validator, const xmlref_event *event)
{
    if (event->flags & XMLREF_INCOMPLETE)
        xmlref_report(validator, RULE(ENTITY_UNREADABLE), NULL,
                      "validation needs the external part of the DTD, which was not read");
    xmlref_check_uses(validator, &validator->notations, "the DTD does not declare the notation");
    validator->dtd->credit = validator->dtd->models.credit;
}

static void check_other(xmlref_validator *validator, const xmlref_event *event)
{
    switch (event->type) {
    case XMLREF_START_CDATA:
        xmlref_check_not_data(validator, NULL, "a CDATA section");
        break;
    case XMLREF_COMMENT:
        xmlref_check_not_empty(validator, "a comment");
        break;
    case XMLREF_PI:
        xmlref_check_not_empty(validator, "a processing instruction");
        break;
    case XMLREF_ENTERED_ENTITY:
        xmlref_check_not_empty(validator, "an entity reference");
        break;
    case XMLREF_SKIPPED_ENTITY:
        check_skipped(validator, event);
        break;
    case XMLREF_XML_DECL:
        validator->standalone = xmlref_string_is(event->standalone, "yes");
        break;
    case XMLREF_START_DOCTYPE:
        start_doctype(validator, event);
        break;
    case XMLREF_END_DOCTYPE:
        end_doctype(validator, event);
        break;
    case XMLREF_ELEMENT_DECL:
        xmlref_declare_element(validator, event);
        break;
    case XMLREF_ATTRIBUTE_DECL:
        xmlref_declare_attribute(validator, event);
        break;
    case XMLREF_ENTITY_DECL:
        xmlref_declare_entity(validator, event);
        break;
    case XMLREF_NOTATION_DECL:
        xmlref_declare_notation(validator, event);
        break;
    case XMLREF_END_DOCUMENT:
        validator->ended = true;
        xmlref_check_uses(validator, &validator->ids, "no element has the ID");
        break;
    default:
        break;
    }
}

bool xmlref_validate(xmlref_validator *validator, xmlref_parser *parser, const xmlref_event *event)
{
    validator->parser = parser;
    if (validator->stopped || validator->ended)
        return !validator->stopped;
    if (event->type == XMLREF_TEXT) {
        xmlref_check_text(validator, event);
    } else if (event->type == XMLREF_END_ELEMENT) {
        xmlref_check_end(validator);
    } else if (event->type != XMLREF_START_ELEMENT) {
        check_other(validator, event);
    } else if (validator->has_doctype) {
        xmlref_check_start(validator, event);
    } else {
        /* To go on would only be to say of every name that it is not declared. */
        xmlref_report(validator, RULE(DOCTYPE_REQUIRED), NULL,
                      "the document has no DOCTYPE, so it cannot be valid");
        validator->ended = true;
    }
    return !validator->stopped;
}

bool xmlref_is_valid(const xmlref_validator *validator)
{
    return validator->ended && !validator->invalid;
}

bool xmlref_in_element_content(const xmlref_validator *validator)
{
    return validator->current.kind == CHILDREN;
}
