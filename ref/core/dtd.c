/* The document type declaration and its two subsets: sections 2.8 and 3.4. */
#include "dtd.h"

static bool start_dtd(xmlref_parser *parser)
{
    const xmlref_allocator *allocator = parser->options.allocator;
    xmlref_buffer empty = {.allocator = allocator};
    if (!parser->dtd && !(parser->dtd = xmlref_resize(allocator, NULL, sizeof(dtd))))
        return xmlref_out_of_memory(parser);
    *parser->dtd = (dtd){.entities = empty,
                         .attribute_lists = empty,
                         .definitions = empty,
                         .definition_text = empty,
                         .sections = empty,
                         .groups = empty,
                         .element_name = empty,
                         .type = empty,
                         .undeclared = empty,
                         .declaration_base = parser->document.name};
    return true;
}

void xmlref_free_dtd(xmlref_parser *parser)
{
    dtd *declared = parser->dtd;
    if (!declared)
        return;
    xmlref_free_entities(parser);
    xmlref_free_definitions(parser);
    xmlref_buffer *buffers[] = {&declared->sections, &declared->groups, &declared->element_name,
                                &declared->type, &declared->undeclared};
    for (size_t i = 0; i < sizeof buffers / sizeof(void *); i++)
        xmlref_buffer_free(buffers[i]);
    xmlref_resize(parser->options.allocator, declared, 0);
}

static void clear_declaration(xmlref_event *event)
{
    event->name = event->text = event->public_id = event->system_id = event->notation =
        (xmlref_string){0};
}

/* Makes the text just entered one that must hold whole declarations and sections. */
static const char *as_whole(xmlref_parser *parser, const char *p)
{
    parser->frame.whole = true;
    parser->frame.sections = parser->dtd->sections.length;
    return p;
}

static const char *end_doctype(xmlref_parser *parser, const char *p)
{
    dtd *declared = parser->dtd;
    declared->reading = false;
    parser->step = xmlref_prolog;
    parser->event.flags = declared->incomplete ? XMLREF_INCOMPLETE : 0;
    return emit(parser, XMLREF_END_DOCTYPE, p);
}

/* Section 2.8: the external subset is read after the internal one. */
static const char *external_subset(xmlref_parser *parser, const char *p)
{
    dtd *declared = parser->dtd;
    if (!declared->subset)
        return end_doctype(parser, p);
    declared->reading = true;
    if (!(p = xmlref_enter_entity(parser, declared->subset, p, p)))
        return NULL;
    declared->incomplete |= declared->subset->declined;
    parser->step = xmlref_subset;
    return declared->subset->source ? as_whole(parser, p) : end_doctype(parser, p);
}

static const char *start_doctype(xmlref_parser *parser, const char *end, bool internal_subset)
{
    xmlref_event *event = &parser->event, own = *event;
    if (parser->options.external_subset) {
        event->system_id = xmlref_string_of(parser->options.external_subset);
        event->public_id = (xmlref_string){0};
        parser->dtd->declaration_base = "";
    }
    if (event->system_id.data &&
        !(parser->dtd->subset = xmlref_add_entity(parser, EXTERNAL_SUBSET)))
        return NULL;
    *event = own;
    parser->markup.at = parser->token;
    parser->dtd->reading = internal_subset;
    parser->has_doctype = true;
    parser->step = internal_subset ? xmlref_subset : external_subset;
    return emit(parser, XMLREF_START_DOCTYPE, end);
}

const char *xmlref_supply_doctype(xmlref_parser *parser, const char *p)
{
    clear_declaration(&parser->event);
    return reached(parser, p + 2) && start_dtd(parser) ? start_doctype(parser, p, false) : NULL;
}

/* [28] doctypedecl ::= '<!DOCTYPE' S Name (S ExternalID)? S? ('[' intSubset ']' S?)? '>', as far as
 * the '[' or '>' */
const char *xmlref_doctype_decl(xmlref_parser *parser, const char *p)
{
    xmlref_event *event = &parser->event;
    bool spaced;
    clear_declaration(event);
    p = start_dtd(parser)
            ? xmlref_required_space(parser, p + strlen("<!DOCTYPE"), RULE(DOCTYPE_DECL))
            : NULL;
    p = xmlref_dtd_name(parser, p, QNAME, &event->name);
    bool named = p;
    p = xmlref_optional_space(parser, p, &spaced);
    if (p && spaced && at_external_id(p))
        p = xmlref_optional_space(parser, xmlref_external_id(parser, p, false), NULL);
    if (p && *p != '[' && *p != '>')
        p = reject(parser, RULE(DOCTYPE_DECL), p,
                   event->system_id.data ? "'[' or '>'" : "SYSTEM, PUBLIC, '[' or '>'");
    if (p)
        return reached(parser, p + 1) ? start_doctype(parser, p + 1, *p == '[') : NULL;
    /* The repair keeps the name and any internal subset, and drops the identifiers. */
    if (!must_repair(parser) || !(p = xmlref_repair_declaration(parser, parser->token + 1, true)))
        return NULL;
    xmlref_string name = named ? event->name : xmlref_string_of(SUPPLIED_ROOT);
    clear_declaration(event);
    event->name = name;
    return named || p[-1] == '[' ? start_doctype(parser, p, p[-1] == '[') : p;
}

