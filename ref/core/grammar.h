/* The functions that the grammar's files call in one another. See state.h for the conventions. */
#ifndef XMLREF_GRAMMAR_H
#define XMLREF_GRAMMAR_H

#include "fault.h"
#include "window.h"

/* parser.c: xmlref_parser_new and xmlref_parser_free, for a parser with the core's own policy. */
xmlref_parser *xmlref_core_new(const xmlref_options *options);
void xmlref_core_free(xmlref_parser *parser);

/* document.c */
step_function xmlref_start_document, xmlref_prolog, xmlref_end_root, xmlref_epilog;
#define MISMATCH "expected '</%.*s>', found '</%.*s>'"
#define SECOND_ROOT "a second element follows the root element"

/* xml_decl.c: [23] XMLDecl or [77] TextDecl, while the frame's source is paused after it. */
step_function xmlref_xml_decl;
/* Acts on the version, encoding and standalone of the event. */
const char *xmlref_obey_xml_decl(xmlref_parser *parser, const char *end);
const char *xmlref_skip_enc_name(const char *p);

/* content.c */
step_function xmlref_content, xmlref_start_tag, xmlref_end_element;

/* markup.c */
step_function xmlref_comment, xmlref_pi, xmlref_cd_start;
/* These act on a token that has been read. A PI's target and data are in the event. */
step_function xmlref_emit_pi, xmlref_open_cdata;

/* [17] PITarget ::= Name - (('X' | 'x') ('M' | 'm') ('L' | 'l')) */
static inline bool is_reserved_target(xmlref_string name)
{
    return name.length == 3 && looking_at_any_case(name.data, "xml");
}

/* The '?>' that is next, or else the end of the text. */
static inline const char *find_pi_end(const xmlref_parser *parser, const char *p)
{
    return parser->frame.no_pi_end ? parser->frame.end : scan_to_pair(p, '?', '>');
}

/* references.c: the contexts of section 4.4, where "in DTD" has two. */
typedef enum context {
    IN_CONTENT,
    IN_ATTRIBUTE_VALUE,
    IN_ENTITY_VALUE,
    WITHIN_DECLARATION,
    BETWEEN_DECLARATIONS
} context;

typedef struct reference {
    context where;
    const char *start, *end;
    uint32_t number;    /* of a character */
    xmlref_string name; /* or of an entity */
    entity *entity;     /* once it has been found */
} reference;

/* These read a reference and treat it as its context asks. They return where the text goes on,
 * which for an included entity is its start. */
const char *xmlref_reference(xmlref_parser *parser, const char *p, context where);
const char *xmlref_named_reference(xmlref_parser *parser, const char *p, context where);
const char *xmlref_include_character(xmlref_parser *parser, const reference *found);
const char *xmlref_include_text(xmlref_parser *parser, context where, xmlref_string text,
                                const char *end);
/* Names a fault of the reference as a whole. The message has its name in the middle. */
const char *xmlref_bad_reference(xmlref_parser *parser, xmlref_rule rule, const reference *found,
                                 const char *before, const char *after);
bool xmlref_is_predefined(xmlref_string name);

