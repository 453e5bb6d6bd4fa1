/* The functions that the grammar's files call in one another. See state.h for the conventions. */
#ifndef XMLREF_GRAMMAR_H
#define XMLREF_GRAMMAR_H

#include "fault.h"

/* document.c */
step_function xmlref_start_document, xmlref_prolog, xmlref_epilog, xmlref_space;
#define SECOND_ROOT "a second element follows the root element"

/* xml_decl.c: [23] XMLDecl or [77] TextDecl, while the frame's source is paused after it. */
step_function xmlref_xml_decl;
/* The encoding that a broken or misplaced declaration names, if any. */
xmlref_string xmlref_salvage_encoding(xmlref_string declaration);

/* content.c */
step_function xmlref_content, xmlref_start_tag, xmlref_close_elements;
/* Starts an element whose name is in the event and whose attributes have been read. */
const char *xmlref_open_element(xmlref_parser *parser, const char *end, bool empty);
/* Ends the elements deeper than `depth`. */
const char *xmlref_close_to(xmlref_parser *parser, size_t depth, const char *p);

/* markup.c */
step_function xmlref_comment, xmlref_pi, xmlref_cdata_start;
/* Reports the text from `p` to `end`, or to a flaw that stops the parse. */
const char *xmlref_text(xmlref_parser *parser, const char *p, const char *end);

/* [17] PITarget ::= Name - (('X' | 'x') ('M' | 'm') ('L' | 'l')) */
static inline bool is_reserved_target(xmlref_string name)
{
    return name.length == 3 && looking_at_any_case(name.data, "xml");
}

/* Text that runs to the end of the window keeps back what may be the start of a ']]>'. */
static inline const char *hold_brackets(const xmlref_parser *parser, const char *start,
                                        const char *end)
{
    for (int held = 0; held < 2 && end > start && end[-1] == ']' && xmlref_more_may_come(parser);
         held++)
        end--;
    return end;
}

/* reference.c */
typedef struct reference {
    xmlref_string text; /* the characters that it stands for, if no declaration is needed */
    xmlref_string name; /* otherwise */
    entity *entity;     /* and its entity, unless that is undeclared */
} reference;
const char *xmlref_reference(xmlref_parser *parser, const char *p, reference *found, bool in_value);
const char *xmlref_char_ref(xmlref_parser *parser, const char *p, xmlref_string *text);
/* '&' or '%', Name, ';' */
const char *xmlref_named_reference(xmlref_parser *parser, const char *p, xmlref_string *name);
bool xmlref_is_predefined(xmlref_string name);
bool xmlref_check_recursion(xmlref_parser *parser, const char *p, const entity *target);

/* entities.c */
entity *xmlref_find_entity(xmlref_parser *parser, entity_kind kind, xmlref_string name);
/* Makes an entity from the event's name, text and identifiers. */
entity *xmlref_add_entity(xmlref_parser *parser, entity_kind kind);
/* Goes into an entity whose reference runs from `at` to `resume`, and returns its start. If it is
 * left unread, returns `resume` and sets its `declined`. */
const char *xmlref_enter_entity(xmlref_parser *parser, entity *target, const char *at,
                                const char *resume);
const char *xmlref_leave_entity(xmlref_parser *parser);
bool xmlref_count_expansion(xmlref_parser *parser, size_t length, const char *at);
void xmlref_free_entities(xmlref_parser *parser);

/* attributes.c */
/* The rest of an [10] AttValue that normalisation changes. Appends it to `scratch`, and leaves the
 * value absent but for its length. With a NUL for `quote`, the value ends at `stop`. */
const char *xmlref_att_value(xmlref_parser *parser, const char *p, char quote, const char *stop,
                             xmlref_string *value);
/* Completes the values that xmlref_att_value began. */
void xmlref_place_values(xmlref_parser *parser);
bool xmlref_finish_value(xmlref_parser *parser, xmlref_attribute *attribute, bool tokenized);
bool xmlref_check_unique(xmlref_parser *parser, bool expanded);

/* definitions.c */
bool xmlref_apply_definitions(xmlref_parser *parser);
bool xmlref_define_attribute(xmlref_parser *parser, const xmlref_attribute *attribute,
                             bool tokenized);
void xmlref_free_definitions(xmlref_parser *parser);

