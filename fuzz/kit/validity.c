#include "kit/validity.h"

#include "xmlref/validate.h"

typedef struct validation {
    const asked_input *input;
    ruling found;
} validation;

static xmlref_resolution resolve(void *user, xmlref_request *wanted)
{
    const validation *v = user;
    const assay_entity *entity =
        assay_find_entity(v->input->request, wanted->base, wanted->system_id);
    if (!entity)
        return XMLREF_DECLINED;
    xmlref_buffer_append_string(wanted->bytes, entity->bytes);
    xmlref_buffer_append_text(wanted->name, entity->name);
    return XMLREF_LOADED;
}

static bool chooses(const asked_input *input, const char *choice)
{
    return *profile_flag(input->profile, input->suite, choice);
}

/* After an error, such as a content model that is not deterministic, results are undefined. */
static void note_problem(void *user, const xmlref_problem *problem)
{
    validation *v = user;
    const xmlref_rule_info *rule = xmlref_rule_describe(problem->rule);
    if (rule->kind != XMLREF_KIND_VALIDITY ||
        (problem->rule == XMLREF_RULE_NS_VALID && !chooses(v->input, "namespace-validating")))
        v->found.verdict = ASSAY_LIMIT;
    else if (v->found.verdict == ASSAY_ACCEPT)
        v->found = (ruling){.verdict = ASSAY_INVALID,
                            .rule = rule->id,
                            .message = keep_format("%s", problem->message),
                            .needs = v->found.needs};
}

ruling validity_rule(const asked_input *input)
{
    validation v = {input, reference_rule(input)};
    if (v.found.verdict != ASSAY_ACCEPT)
        return (ruling){.verdict = ASSAY_LIMIT};
    xmlref_options options = {.name = ASSAY_DOCUMENT_NAME,
                              .no_namespaces = !chooses(input, "namespaces"),
                              .allocator = &exiting_allocator,
                              .resolve = resolve,
                              .resolve_user = &v,
                              .report = note_problem,
                              .report_user = &v};
    xmlref_validator *validator = xmlref_validator_new(&options);
    xmlref_parser *parser = xmlref_parser_new(&options);
    xmlref_feed(parser, input->request->document.data, input->request->document.length, true);
    const xmlref_event *event;
    bool overridden = false;
    do {
        event = xmlref_next(parser);
        overridden |= (event->type == XMLREF_ATTRIBUTE_DECL || event->type == XMLREF_ENTITY_DECL) &&
                      event->flags & XMLREF_REPEATED;
    } while (xmlref_validate(validator, parser, event) && event->type > XMLREF_ERROR);
    /* Sections 3.3 and 4.2 do not say whether a declaration that is not binding is checked. */
    if (overridden || event->type == XMLREF_ERROR)
        v.found.verdict = ASSAY_LIMIT;
    xmlref_parser_free(parser);
    xmlref_validator_free(validator);
    return v.found;
}
