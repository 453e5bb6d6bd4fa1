/* Repairs of the DOCTYPE and its subsets. */
#include "repair.h"

/* It keeps its name and any internal subset, and loses its identifiers. */
static const char *repair_doctype(xmlref_parser *parser, const char *p)
{
    xmlref_event *event = &parser->event;
    const char *rest = event->name.data ? event->name.data + event->name.length : p;
    if (!(p = xmlref_drop(parser, rest, xmlref_guess_declaration_end(parser, p + 1, true))) ||
        (!event->name.data && p[-1] != '['))
        return p;
    event->name = event->name.data ? event->name : xmlref_string_of(SUPPLIED_ROOT);
    event->public_id = event->system_id = (xmlref_string){0};
    return xmlref_start_doctype(parser, p, p[-1] == '[');
}

/* Junk is dropped. In the internal subset, a start tag or the end of the input shows that the
 * DOCTYPE was never closed. */
static const char *repair_junk(xmlref_parser *parser, const char *p)
{
    if (!parser->frame.entity && (!*p || (*p == '<' && starts_name(p + 1))))
        return xmlref_end_internal_subset(parser, p, p);
    const char *end = scan_to_any(p + 1, '<', '%', ']');
    return xmlref_starved(parser, end) ? NULL : xmlref_drop(parser, p, end);
}

const char *xmlref_repair_dtd(xmlref_parser *parser, const fault *found)
{
    const char *p = parser->token;
    if (parser->step == xmlref_prolog)
        return repair_doctype(parser, p);
    if (found->rule == RULE(INT_SUBSET) || found->rule == RULE(EXT_SUBSET_DECL))
        return repair_junk(parser, p);
    if (found->rule == RULE(DOCTYPE_DECL))
        return xmlref_end_internal_subset(parser, p, found->at);
    if (found->rule == RULE(WFC_ENTITY_DECLARED))
        return found->end;
    if (found->rule == RULE(INCLUDE_SECT) && !found->wanted) {
        parser->dtd->sections.length = parser->frame.sections;
        return p;
    }
    /* The declaration is dropped, or the rest of an attribute list. */
    const char *inside = p + (parser->step == xmlref_subset && *p == '<');
    if ((p = xmlref_drop(parser, p, xmlref_guess_declaration_end(parser, inside, false))))
        parser->step = xmlref_subset;
    return p;
}