/* namespaces.c */
/* The rule that a name breaks by not being a QName, or XMLREF_RULE_COUNT. */
xmlref_rule xmlref_qname_fault(xmlref_string name);
#define NOT_A_QNAME "'%.*s' is not a qualified name: a colon stands once, between two names"
bool xmlref_check_qnames(xmlref_parser *parser);
bool xmlref_resolve_names(xmlref_parser *parser, element *opened);
void xmlref_unbind(xmlref_parser *parser, const element *closed);

#define XML_NAMESPACE "http://www.w3.org/XML/1998/namespace"
extern const char xmlref_xml_namespace[sizeof XML_NAMESPACE];

static inline xmlref_string uri_of(const xmlref_parser *parser, size_t uri)
{
    if (uri == (size_t)NO_URI)
        return (xmlref_string){0};
    return uri == (size_t)XML_URI ? (xmlref_string){xmlref_xml_namespace, sizeof XML_NAMESPACE - 1}
                                  : xmlref_table_key(&parser->uris, uri);
}

/* Adds an attribute to the tag being read, and sets its name. */
static inline xmlref_attribute *new_attribute(xmlref_parser *parser, const char *name,
                                              const char *local, const char *end)
{
    size_t limit = parser->options.limits.attributes;
    if (unlikely(parser->attributes.length == limit * sizeof(xmlref_attribute))) {
        if (xmlref_check_token(parser, name))
            xmlref_stop(parser, RULE(LIMIT_ATTRIBUTES), parser->token,
                        "this element has more attributes than the limit of %zu", limit);
        return NULL;
    }
    if (!reserve(parser, &parser->attributes, sizeof(xmlref_attribute)))
        return NULL;
    parser->attributes.length += sizeof(xmlref_attribute);
    xmlref_attribute *attribute = LAST(&parser->attributes, xmlref_attribute);
    *attribute = (xmlref_attribute){.name = span(name, end), .local = span(local, end)};
    if (local != name || (end - name == 5 && looking_at(name, "xmlns")))
        parser->qualified = true;
    return attribute;
}

/* Where a fault in an attribute is shown. */
static inline const char *place_of(const xmlref_parser *parser, const xmlref_attribute *attribute)
{
    return attribute->flags & XMLREF_DEFAULTED ? parser->token : attribute->name.data;
}

static inline void clear_attributes(xmlref_parser *parser)
{
    parser->attributes.length = parser->scratch.length = parser->spare.length = 0;
    parser->qualified = parser->rebuilt = false;
}

/* dtd.c */
step_function xmlref_doctype_decl, xmlref_subset, xmlref_supply_doctype;
void xmlref_free_dtd(xmlref_parser *parser);

/* repair*.c: what liberal mode does where more is needed than a line at the fault. */
const char *xmlref_repair_start_tag(xmlref_parser *parser, const char *p);
const char *xmlref_repair_end_tag(xmlref_parser *parser, const char *p);
const char *xmlref_repair_prolog(xmlref_parser *parser, const char *p);
const char *xmlref_repair_declaration(xmlref_parser *parser, const char *p, bool doctype);
#define SUPPLIED_ROOT "document"
const char *xmlref_supply_root(xmlref_parser *parser, const char *p);
/* The first start tag, or junk that looks like one. */
const char *xmlref_liberal_root(xmlref_parser *parser, const char *p);
const char *xmlref_repair_xml_decl(xmlref_parser *parser, const char *p);
/* Where markup whose end is missing is taken to end, given the start of its content. `content_end`
 * gets the end of that content. */
const char *xmlref_guess_end(xmlref_parser *parser, const char *p, const char **content_end);
/* Where a quoted literal that holds the '<' at `p` ends: at its quote, or else where the quote
 * seems to be missing. NULL if starved. */
const char *xmlref_guess_value_end(xmlref_parser *parser, const char *start, const char *p,
                                   char quote);
/* Where a value that lacks its closing quote ends, by `limit` at the latest. */
const char *xmlref_unclosed_value_end(const char *start, const char *limit);
/* Sets `root_ended` if more than Misc* follows. Returns false if starved. */
bool xmlref_look_past_root(xmlref_parser *parser, const char *p);
/* Turns each colon of a name in the parser's own text into '_'. */
void xmlref_remove_colons(xmlref_string name);

#endif
