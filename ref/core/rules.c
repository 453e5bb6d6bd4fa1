/* rules.def as a table. */
#include "xmlref/rules.h"

#define XML10 "XML 1.0"
#define XML11 "XML 1.1"
#define NS10 "Namespaces 1.0"
#define NS11 "Namespaces 1.1"
#define RFC7303 "RFC 7303"
#define NONE ""

static const xmlref_rule_info rules[] = {
#define XMLREF_RULE(symbol, id, specification, section, kind, title, message)                      \
    {id, specification, section, title, message, XMLREF_KIND_##kind},
#include "xmlref/rules.def"
#undef XMLREF_RULE
};

const xmlref_rule_info *xmlref_rule_describe(xmlref_rule rule)
{
    return &rules[rule];
}