/* Reads digits in this base, and returns the end of them. A number too large stays so. */
static inline const char *read_digits(const char *p, unsigned base, uint32_t *number)
{
    uint32_t value = 0;
    for (unsigned digit; (digit = base == 10 ? (unsigned)*p - '0' : hex_value(*p)) < base; p++)
        if (likely(value < 0x110000))
            value = value * base + digit;
    *number = value;
    return p;
}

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
/* Makes room for the attribute with this name, unless the tag has as many as it may. */
bool xmlref_grow_attributes(xmlref_parser *parser, const char *name);
/* Stands for the '&' of an unread entity until the value is complete. UTF-8 has no such byte. */
#define UNREAD_MARK "\xFF"
/* Appends the normalised value to `scratch`, and leaves `value` absent but for its length. */
const char *xmlref_att_value(xmlref_parser *parser, const char *p, xmlref_string *value);
bool xmlref_append_normalised(xmlref_parser *parser, const char *p, const char *end);
const char *xmlref_reference_in_value(xmlref_parser *parser, const char *p);
/* Completes the values that xmlref_att_value began. */
void xmlref_place_values(xmlref_parser *parser);
bool xmlref_finish_value(xmlref_parser *parser, xmlref_attribute *attribute, bool tokenized);
bool xmlref_check_unique(xmlref_parser *parser, bool expanded);
/* The same for one attribute, when those before it are in `seen`. Adds it there if it is new. */
bool xmlref_check_unseen(xmlref_parser *parser, xmlref_attribute *next, bool expanded);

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
bool xmlref_declare_namespace(xmlref_parser *parser, xmlref_attribute *attribute);
/* Sets `uri` to the namespace name that is bound to the prefix. */
bool xmlref_resolve_prefix(xmlref_parser *parser, xmlref_string prefix, const char *at,
                           xmlref_string *uri);
bool xmlref_declare_namespaces(xmlref_parser *parser);
bool xmlref_resolve_names(xmlref_parser *parser);
bool xmlref_bind(xmlref_parser *parser, xmlref_string prefix, xmlref_string value);
void xmlref_unbind(xmlref_parser *parser, const element *closed);

#define XML_NAMESPACE "http://www.w3.org/XML/1998/namespace"
#define XMLNS_NAMESPACE "http://www.w3.org/2000/xmlns/"
extern const char xmlref_xml_namespace[sizeof XML_NAMESPACE],
    xmlref_xmlns_namespace[sizeof XMLNS_NAMESPACE];

/* The prefix of a name, or an empty string. */
static inline xmlref_string prefix_of(xmlref_string name, xmlref_string local)
{
    return (xmlref_string){name.data,
                           name.length == local.length ? 0 : name.length - local.length - 1};
}

/* Namespaces [1] NSAttName ::= PrefixedAttName | DefaultAttName */
static inline bool is_declaration(const xmlref_attribute *attribute)
{
    xmlref_string name = attribute->name;
    return name.length >= 5 && memcmp(name.data, "xmlns", 5) == 0 &&
           (name.length == 5 || name.data[5] == ':');
}

/* Where a prefix would be remembered. The length counts its colon. */
static inline size_t prefix_slot(const char *prefix, size_t length)
{
    uint8_t first = (uint8_t)prefix[0], last = (uint8_t)prefix[length - 1 - (length > 1)];
    return (first * 5u + last + length * 8) % KNOWN_PREFIXES;
}

/* Tells most element types apart. */
static inline uint64_t type_bit(xmlref_string name)
{
    return (uint64_t)1 << ((uint8_t)*name.data + name.length) % 64;
}

/* Adds an attribute to the tag being read, and sets its name. */
static inline xmlref_attribute *add_attribute(xmlref_parser *parser, const char *name,
                                              const char *local, const char *end)
{
    if (unlikely(parser->attributes.length == parser->attribute_room) &&
        !xmlref_grow_attributes(parser, name))
        return NULL;
    parser->attributes.length += sizeof(xmlref_attribute);
    xmlref_attribute *attribute = LAST(&parser->attributes, xmlref_attribute);
    *attribute = (xmlref_attribute){.name = span(name, end), .local = span(local, end)};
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
    parser->doubtful = parser->rebuilt = false;
    parser->tag_number++;
}

/* dtd.c */
step_function xmlref_doctype_decl, xmlref_subset, xmlref_supply_doctype;
const char *xmlref_include_parameter_entity(xmlref_parser *parser, reference *found);
/* These act on what has been read: the DOCTYPE in the event, and the subset that ends at `at`. */
const char *xmlref_start_doctype(xmlref_parser *parser, const char *end, bool internal_subset);
const char *xmlref_end_internal_subset(xmlref_parser *parser, const char *at, const char *end);
void xmlref_free_dtd(xmlref_parser *parser);

#endif
