#include "elements.h"

/* Section 3.3 and Namespaces, for a tag that needs more than its syntax checked. */
static bool complete_attributes(xmlref_parser *parser, const char *end)
{
    parser->tag_end = end;
    parser->qualified |= parser->may_repeat && parser->prefixed;
    if (unlikely(end > parser->watch) && !xmlref_check_token(parser, end))
        return false;
    if (parser->rebuilt)
        xmlref_place_values(parser);
    if (parser->qualified && !xmlref_check_qnames(parser))
        return false;
    if (parser->may_repeat && !xmlref_check_unique(parser, false))
        return false;
    if (parser->dtd && !xmlref_apply_definitions(parser))
        return false;
    return !parser->qualified || parser->options.no_namespaces ||
           (xmlref_declare_namespaces(parser) && xmlref_resolve_names(parser));
}

const char *xmlref_open_any_element(xmlref_parser *parser, const char *end)
{
    const xmlref_event *event = &parser->event;
    if (parser->depth == parser->options.limits.depth)
        return xmlref_stop(parser, (fault){RULE(LIMIT_DEPTH), .at = parser->token, .end = end},
                           "elements nest deeper than the limit of %zu", parser->depth);
    if (!reserve(parser, &parser->elements, sizeof(element)) ||
        !reserve(parser, &parser->names, event->name.length + SCAN_PADDING))
        return NULL;
    parser->element_room += parser->element_room == parser->depth;
    starting_element(parser)->uri = event->local.data == event->name.data
                                        ? parser->default_uri
                                        : known_uri(parser, event->name.data, event->local.data);
    starting_element(parser)->prefix_count = parser->prefixes.count;
    return complete_attributes(parser, end) ? xmlref_push_element(parser, end) : NULL;
}

const char *xmlref_end_scope(xmlref_parser *parser, const char *end)
{
    xmlref_unbind(parser, starting_element(parser));
    return end;
}
