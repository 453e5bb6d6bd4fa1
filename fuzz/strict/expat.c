/* The strict target over expat, for comparing speeds. It audits what xmlref.c does. Give both
 * programs the same inputs, as in `build/release/fuzz/strict_over_expat -max_len=256 -runs=200
 * corpus/xml`. */
#include "strict/audit.h"

#include <expat.h>

#define TEXT xmlref_string_of

static audit *current; /* expat's allocator takes no pointer of the user's */

static void *XMLCALL resize(void *block, size_t size)
{
    return audit_resize(current, block, size ? size : 1);
}

static void *XMLCALL allocate(size_t size)
{
    return resize(NULL, size);
}

static void XMLCALL release(void *block)
{
    audit_resize(current, block, 0);
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes)
{
    audit_start(user, TEXT(name));
    while (*attributes)
        audit_string(TEXT(*attributes++));
}

static void XMLCALL on_end(void *user, const char *name)
{
    audit_end(user, TEXT(name));
}

static void XMLCALL on_text(void *user, const char *text, int length)
{
    audit_text(user, (xmlref_string){text, (size_t)length});
}

static void XMLCALL on_comment(void *user, const char *text)
{
    (void)user;
    audit_string(TEXT(text));
}

static void XMLCALL on_pi(void *user, const char *target, const char *data)
{
    (void)user;
    audit_string(TEXT(target));
    audit_string(TEXT(data));
}

static void XMLCALL on_entity(void *user, const char *name, int parameter, const char *value,
                              int length, const char *base, const char *system_id,
                              const char *public_id, const char *notation)
{
    (void)user, (void)parameter, (void)base, (void)system_id, (void)public_id, (void)notation;
    audit_string(TEXT(name));
    audit_string((xmlref_string){value, (size_t)length});
}

static bool read_and_free(XML_Parser parser, xmlref_string bytes)
{
    bool good = parser && XML_Parse(parser, bytes.data, (int)bytes.length, 1) == XML_STATUS_OK;
    if (parser && !good)
        audit_string(TEXT(XML_ErrorString(XML_GetErrorCode(parser))));
    XML_ParserFree(parser);
    return good;
}

static int XMLCALL on_external(XML_Parser parent, const char *context, const char *base,
                               const char *system_id, const char *public_id)
{
    (void)base, (void)public_id;
    xmlref_string bytes = audit_entity(current, system_id);
    return *system_id != '!' &&
           (!bytes.data ||
            read_and_free(XML_ExternalEntityParserCreate(parent, context, NULL), bytes));
}

/* The salt is fixed, as in expat's own fuzzers, so that it does not pay for random bytes. It is not
 * held to naming a failed allocation as its error. */
audit_verdict parse_audited(audit *a)
{
    static const XML_Memory_Handling_Suite memory = {allocate, resize, release};
    const trial *setup = a->setup;
    current = a;
    XML_Parser parser = XML_ParserCreate_MM(setup->options.encoding, &memory,
                                            setup->options.no_namespaces ? NULL : "\1");
    if (parser) {
        XML_SetHashSalt(parser, 1);
        XML_SetUserData(parser, a);
        XML_SetParamEntityParsing(parser, XML_PARAM_ENTITY_PARSING_ALWAYS);
        XML_SetElementHandler(parser, on_start, on_end);
        XML_SetCharacterDataHandler(parser, on_text);
        XML_SetCommentHandler(parser, on_comment);
        XML_SetProcessingInstructionHandler(parser, on_pi);
        XML_SetEntityDeclHandler(parser, on_entity);
        XML_SetExternalEntityRefHandler(parser, on_external);
    }
    bool good = read_and_free(parser, setup->document);
    if (setup->failing_allocation && setup->failing_allocation <= a->allocations)
        return OUT_OF_MEMORY;
    return good ? ACCEPTED : REJECTED;
}