/* WFC: Entity Declared, for a default value, now that the subset is known to the end. */
static const char *end_internal_subset(xmlref_parser *parser, const char *at, const char *end)
{
    static const char message[] =
        "a default value refers to the entity '%.*s', which is not declared before it";
    xmlref_string name = xmlref_buffer_string(&parser->dtd->undeclared);
    if (!reached(parser, end))
        return NULL;
    if (name.length && parser->dtd->has_parameter_references &&
        !xmlref_invalid(parser, RULE(VC_ENTITY_DECLARED), at, message, SHOWN(name)))
        return NULL;
    if (name.length && !parser->dtd->has_parameter_references &&
        !xmlref_fault(parser, RULE(WFC_ENTITY_DECLARED), at, message, SHOWN(name)))
        return NULL;
    parser->step = external_subset;
    return end;
}

/* ']' S? '>' */
static const char *close_internal_subset(xmlref_parser *parser, const char *p)
{
    const char *end = skip_space(p + 1);
    if (*end != '>' &&
        !xmlref_expected(parser, RULE(DOCTYPE_DECL), end, "'>' after the internal subset"))
        return NULL;
    return end_internal_subset(parser, p, end + (*end == '>'));
}

/* [63] ignoreSect ::= '<![' S? 'IGNORE' S? '[' ignoreSectContents* ']]>', after the '['
 * [64] ignoreSectContents ::= Ignore ('<![' ignoreSectContents ']]>' Ignore)*
 * [65] Ignore ::= Char* - (Char* ('<![' | ']]>') Char*) */
static const char *ignored_contents(xmlref_parser *parser, const char *p)
{
    for (size_t depth = 1; p && depth;) {
        p = scan_to_any(p, '<', ']', '\0');
        if (looking_at(p, "<![") || looking_at(p, "]]>")) {
            depth += *p == '<' ? 1 : (size_t)-1;
            p += 3;
        } else if (*p) {
            p++;
        } else if (parser->frame.whole) {
            return xmlref_expected(parser, RULE(IGNORE_SECT), p, "']]>'") ? p : NULL;
        } else {
            p = xmlref_leave_entity(parser);
        }
    }
    return p;
}

static const char *check_section_nesting(xmlref_parser *parser, const char *p, size_t serial)
{
    if (p && parser->frame.serial != serial &&
        !xmlref_invalid(parser, RULE(VC_PROPER_CONDITIONAL_SECTION_PE_NESTING), p,
                        "the '<![', '[' and ']]>' of this section are not all in one entity"))
        return NULL;
    return p;
}

/* [61] conditionalSect ::= includeSect | ignoreSect
 * [62] includeSect ::= '<![' S? 'INCLUDE' S? '[' extSubsetDecl ']]>', as far as the '[' */
static const char *conditional_sect(xmlref_parser *parser, const char *p)
{
    size_t serial = parser->frame.serial;
    if (!parser->frame.entity)
        return abandon(parser,
                       xmlref_fault(parser, RULE(CONDITIONAL_SECT), p,
                                    "the internal subset cannot have a conditional section"));
    p = xmlref_optional_space(parser, p + 3, NULL);
    if (p && !looking_at(p, "INCLUDE") && !looking_at(p, "IGNORE"))
        return reject(parser, RULE(CONDITIONAL_SECT), p, "INCLUDE or IGNORE");
    bool include = p && p[1] == 'N';
    p = xmlref_optional_space(parser, p ? p + (include ? 7 : 6) : NULL, NULL);
    if (!p || *p != '[')
        return p ? reject(parser, include ? RULE(INCLUDE_SECT) : RULE(IGNORE_SECT), p, "'['")
                 : NULL;
    if (!check_section_nesting(parser, p, serial))
        return NULL;
    if (include)
        return append(parser, &parser->dtd->sections, &serial, sizeof serial) ? p + 1 : NULL;
    return check_section_nesting(parser, ignored_contents(parser, p + 1), serial);
}

static const char *end_of_subset_text(xmlref_parser *parser, const char *p)
{
    dtd *declared = parser->dtd;
    bool subset = parser->frame.entity->kind == EXTERNAL_SUBSET;
    if (parser->frame.whole && declared->sections.length > parser->frame.sections) {
        if (!xmlref_fault(parser, RULE(INCLUDE_SECT), p,
                          "expected ']]>', found the end of the entity"))
            return NULL;
        declared->sections.length = parser->frame.sections;
    }
    p = xmlref_leave_entity(parser);
    return p && subset ? end_doctype(parser, p) : p;
}

