#include "elements.h"

/* Section 3.3 and Namespaces, for a tag that needs more than its syntax checked. */
static bool complete_attributes(xmlref_parser *parser, const char *end)
{
    parser->tag_end = end;
    if (unlikely(end > parser->watch) && !xmlref_check_token(parser, end))
        return false;
    if (parser->rebuilt)
        xmlref_place_values(parser);
    if (parser->doubtful && !(xmlref_check_qnames(parser) && xmlref_check_unique(parser, false)))
        return false;
    if (parser->dtd && !xmlref_apply_definitions(parser))
        return false;
    return !parser->doubtful || parser->options.no_namespaces ||
           (xmlref_declare_namespaces(parser) && xmlref_resolve_names(parser));
}

static bool make_room(xmlref_parser *parser, const char *end)
{
    xmlref_buffer *elements = &parser->elements;
    size_t limit = parser->options.limits.depth;
    if (parser->depth == limit)
        return xmlref_stop(parser, (fault){RULE(LIMIT_DEPTH), .at = parser->token, .end = end},
                           "elements nest deeper than the limit of %zu", limit);
    if (!reserve(parser, elements, (parser->depth + 1) * sizeof(element)))
        return false;
    size_t room = elements->capacity / sizeof(element);
    parser->element_room = room < limit ? room : limit;
    parser->starting = ITEMS(elements, element) + parser->depth;
    return true;
}

const char *xmlref_open_any_element(xmlref_parser *parser, const char *end)
{
    if (parser->depth == parser->element_room && !make_room(parser, end))
        return NULL;
    parser->starting->prefix_count = parser->prefixes.count;
    return complete_attributes(parser, end) ? xmlref_push_element(parser, end) : NULL;
}

/* The copies stand one after another, so all can be found again if `names` moves. */
bool xmlref_copy_names(xmlref_parser *parser, size_t first)
{
    static const char padding[BLOCK];
    element *open = ITEMS(&parser->elements, element);
    xmlref_buffer *names = &parser->names;
    size_t capacity = names->capacity;
    if (first == parser->depth)
        return true;
    size_t start = names->length =
        first ? (size_t)(open[first - 1].name.data - names->data) + open[first - 1].name.length : 0;
    for (size_t i = first; i < parser->depth; i++)
        if (!append_string(parser, names, open[i].name))
            return false;
    if (!append(parser, names, padding, sizeof padding))
        return false;
    if (names->capacity != capacity)
        first = start = 0;
    for (size_t i = first; i < parser->depth; i++) {
        open[i].name.data = names->data + start;
        start += open[i].name.length;
        open[i].local.data = names->data + start - open[i].local.length;
    }
    return true;
}
