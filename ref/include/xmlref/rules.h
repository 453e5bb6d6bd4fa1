/* The rules of rules.def, as an enumeration and a table. */
#ifndef XMLREF_RULES_H
#define XMLREF_RULES_H

#include <string.h>

#include "version.h"

XMLREF_BEGIN_API

/* A rule keeps its number. A later library may name rules past this XMLREF_RULE_COUNT, and
 * xmlref_rule_describe knows those too. */
typedef enum xmlref_rule {
#define XMLREF_RULE(symbol, id, specification, section, kind, title, message) XMLREF_RULE_##symbol,
#include "rules.def"
#undef XMLREF_RULE
    XMLREF_RULE_COUNT
} xmlref_rule;

typedef enum xmlref_rule_kind {
    XMLREF_KIND_FATAL,       /* the document is not well-formed */
    XMLREF_KIND_NAMESPACE,   /* it is not namespace-well-formed */
    XMLREF_KIND_VALIDITY,    /* it is not valid */
    XMLREF_KIND_ERROR,       /* a processor may stop or recover; this one recovers */
    XMLREF_KIND_OUTPUT,      /* no document breaks it: it shapes what a parser reports */
    XMLREF_KIND_ORPHANED,    /* still printed in the specification, but no longer in force */
    XMLREF_KIND_UNSUPPORTED, /* the document may be right, but its encoding cannot be read */
    XMLREF_KIND_LIMIT,       /* the document may be right, but needs more than it is allowed */
    XMLREF_KIND_IO           /* the document may be right, but a part of it could not be loaded */
} xmlref_rule_kind;

/* All strings are static. `specification` and `section` are empty for the parser's own rules. */
typedef struct xmlref_rule_info {
    const char *id;            /* "wfc-unique-att-spec" */
    const char *specification; /* "XML 1.0" */
    const char *section;       /* "3.1" */
    const char *title;         /* "WFC: Unique Att Spec" */
    const char *message;       /* "a tag gives each attribute once" */
    xmlref_rule_kind kind;
} xmlref_rule_info;

const xmlref_rule_info *xmlref_rule_describe(xmlref_rule rule);

/* Returns XMLREF_RULE_COUNT when no rule has this id. It is inline so that the count is yours. */
static inline xmlref_rule xmlref_rule_find(const char *id)
{
    int rule = 0;
    while (rule < XMLREF_RULE_COUNT && strcmp(xmlref_rule_describe((xmlref_rule)rule)->id, id) != 0)
        rule++;
    return (xmlref_rule)rule;
}

XMLREF_END_API
#endif
