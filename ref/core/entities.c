/* Declared entities, and the stack of those being read: sections 4.2 to 4.4. */
#include "grammar.h"

enum { FREE_EXPANSION = 8 << 20 };

entity *xmlref_find_entity(xmlref_parser *parser, entity_kind kind, xmlref_string name)
{
    if (!parser->dtd)
        return NULL;
    xmlref_table *names = &parser->dtd->entity_names[kind];
    size_t found = xmlref_table_find(names, name);
    return found == XMLREF_ABSENT
               ? NULL
               : ITEMS(&parser->dtd->entities, entity *)[*xmlref_table_value(names, found)];
}

/* Copies a string into zeroed memory, and moves on past the NUL that follows it there. */
static xmlref_string store(char **free_space, xmlref_string string)
{
    if (string.data)
        string.data = memcpy(*free_space, string.data, string.length);
    *free_space += string.length + 1;
    return string;
}

entity *xmlref_add_entity(xmlref_parser *parser, entity_kind kind)
{
    const xmlref_event *event = &parser->event;
    dtd *declared = parser->dtd;
    size_t size = sizeof(entity) + event->name.length + event->system_id.length +
                  event->public_id.length + event->text.length + 4 + SCAN_PADDING;
    entity *added = NULL;
    if (!reserve(parser, &declared->entities, sizeof(void *)) ||
        !(added = xmlref_resize(parser->options.allocator, NULL, size))) {
        xmlref_out_of_memory(parser);
        return NULL;
    }
    char *free_space = (char *)memset(added, 0, size) + sizeof(entity);
    added->name = store(&free_space, event->name);
    added->system_id = store(&free_space, event->system_id).data;
    added->public_id = store(&free_space, event->public_id).data;
    added->text = store(&free_space, event->text);
    added->base = declared->declaration_base;
    added->kind = kind;
    added->plain = added->text.data && !*scan_to_any(added->text.data, '<', '&', ']');
    added->source_name.allocator = parser->options.allocator;
    size_t number = declared->entities.length / sizeof(void *);
    append(parser, &declared->entities, &added, sizeof(void *));
    return kind == EXTERNAL_SUBSET ||
                   add(parser, &declared->entity_names[kind], event->name, number)
               ? added
               : NULL;
}

void xmlref_free_entities(xmlref_parser *parser)
{
    dtd *declared = parser->dtd;
    for (size_t i = 0; i < declared->entities.length / sizeof(void *); i++) {
        entity *each = ITEMS(&declared->entities, entity *)[i];
        if (each->source)
            xmlref_source_free(each->source);
        xmlref_buffer_free(&each->source_name);
        xmlref_resize(parser->options.allocator, each->source, 0);
        xmlref_resize(parser->options.allocator, each, 0);
    }
    xmlref_buffer_free(&declared->entities);
    xmlref_table_free(&declared->resources);
    xmlref_table_free(&declared->entity_names[GENERAL_ENTITY]);
    xmlref_table_free(&declared->entity_names[PARAMETER_ENTITY]);
}

/* The input counts only as far as the outermost reference, so the limit is met at the same place
 * however much more has arrived. */
bool xmlref_count_expansion(xmlref_parser *parser, size_t length, const char *at)
{
    parser->attempt.expanded += length;
    parser->expanded += length;
    parser->work += length;
    if (likely(parser->expanded <= FREE_EXPANSION))
        return true;
    const char *outermost = parser->frames.length ? ITEMS(&parser->frames, frame)->resume : at;
    uint64_t input = source_offset(&parser->document, outermost) + parser->loaded + 1;
    return parser->expanded / input < parser->options.limits.expansion ||
           xmlref_stop(parser, (fault){RULE(LIMIT_EXPANSION), .at = at},
                       "entities and attribute defaults expand to more than the limit of %zu times "
                       "the input",
                       parser->options.limits.expansion);
}

static const char *switch_frame(xmlref_parser *parser, const char *p)
{
    parser->token = p;
    xmlref_set_watch(parser);
    return p;
}

static bool push_frame(xmlref_parser *parser, entity *target, const char *at, const char *resume)
{
    frame *current = &parser->frame;
    if (COUNT(&parser->frames, frame) == parser->options.limits.depth)
        return xmlref_stop(parser, (fault){RULE(LIMIT_DEPTH), .at = at},
                           "entities nest deeper than the limit of %zu",
                           parser->options.limits.depth);
    current->resume = resume;
    current->token = parser->token;
    if (!append(parser, &parser->frames, current, sizeof *current))
        return false;
    current->entity = target;
    current->anchor = target->source ? NULL : current->anchor ? current->anchor : at;
    current->source = target->source ? target->source : current->source;
    current->serial = ++parser->frame_serial;
    current->depth = parser->depth;
    current->external |= target->source != NULL;
    current->in_parameter |= target->kind != GENERAL_ENTITY;
    current->whole = current->no_pi_end = false;
    target->open = true;
    return true;
}

const char *xmlref_leave_entity(xmlref_parser *parser)
{
    if (!parser->frame.anchor) {
        if (!xmlref_report_flaws(parser, parser->frame.end + 1))
            return NULL;
        parser->work += parser->frame.source->work;
        parser->frame.source->work = 0;
    }
    parser->frame.entity->open = false;
    parser->frame = *LAST(&parser->frames, frame);
    parser->frames.length -= sizeof(frame);
    switch_frame(parser, parser->frame.token);
    return parser->frame.resume;
}

