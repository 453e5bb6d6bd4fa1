/* The pieces from which the DTD's productions are built.
 *
 * Each takes a NULL for `p` and returns NULL, so a production is written as the plain sequence that
 * the specification gives, and its result is tested once. */
#ifndef XMLREF_DTD_H
#define XMLREF_DTD_H

#include "grammar.h"

typedef enum name_class { QNAME, NCNAME, NMTOKEN } name_class;

/* dtd_tokens.c */
/* S?, in which parameter entities are entered and left. `seen`, unless NULL, says if there was any.
 */
const char *xmlref_optional_space(xmlref_parser *parser, const char *p, bool *seen);
const char *xmlref_required_space(xmlref_parser *parser, const char *p, xmlref_rule rule);
const char *xmlref_dtd_name(xmlref_parser *parser, const char *p, name_class wanted,
                            xmlref_string *name);
/* Sets the event's identifiers. With `public_id`, [83] PublicID is allowed as well. */
const char *xmlref_external_id(xmlref_parser *parser, const char *p, bool public_id);
/* S? '>' */
const char *xmlref_close_declaration(xmlref_parser *parser, const char *p, xmlref_rule rule);

/* Each of these is called at the '<' of its declaration. */
step_function xmlref_element_decl;                      /* element_decl.c */
step_function xmlref_attlist_decl;                      /* attlist_decl.c */
step_function xmlref_entity_decl, xmlref_notation_decl; /* entity_decl.c */

static inline bool at_external_id(const char *p)
{
    return looking_at(p, "SYSTEM") || looking_at(p, "PUBLIC");
}

static inline void note_unfinished(xmlref_parser *parser, const char *start)
{
    parser->dtd->unfinished.start = start;
    parser->dtd->unfinished.serial = parser->frame.serial;
}

static inline const char *emit_declaration(xmlref_parser *parser, xmlref_event_type type,
                                           const char *end)
{
    return end ? emit(parser, type, end) : NULL;
}

#endif
