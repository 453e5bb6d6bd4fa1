#include "elements.h"

/* Section 3.3 and Namespaces, for a tag that needs more than its syntax checked. */
bool xmlref_complete_attributes(xmlref_parser *parser, const char *end)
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

const char *xmlref_too_deep(xmlref_parser *parser, const char *end)
{
    return xmlref_stop(parser, (fault){RULE(LIMIT_DEPTH), .at = parser->token, .end = end},
                       "elements nest deeper than the limit of %zu", parser->depth);
}

const char *xmlref_end_scope(xmlref_parser *parser, const char *end)
{
    xmlref_unbind(parser, starting_element(parser));
    return end;
}