/* [28a] DeclSep ::= PEReference | S */
static const char *decl_sep(xmlref_parser *parser, const char *p)
{
    xmlref_event *event = &parser->event;
    xmlref_string skipped;
    if (is_space(*p))
        return xmlref_space(parser, p);
    const char *end = xmlref_pe_reference(parser, p, &skipped);
    if (!end) {
        end = p + 1 + name_at(p + 1).length;
        return must_repair(parser) && !xmlref_starved(parser, end) && reached(parser, end)
                   ? end + (*end == ';')
                   : NULL;
    }
    if (!skipped.data)
        return as_whole(parser, end);
    event->name = skipped;
    event->flags = XMLREF_PARAMETER |
                   (xmlref_find_entity(parser, PARAMETER_ENTITY, skipped) ? 0 : XMLREF_UNDECLARED);
    return emit(parser, XMLREF_SKIPPED_ENTITY, end);
}

/* With a part of a declaration unread, nothing shows where it ends. Section 5.1 does not oblige the
 * parser to read external text, so it leaves the rest of the entity unread too. */
static const char *skip_rest_of_entity(xmlref_parser *parser)
{
    parser->dtd->lost = false;
    while (!parser->frame.whole)
        if (!xmlref_leave_entity(parser))
            return NULL;
    parser->dtd->sections.length = parser->frame.sections;
    return parser->frame.end;
}

const char *xmlref_declaration_done(xmlref_parser *parser, const char *end, const char *rest)
{
    if (parser->dtd->lost)
        return skip_rest_of_entity(parser);
    return end || !must_repair(parser) ? end : xmlref_repair_declaration(parser, rest, false);
}

/* [29] markupdecl ::= elementdecl | AttlistDecl | EntityDecl | NotationDecl | PI | Comment */
static const char *markup_decl(xmlref_parser *parser, const char *p)
{
    dtd *declared = parser->dtd;
    clear_declaration(&parser->event);
    parser->event.flags = declared->declaration_flags =
        parser->frame.in_parameter ? XMLREF_EXTERNAL : 0;
    declared->declaration_serial = parser->frame.serial;
    declared->declaration_base = parser->frame.source->name;
    if (looking_at(p, "<?"))
        return xmlref_pi(parser, p);
    if (looking_at(p, "<!-"))
        return xmlref_comment(parser, p);
    if (looking_at(p, "<!ELEMENT"))
        return xmlref_element_decl(parser, p);
    if (looking_at(p, "<!ATTLIST"))
        return xmlref_attlist_decl(parser, p);
    if (looking_at(p, "<!ENTITY"))
        return xmlref_entity_decl(parser, p);
    if (looking_at(p, "<!NOTATION"))
        return xmlref_notation_decl(parser, p);
    if (looking_at(p, "<!["))
        return conditional_sect(parser, p);
    return reject(parser, RULE(MARKUP_DECL), p + 2,
                  "ELEMENT, ATTLIST, ENTITY, NOTATION or '--' after '<!'");
}

/* Anything else is dropped. In the internal subset, a start tag or the end of the input shows that
 * the DOCTYPE was never closed. */
static const char *not_a_declaration(xmlref_parser *parser, const char *p)
{
    bool internal = !parser->frame.entity;
    if (!xmlref_expected(parser, internal ? RULE(INT_SUBSET) : RULE(EXT_SUBSET_DECL), p,
                         internal ? "a declaration or ']'" : "a declaration"))
        return xmlref_began_at(parser, RULE(INT_SUBSET), &parser->markup);
    if (internal && (!*p || (*p == '<' && starts_name(p + 1))))
        return end_internal_subset(parser, p, p);
    const char *end = scan_to_any(p + 1, '<', '%', ']');
    return xmlref_starved(parser, end) || !reached(parser, end) ? NULL : end;
}

/* [28b] intSubset ::= (markupdecl | DeclSep)*
 * [31] extSubsetDecl ::= (markupdecl | conditionalSect | DeclSep)* */
const char *xmlref_subset(xmlref_parser *parser, const char *p)
{
    xmlref_buffer *sections = &parser->dtd->sections;
    if (is_space(*p) || *p == '%')
        return decl_sep(parser, p);
    if (looking_at(p, "<!") || looking_at(p, "<?")) {
        p = markup_decl(parser, p);
        return xmlref_declaration_done(parser, p, parser->token + (*parser->token == '<'));
    }
    if (!parser->frame.entity)
        return *p == ']' ? close_internal_subset(parser, p) : not_a_declaration(parser, p);
    if (!*p)
        return end_of_subset_text(parser, p);
    if (!looking_at(p, "]]>") || sections->length == parser->frame.sections)
        return not_a_declaration(parser, p);
    size_t serial = *LAST(sections, size_t);
    sections->length -= sizeof(size_t);
    return check_section_nesting(parser, p, serial) ? p + 3 : NULL;
}