/* Decodes as far as the source will go, and returns the place `offset` bytes into it. */
static const char *decode_entity(xmlref_parser *parser, size_t offset)
{
    source *from = parser->frame.source;
    while (xmlref_source_decode(from, NULL))
        continue;
    if (from->failed)
        return xmlref_out_of_memory(parser);
    parser->frame.end = source_end(from);
    return switch_frame(parser, from->text.data + offset);
}

/* [30] extSubset ::= TextDecl? extSubsetDecl, and likewise for every external entity */
static const char *read_entity(xmlref_parser *parser, entity *target, xmlref_string bytes)
{
    source *from = target->source;
    xmlref_source_init(from, target->source_name.data, parser->options.allocator);
    from->input = bytes;
    from->last = true;
    from->xml11 = parser->document.xml11;
    const char *p = decode_entity(parser, 0);
    if (p && from->phase == PAUSED && (p = xmlref_xml_decl(parser, p)))
        p = decode_entity(parser, (size_t)(p - from->text.data));
    if (!p)
        return NULL;
    target->text = span(p, parser->frame.end);
    /* A resource is input once. Under another entity's name, it is expansion. */
    xmlref_string name = xmlref_string_of(from->name);
    if (xmlref_table_find(&parser->dtd->resources, name) != XMLREF_ABSENT)
        return xmlref_count_expansion(parser, from->text.length, p) ? p : NULL;
    parser->loaded += from->text.length;
    return add(parser, &parser->dtd->resources, name, 0) ? p : NULL;
}

/* The general entities are copied, since reading one changes it. */
static bool borrow_subset(xmlref_parser *parser, xmlref_parser *lender)
{
    dtd *lent = parser->dtd->lent = lender->dtd;
    parser->dtd->incomplete |= lent->incomplete;
    parser->dtd->matters = lent->matters;
    parser->loaded += lender->loaded;
    parser->expanded += lender->expanded;
    for (size_t i = 0; i < lent->entities.length / sizeof(void *); i++) {
        const entity *original = ITEMS(&lent->entities, entity *)[i];
        if (original->kind != GENERAL_ENTITY ||
            xmlref_find_entity(parser, GENERAL_ENTITY, original->name))
            continue;
        parser->event.name = original->name;
        parser->event.text = original->text;
        parser->event.system_id = xmlref_string_of(original->system_id);
        parser->event.public_id = xmlref_string_of(original->public_id);
        entity *copy = xmlref_add_entity(parser, GENERAL_ENTITY);
        if (!copy)
            return false;
        copy->base = original->base;
        copy->unparsed = original->unparsed;
        copy->declined = original->declined;
    }
    return true;
}

/* Asks the resolver. Returns false if the parse stops. */
static bool request_entity(xmlref_parser *parser, entity *target, const char *at,
                           xmlref_buffer *bytes)
{
    const xmlref_options *options = &parser->options;
    xmlref_buffer *name = &target->source_name;
    xmlref_request request = {.system_id = target->system_id,
                              .public_id = target->public_id,
                              .base = target->base,
                              .parameter = target->kind != GENERAL_ENTITY,
                              .bytes = bytes,
                              .name = name,
                              .subset = target->kind == EXTERNAL_SUBSET};
    xmlref_resolution resolution =
        options->resolve ? options->resolve(options->resolve_user, &request) : XMLREF_DECLINED;
    if ((target->declined = resolution == XMLREF_DECLINED))
        return true;
    if (resolution == XMLREF_LENT)
        return borrow_subset(parser, request.lender);
    if (bytes->failed || name->failed || !xmlref_buffer_append(name, "", 1))
        return xmlref_out_of_memory(parser);
    if (resolution == XMLREF_FAILED)
        return xmlref_stop(parser, (fault){RULE(ENTITY_UNREADABLE), .at = at},
                           "cannot read '%.*s': %s", SHOWN(xmlref_string_of(target->system_id)),
                           name->data);
    if (!(target->source = xmlref_resize(options->allocator, NULL, sizeof(source))))
        return xmlref_out_of_memory(parser);
    *target->source = (source){0};
    return true;
}

static const char *load_entity(xmlref_parser *parser, entity *target, const char *at,
                               const char *resume)
{
    xmlref_buffer bytes = {.allocator = parser->options.allocator};
    const char *p = request_entity(parser, target, at, &bytes) ? resume : NULL;
    if (p && target->source)
        p = push_frame(parser, target, at, resume)
                ? read_entity(parser, target, xmlref_buffer_string(&bytes))
                : NULL;
    xmlref_buffer_free(&bytes);
    return p;
}

const char *xmlref_enter_entity(xmlref_parser *parser, entity *target, const char *at,
                                const char *resume)
{
    if (resume > parser->watch && !xmlref_check_token(parser, resume))
        return NULL;
    if (target->declined)
        return resume;
    if (!target->text.data)
        return load_entity(parser, target, at, resume);
    if (!xmlref_count_expansion(parser, target->text.length, at) ||
        !push_frame(parser, target, at, resume))
        return NULL;
    parser->frame.end = target->text.data + target->text.length;
    return switch_frame(parser, target->text.data);
}
