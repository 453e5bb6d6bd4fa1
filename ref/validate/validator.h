/* The validator's state, and what its files share. */
#ifndef XMLREF_VALIDATE_VALIDATOR_H
#define XMLREF_VALIDATE_VALIDATOR_H

#include "model.h"
#include "xmlref/validate.h"

#define RULE(symbol) XMLREF_RULE_##symbol

/* The arguments of "%.*s%s" for a name or value, which is cut short if it is long. */
#define SHOWN(string) xmlref_shown_length(string), (string).data, xmlref_shown_rest(string)

/* A message lists no more names than this. */
enum { LISTED_NAMES = 12 };

typedef enum content_kind { UNDECLARED, EMPTY, ANY, MIXED, CHILDREN } content_kind;

/* A name that some declaration is about. */
typedef struct element_type {
    content_kind kind;
    model content;
    bool external, has_id, has_notation;
    xmlref_table attributes; /* to their numbers among the validator's `definitions` */
    xmlref_buffer required;  /* size_t: entries of `attributes` */
} element_type;

/* [54] AttType */
typedef struct attribute_type {
    const char *keyword;
    xmlref_rule rule; /* the constraint on its values */
    enum { ANY_TEXT, NAME, NMTOKEN, LISTED } token;
    bool several;
    const char *form; /* of a value, in words */
} attribute_type;

/* [53] AttDef */
typedef struct definition {
    const attribute_type *type;
    size_t enumeration; /* for a type whose values are listed */
    size_t fixed_start, fixed_length;
    bool required, fixed, external;
    bool bad_default; /* reported at the declaration, and not again where it applies */
    uint64_t seen;    /* the latest tag that had it */
} definition;

/* Names that may be used before they are defined: IDs and notations. */
typedef struct forward_names {
    xmlref_table names; /* to DEFINED, or to a number in `uses` */
    xmlref_buffer uses, excerpts;
} forward_names;

typedef struct open_element {
    content_kind kind; /* UNDECLARED once nothing more is to be said about its content */
    uint32_t type;
    size_t state;    /* where its set begins in the matcher's `states` */
    bool stray_text; /* reported, since the latest child */
    bool no_space;   /* white space here contradicts standalone="yes", and is yet to be reported */
} open_element;

/* What a DTD declares. A validator may use another's. */
typedef struct declarations {
    xmlref_table type_names; /* to numbers in `types`, or XMLREF_ABSENT if only models name it */
    xmlref_buffer types, definitions, fixed_values;
    xmlref_table enumerations; /* from "(a|b)" to a number in `value_sets`; DTDs repeat them */
    xmlref_buffer value_sets;  /* xmlref_table */
    xmlref_table unparsed_entities;
    matcher models;
    int64_t credit; /* the matcher's, at the end of the DTD */
    uint64_t tag_serial;
} declarations;

struct xmlref_validator {
    xmlref_options options; /* as the caller had them */
    xmlref_parser *parser;  /* during a call */
    bool invalid, stopped, ended;
    bool standalone, has_doctype;
    xmlref_buffer root; /* the DOCTYPE's name */

    declarations *dtd, own;
    forward_names notations, ids;

    open_element current; /* UNDECLARED outside the root */
    xmlref_buffer ancestors;
    xmlref_buffer list, draft, message; /* for building a message */
};

/* The declarations about the element type with this number, or NULL. */
static inline element_type *type_numbered(const xmlref_validator *validator, uint32_t number)
{
    size_t found = number == NO_TYPE ? XMLREF_ABSENT
                                     : *xmlref_table_value(&validator->dtd->type_names, number);
    return found == XMLREF_ABSENT ? NULL : ITEMS(&validator->dtd->types, element_type) + found;
}

/* report.c */
int xmlref_shown_length(xmlref_string string);
const char *xmlref_shown_rest(xmlref_string string);
/* `at` points into the event's strings, or is NULL for the start of the event. */
void xmlref_report(xmlref_validator *validator, xmlref_rule rule, const char *at,
                   const char *format, ...) __attribute__((format(printf, 4, 5)));
/* A problem with its rule, position and excerpt, to which xmlref_report_at adds the message. */
xmlref_problem xmlref_place_problem(xmlref_validator *validator, xmlref_rule rule, const char *at);
void xmlref_report_at(xmlref_validator *validator, xmlref_problem placed, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void xmlref_relay_problem(void *validator, const xmlref_problem *problem);
/* Returns `done`, and if that is false, stops the validator for want of memory. */
bool xmlref_allocated(xmlref_validator *validator, bool done);
/* Whether the matcher's latest answer counts. If not, it stops the validator. */
bool xmlref_matcher_sound(xmlref_validator *validator);
/* "'a', 'b' or 'c'", until the next call. Of more than LISTED_NAMES, only those need be given. */
const char *xmlref_list_names(xmlref_validator *validator, const xmlref_string *names, size_t count,
                              const char *conjunction);

/* forward.c */
/* Returns false if the name was defined already. */
bool xmlref_define_name(xmlref_validator *validator, forward_names *set, xmlref_string name);
void xmlref_use_name(xmlref_validator *validator, forward_names *set, xmlref_string name,
                     xmlref_rule rule, const char *at);
/* Reports each name that was used and never defined, as "`lack` 'name'". */
void xmlref_check_uses(xmlref_validator *validator, const forward_names *set, const char *lack);

/* declarations.c */
void xmlref_declare_element(xmlref_validator *validator, const xmlref_event *event);
void xmlref_declare_attribute(xmlref_validator *validator, const xmlref_event *event);
void xmlref_declare_entity(xmlref_validator *validator, const xmlref_event *event);
void xmlref_declare_notation(xmlref_validator *validator, const xmlref_event *event);

/* content.c. `what` says what was found, as in "a comment". */
void xmlref_check_start(xmlref_validator *validator, const xmlref_event *event);
void xmlref_check_end(xmlref_validator *validator);
void xmlref_check_text(xmlref_validator *validator, const xmlref_event *event);
void xmlref_check_not_empty(xmlref_validator *validator, const char *what);
void xmlref_check_not_data(xmlref_validator *validator, const char *at, const char *what);

/* attributes.c */
const attribute_type *xmlref_attribute_type(xmlref_string text);
/* Whether the value has the form that its type requires. If not, it reports `rule`. */
bool xmlref_check_form(xmlref_validator *validator, const definition *defined,
                       const xmlref_attribute *attribute, xmlref_rule rule);
void xmlref_check_attributes(xmlref_validator *validator, element_type *type,
                             const xmlref_event *event);

/* Takes the text before the next separator from `rest`, which is absent after the last. */
static inline xmlref_string next_token(xmlref_string *rest, char separator)
{
    xmlref_string token = *rest;
    const char *end = memchr(token.data, separator, token.length);
    token.length = end ? (size_t)(end - token.data) : token.length;
    *rest = end ? (xmlref_string){end + 1, rest->length - token.length - 1} : (xmlref_string){0};
    return token;
}

#endif
