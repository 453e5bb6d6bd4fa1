/* The document type declaration and its two subsets: sections 2.8 and 3.4. */
#include "dtd.h"

static bool start_dtd(xmlref_parser *parser)
{
    if (!parser->dtd &&
        !(parser->dtd = xmlref_resize(parser->options.allocator, NULL, sizeof(dtd))))
        return xmlref_out_of_memory(parser);
    *parser->dtd = (dtd){.declaration_base = parser->document.name};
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
    parser->defined_types = declared->matters;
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

const char *xmlref_start_doctype(xmlref_parser *parser, const char *end, bool internal_subset)
{
    xmlref_event *event = &parser->event, own = *event;
    if (!xmlref_check_token(parser, end))
        return NULL;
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
    return xmlref_check_token(parser, p + 2) && start_dtd(parser)
               ? xmlref_start_doctype(parser, p, false)
               : NULL;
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

    p = xmlref_optional_space(parser, p, &spaced);
    if (p && spaced && at_external_id(p))
        p = xmlref_optional_space(parser, xmlref_external_id(parser, p, false), NULL);
    if (p && *p != '[' && *p != '>')
        return xmlref_expected(parser, RULE(DOCTYPE_DECL), p,
                               event->system_id.data ? "'[' or '>'" : "SYSTEM, PUBLIC, '[' or '>'");
    return p ? xmlref_start_doctype(parser, p + 1, *p == '[') : NULL;
}

/* WFC: Entity Declared, for a default value, now that the subset is known to the end. */
const char *xmlref_end_internal_subset(xmlref_parser *parser, const char *at, const char *end)
{
    static const char message[] =
        "a default value refers to the entity '%.*s', which is not declared before it";
    xmlref_string name = xmlref_buffer_string(&parser->dtd->undeclared);
    parser->step = external_subset;
    if (!name.length)
        return end;
    if (!parser->dtd->has_parameter_references)
        return xmlref_fault(parser, (fault){RULE(WFC_ENTITY_DECLARED), .at = at, .end = end},
                            message, SHOWN(name));
    return xmlref_invalid(parser, (fault){RULE(VC_ENTITY_DECLARED), .at = at, .end = end}, message,
                          SHOWN(name))
               ? end
               : NULL;
}

/* The rest of [28]: ']' S? '>' */
static const char *close_internal_subset(xmlref_parser *parser, const char *p)
{
    const char *end = skip_space(p + 1);
    if (*end != '>')
        return xmlref_expected(parser, RULE(DOCTYPE_DECL), end, "'>' after the internal subset");
    return xmlref_end_internal_subset(parser, p, end + 1);
}

/* ignoreSectContents* ']]>'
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
            return xmlref_unexpected(parser, (fault){RULE(IGNORE_SECT), .at = p, .from = p},
                                     "']]>'");
        } else {
            p = xmlref_leave_entity(parser);
        }
    }
    return p;
}

static const char *check_section_nesting(xmlref_parser *parser, const char *p, size_t serial)
{
    if (p && parser->frame.serial != serial &&
        !xmlref_invalid(parser, (fault){RULE(VC_PROPER_CONDITIONAL_SECTION_PE_NESTING), .at = p},
                        "the '<![', '[' and ']]>' of this section are not all in one entity"))
        return NULL;
    return p;
}

/* S? '[', in a section that began in the frame `serial` */
static const char *open_section(xmlref_parser *parser, const char *p, xmlref_rule rule,
                                size_t serial)
{
    p = xmlref_optional_space(parser, p, NULL);
    if (p && *p != '[')
        return xmlref_expected(parser, rule, p, "'['");
    return check_section_nesting(parser, p, serial) ? p + 1 : NULL;
}

/* [62] includeSect ::= '<![' S? 'INCLUDE' S? '[' extSubsetDecl ']]>', from the keyword to the '['
 */
static const char *include_sect(xmlref_parser *parser, const char *p, size_t serial)
{
    p = open_section(parser, p + strlen("INCLUDE"), RULE(INCLUDE_SECT), serial);
    return p && append(parser, &parser->dtd->sections, &serial, sizeof serial)
               ? pass_over(parser, p)
               : NULL;
}

/* [63] ignoreSect ::= '<![' S? 'IGNORE' S? '[' ignoreSectContents* ']]>', from the keyword */
static const char *ignore_sect(xmlref_parser *parser, const char *p, size_t serial)
{
    p = open_section(parser, p + strlen("IGNORE"), RULE(IGNORE_SECT), serial);
    p = ignored_contents(parser, p);
    return check_section_nesting(parser, p, serial) ? pass_over(parser, p) : NULL;
}

/* [61] conditionalSect ::= includeSect | ignoreSect
 * It may stand in any entity, an internal one too: by WFC: PE Between Declarations, the text of
 * each such entity matches [31], which has it. Where the prose of sections 2.8 and 3.4 names only
 * external entities, the constraint is followed. In an internal entity of the internal subset, the
 * keyword cannot be a reference: section 2.8 allows one there only where a declaration could be. */
static const char *conditional_sect(xmlref_parser *parser, const char *p)
{
    size_t serial = parser->frame.serial;
    if (!parser->frame.entity)
        return xmlref_fault(parser, (fault){RULE(CONDITIONAL_SECT), .at = p},
                            "the internal subset cannot have a conditional section");
    if (!(p = xmlref_optional_space(parser, p + strlen("<!["), NULL)))
        return NULL;
    if (looking_at(p, "INCLUDE"))
        return include_sect(parser, p, serial);
    if (looking_at(p, "IGNORE"))
        return ignore_sect(parser, p, serial);
    return xmlref_expected(parser, RULE(CONDITIONAL_SECT), p, "INCLUDE or IGNORE");
}

/* The rest of [62]: ']]>' */
static const char *close_include_sect(xmlref_parser *parser, const char *p)
{
    size_t serial = *LAST(&parser->dtd->sections, size_t);
    parser->dtd->sections.length -= sizeof serial;
    return check_section_nesting(parser, p, serial) ? p + 3 : NULL;
}

/* WFCs: External Subset, PE Between Declarations. Such an entity is `whole`, and must match
 * [31] extSubsetDecl by itself: a section that it opens must be closed in it. */
static const char *end_of_subset_text(xmlref_parser *parser, const char *p)
{
    bool subset = parser->frame.entity->kind == EXTERNAL_SUBSET;
    if (parser->frame.whole && parser->dtd->sections.length > parser->frame.sections)
        return xmlref_fault(parser, (fault){RULE(INCLUDE_SECT), .at = p},
                            "expected ']]>', found the end of the entity");
    p = xmlref_leave_entity(parser);
    return p && subset ? end_doctype(parser, p) : p;
}

/* With a part of a declaration unread, nothing shows where it ends: the missing text may hold its
 * '>', or open an ignored section. No fault in what follows would be certain, so the rest of the
 * entity is left unread, which section 5.1 allows for external text, and XMLREF_INCOMPLETE says so.
 * WFCs: External Subset and PE Between Declarations are then among those that section 5.2 lets a
 * parser miss. A resolver that declines nothing never comes here. */
static const char *skip_rest_of_entity(xmlref_parser *parser)
{
    while (!parser->frame.whole)
        if (!xmlref_leave_entity(parser))
            return NULL;
    parser->dtd->sections.length = parser->frame.sections;
    parser->dtd->incomplete = true;
    parser->step = xmlref_subset;
    return abandon(parser, pass_over(parser, parser->frame.end));
}

/* Section 5.1. A validator has read all that there is, so for it nothing can have been missed.
 *
 * An entity that is not declared is only invalid, and has no text. Its declaration must be sound
 * without it, unless it may have been declared in a part that was unread or ignored. */
static const char *skip_parameter_entity(xmlref_parser *parser, const reference *found)
{
    dtd *declared = parser->dtd;
    if (!found->entity &&
        !xmlref_invalid(parser,
                        (fault){RULE(VC_ENTITY_DECLARED), .at = found->start, .end = found->end},
                        "the parameter entity '%.*s' is not declared", SHOWN(found->name)))
        return NULL;
    declared->incomplete |= found->entity != NULL;
    if (found->entity || !parser->options.validity_facts)
        declared->ignoring = !parser->standalone;
    bool unknown = declared->incomplete || declared->ignored_parameter;
    declared->value_unknown |= unknown && found->where == IN_ENTITY_VALUE;
    if (unknown && found->where == WITHIN_DECLARATION)
        return xmlref_check_token(parser, found->end) ? skip_rest_of_entity(parser) : NULL;
    if (found->where != BETWEEN_DECLARATIONS)
        return found->end;
    parser->event.name = found->name;
    parser->event.flags = XMLREF_PARAMETER | (found->entity ? 0 : XMLREF_UNDECLARED);
    return emit(parser, XMLREF_SKIPPED_ENTITY, found->end);
}

/* Sections 4.4.5 and 4.4.8. WFCs: PEs in Internal Subset, No Recursion */
const char *xmlref_include_parameter_entity(xmlref_parser *parser, reference *found)
{
    entity *target = found->entity = xmlref_find_entity(parser, PARAMETER_ENTITY, found->name);
    if (found->where != BETWEEN_DECLARATIONS && !parser->frame.external)
        return xmlref_bad_reference(parser, RULE(WFC_PES_IN_INTERNAL_SUBSET), found,
                                    "in the internal subset, '%",
                                    ";' cannot stand inside a declaration");
    if (target && target->open)
        return xmlref_bad_reference(parser, RULE(WFC_NO_RECURSION), found, "the entity '",
                                    "' refers to itself");
    parser->dtd->has_parameter_references = true;
    const char *next =
        target ? xmlref_enter_entity(parser, target, found->start, found->end) : found->end;
    if (next && (!target || target->declined))
        return skip_parameter_entity(parser, found);
    return found->where == BETWEEN_DECLARATIONS ? as_whole(parser, next) : next;
}

/* [29] markupdecl ::= elementdecl | AttlistDecl | EntityDecl | NotationDecl | PI | Comment */
static const char *markup_decl(xmlref_parser *parser, const char *p)
{
    dtd *declared = parser->dtd;
    clear_declaration(&parser->event);
    parser->event.flags = declared->declaration_flags =
        parser->frame.in_parameter ? XMLREF_EXTERNAL : 0;
    declared->declaration_serial = parser->frame.serial;
    declared->value_unknown = false;
    note_unfinished(parser, p);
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
    return xmlref_expected(parser, RULE(MARKUP_DECL), p + 2,
                           "ELEMENT, ATTLIST, ENTITY, NOTATION or '--' after '<!'");
}

/* [28b] intSubset ::= (markupdecl | DeclSep)*
 * [31] extSubsetDecl ::= (markupdecl | conditionalSect | DeclSep)*
 * [28a] DeclSep ::= PEReference | S */
const char *xmlref_subset(xmlref_parser *parser, const char *p)
{
    if (is_space(*p))
        return pass_over(parser, skip_space(p));
    if (*p == '%')
        return xmlref_named_reference(parser, p, BETWEEN_DECLARATIONS);
    if (looking_at(p, "<!") || looking_at(p, "<?"))
        return markup_decl(parser, p);
    if (!parser->frame.entity && *p == ']')
        return close_internal_subset(parser, p);
    if (!parser->frame.entity)
        return xmlref_unexpected(parser,
                                 (fault){RULE(INT_SUBSET), .at = p, .began = parser->markup},
                                 "a declaration or ']'");
    if (looking_at(p, "]]>") && parser->dtd->sections.length > parser->frame.sections)
        return close_include_sect(parser, p);
    return *p ? xmlref_expected(parser, RULE(EXT_SUBSET_DECL), p, "a declaration")
              : end_of_subset_text(parser, p);
}
