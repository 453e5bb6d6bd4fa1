#include "xmlref/sax.h"

#include "core/characters.h"
#include "xmlref/table.h"

struct xmlref_sax {
    xmlref_handlers on;
    void *user;
    xmlref_parser *parser;
    xmlref_sax_status status;
    bool ended;

    size_t depth;
    xmlref_table prefixes; /* those in scope, each with the depth of its element */
    xmlref_buffer names, attributes;
    xmlref_buffer white; /* with which the run of text began */
    bool run_has_words;
};

static bool run_out_of_memory(xmlref_sax *sax)
{
    sax->status = XMLREF_SAX_OUT_OF_MEMORY;
    return false;
}

/* The run is more than white space, so what was held back is due. */
static bool keep_run(xmlref_sax *sax)
{
    xmlref_string white = xmlref_buffer_string(&sax->white);
    sax->run_has_words = true;
    sax->white.length = 0;
    return !white.length || sax->on.text(sax->user, white);
}

static bool give_text(xmlref_sax *sax, xmlref_string text)
{
    if (!sax->on.text)
        return true;
    if (!sax->on.skip_white || sax->run_has_words)
        return sax->on.text(sax->user, text);
    for (size_t i = 0; i < text.length; i++)
        if (!is_space(text.data[i]))
            return keep_run(sax) && sax->on.text(sax->user, text);
    return xmlref_buffer_append_string(&sax->white, text) || run_out_of_memory(sax);
}

static void end_run(xmlref_sax *sax)
{
    sax->white.length = 0;
    sax->run_has_words = false;
}

/* `names` has room. */
static void fold_name(xmlref_buffer *names, xmlref_string *name, xmlref_string *local)
{
    char *copy = names->data + names->length;
    for (size_t i = 0; i < name->length; i++)
        copy[i] = (char)(name->data[i] - (in_range((uint8_t)name->data[i], 'a', 'z') ? 0x20 : 0));
    names->length += name->length;
    name->data = copy;
    local->data = copy + name->length - local->length;
}

static bool fold_tag(xmlref_sax *sax, xmlref_event *tag)
{
    size_t count = tag->type == XMLREF_START_ELEMENT ? tag->attribute_count : 0;
    size_t length = tag->name.length;
    for (size_t i = 0; i < count; i++)
        length += tag->attributes[i].name.length;
    sax->names.length = sax->attributes.length = 0;
    if (!xmlref_buffer_reserve(&sax->names, length) ||
        !xmlref_buffer_append(&sax->attributes, tag->attributes, count * sizeof *tag->attributes))
        return run_out_of_memory(sax);
    xmlref_attribute *attributes = (void *)sax->attributes.data;
    fold_name(&sax->names, &tag->name, &tag->local);
    for (size_t i = 0; i < count; i++)
        fold_name(&sax->names, &attributes[i].name, &attributes[i].local);
    tag->attributes = attributes;
    return true;
}

static bool start_namespaces(xmlref_sax *sax, const xmlref_event *tag)
{
    for (size_t i = 0; i < tag->attribute_count; i++) {
        const xmlref_attribute *given = &tag->attributes[i];
        if (!xmlref_string_is(given->uri, "http://www.w3.org/2000/xmlns/"))
            continue;
        xmlref_string prefix =
            given->local.length < given->name.length ? given->local : xmlref_string_of("");
        if (sax->on.end_namespace && !xmlref_table_add(&sax->prefixes, prefix, sax->depth))
            return run_out_of_memory(sax);
        if (sax->on.start_namespace && !sax->on.start_namespace(sax->user, prefix, given->value))
            return false;
    }
    return true;
}

static bool end_namespaces(xmlref_sax *sax)
{
    xmlref_table *prefixes = &sax->prefixes;
    while (prefixes->count && *xmlref_table_value(prefixes, prefixes->count - 1) > sax->depth) {
        if (!sax->on.end_namespace(sax->user, xmlref_table_key(prefixes, prefixes->count - 1)))
            return false;
        xmlref_table_truncate(prefixes, prefixes->count - 1);
    }
    return true;
}

static bool give_tag(xmlref_sax *sax, const xmlref_event *tag)
{
    const xmlref_handlers *on = &sax->on;
    xmlref_event folded;
    if (on->fold_case) {
        folded = *tag;
        tag = &folded;
        if (!fold_tag(sax, &folded))
            return false;
    }
    if (tag->type == XMLREF_END_ELEMENT) {
        sax->depth--;
        return (!on->end_element || on->end_element(sax->user, tag)) && end_namespaces(sax);
    }
    sax->depth++;
    return ((!on->start_namespace && !on->end_namespace) || start_namespaces(sax, tag)) &&
           (!on->start_element || on->start_element(sax->user, tag));
}

static bool give_skipped_entity(xmlref_sax *sax, xmlref_string name)
{
    if (sax->on.skipped_entity)
        return keep_run(sax) && sax->on.skipped_entity(sax->user, name);
    return give_text(sax, xmlref_string_of("&")) && give_text(sax, name) &&
           give_text(sax, xmlref_string_of(";"));
}

static bool give_event(xmlref_sax *sax, const xmlref_event *event)
{
    switch (event->type) {
    case XMLREF_TEXT:
        return give_text(sax, event->text);
    case XMLREF_START_ELEMENT:
    case XMLREF_END_ELEMENT:
        end_run(sax);
        return give_tag(sax, event);
    case XMLREF_COMMENT:
        end_run(sax);
        return !sax->on.comment || sax->on.comment(sax->user, event->text);
    case XMLREF_PI:
        end_run(sax);
        return !sax->on.pi || sax->on.pi(sax->user, event->name, event->text);
    case XMLREF_SKIPPED_ENTITY:
        return event->flags & XMLREF_PARAMETER || give_skipped_entity(sax, event->name);
    default:
        return true;
    }
}

xmlref_sax_status xmlref_sax_parse(xmlref_sax *sax, const void *bytes, size_t length, bool last)
{
    if (sax->status || sax->ended)
        return sax->status;
    sax->ended = last;
    xmlref_feed(sax->parser, bytes, length, last);
    const xmlref_event *event;
    while ((event = xmlref_next(sax->parser))->type > XMLREF_ERROR)
        if (!give_event(sax, event))
            return sax->status = sax->status ? sax->status : XMLREF_SAX_STOPPED;
    return sax->status = event->type == XMLREF_ERROR ? XMLREF_SAX_ERROR : XMLREF_SAX_OK;
}

xmlref_parser *xmlref_sax_parser(const xmlref_sax *sax)
{
    return sax->parser;
}

xmlref_sax *xmlref_sax_new(const xmlref_handlers *handlers, void *user,
                           const xmlref_options *options)
{
    const xmlref_allocator *allocator = options ? options->allocator : NULL;
    xmlref_sax *sax = xmlref_resize(allocator, NULL, sizeof *sax);
    if (!sax)
        return NULL;
    *sax = (xmlref_sax){.on = *handlers, .user = user, .prefixes.allocator = allocator};
    sax->names = sax->attributes = sax->white = (xmlref_buffer){.allocator = allocator};
    if ((sax->parser = xmlref_parser_new(options)))
        return sax;
    xmlref_sax_free(sax);
    return NULL;
}

void xmlref_sax_free(xmlref_sax *sax)
{
    if (!sax)
        return;
    xmlref_parser_free(sax->parser);
    xmlref_table_free(&sax->prefixes);
    xmlref_buffer_free(&sax->names);
    xmlref_buffer_free(&sax->attributes);
    xmlref_buffer_free(&sax->white);
    xmlref_resize(sax->white.allocator, sax, 0);
}
