#include "strict/audit.h"

#include "target.h"

static xmlref_resolution resolve(void *user, xmlref_request *request)
{
    if (*request->system_id == '!')
        return XMLREF_FAILED;
    xmlref_string bytes = audit_entity(user, request->system_id);
    if (!bytes.data)
        return XMLREF_DECLINED;
    xmlref_buffer_append_string(request->bytes, bytes);
    xmlref_buffer_append_text(request->name, request->system_id);
    return XMLREF_LOADED;
}

static void audit_event(audit *a, const xmlref_event *event)
{
    switch (event->type) {
    case XMLREF_START_ELEMENT:
        audit_start(a, event->name);
        for (size_t i = 0; i < event->attribute_count; i++) {
            audit_string(event->attributes[i].name);
            audit_string(event->attributes[i].value);
        }
        break;
    case XMLREF_END_ELEMENT:
        audit_end(a, event->name);
        break;
    case XMLREF_TEXT:
        audit_text(a, event->text);
        break;
    case XMLREF_PI:
    case XMLREF_ENTITY_DECL:
        audit_string(event->name);
        audit_string(event->text);
        break;
    case XMLREF_COMMENT:
        audit_string(event->text);
        break;
    default:
        break;
    }
}

static audit_verdict audit_error(const xmlref_problem *error)
{
    audit_string(xmlref_string_of(error->message));
    require(*error->message && error->excerpt_offset <= error->excerpt.length,
            "an error has a message and lies in its excerpt");
    return error->rule == XMLREF_RULE_OUT_OF_MEMORY ? OUT_OF_MEMORY : REJECTED;
}

audit_verdict parse_audited(audit *a)
{
    xmlref_allocator allocator = {audit_resize, a};
    xmlref_options options = a->setup->options;
    options.liberal = false;
    options.allocator = &allocator;
    options.resolve = resolve;
    options.resolve_user = a;
    xmlref_parser *parser = xmlref_parser_new(&options);
    if (!parser)
        return OUT_OF_MEMORY;
    xmlref_feed(parser, a->setup->document.data, a->setup->document.length, true);
    const xmlref_event *event;
    while ((event = xmlref_next(parser))->type > XMLREF_ERROR)
        audit_event(a, event);
    require(event->type != XMLREF_NEED_INPUT, "the last piece ends the parse");
    audit_verdict verdict =
        event->type == XMLREF_ERROR ? audit_error(xmlref_error(parser)) : ACCEPTED;
    xmlref_parser_free(parser);
    return verdict;
}
