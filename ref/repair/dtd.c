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

/* In an entity, the token may begin after a parameter entity has divided its declaration. This is
 * what came before, as far as it stands in an entity that is still open. */
static xmlref_string earlier_part(const xmlref_parser *parser)
{
    const dtd *declared = parser->dtd;
    const frame *outer = ITEMS(&parser->frames, frame);
    const char *end = parser->token;
    size_t serial = parser->frame.serial;
    for (size_t i = COUNT(&parser->frames, frame); serial > declared->unfinished.serial;) {
        serial = outer[--i].serial;
        end = outer[i].resume;
    }
    return serial == declared->unfinished.serial && serial ? span(declared->unfinished.start, end)
                                                           : xmlref_string_of("");
}

/* Or the rest of an attribute list, which takes the list's start with it if that is all of it. */
static const char *drop_declaration(xmlref_parser *parser, const char *p)
{
    bool in_list = parser->step != xmlref_subset;
    const char *end = xmlref_guess_declaration_end(parser, p + (!in_list && *p == '<'), false);
    if (!end || !within_limit(parser, end))
        return NULL;
    xmlref_string parts[] = {earlier_part(parser), {0}, span(p, end)};
    if (in_list && !parser->event.name.data && !parser->frame.entity) {
        parts[0] = xmlref_string_of("<!ATTLIST ");
        parts[1] = xmlref_buffer_string(&parser->dtd->element_name);
    }
    if (parts[0].length ? !xmlref_drop_parts(parser, parts, LENGTH(parts))
                        : !xmlref_drop(parser, p, end))
        return NULL;
    parser->step = xmlref_subset;
    return end;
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
    return drop_declaration(parser, p);
}
