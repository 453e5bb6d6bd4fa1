#include <dlfcn.h>
#include <expat.h>
#include <libxml/parser.h>
#include <stdlib.h>

#include "options.h"
#include "parsers.h"

/* Calls the library's function, with the type that its header gives it. */
#define CALL(name) ((__typeof__(&(name)))self->functions[FOUND_##name])

static void *find(void *library, const char *name)
{
    void *symbol = library ? dlsym(library, name) : NULL;
    if (!symbol)
        cli_die("%s", dlerror());
    return symbol;
}

static void *load(const char *path, const char *const *names, contender *peer)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    for (size_t i = 0; names[i]; i++) {
        void *symbol = find(library, names[i]);
        memcpy(&peer->functions[i], &symbol, sizeof symbol);
    }
    return library;
}

static void ignore_name(void *user, const char *name)
{
    (void)user;
    (void)name;
}

static void expat_start(void *user, const char *name, const char **attributes)
{
    (void)name;
    (void)attributes;
    ((tally *)user)->elements++;
}

static void expat_text(void *user, const char *text, int length)
{
    (void)text;
    ((tally *)user)->text_bytes += (size_t)length;
}

enum {
    FOUND_XML_ParserCreateNS,
    FOUND_XML_SetUserData,
    FOUND_XML_SetElementHandler,
    FOUND_XML_SetCharacterDataHandler,
    FOUND_XML_Parse,
    FOUND_XML_ParserFree,
    FOUND_XML_ExpatVersion
};

static bool parse_with_expat(const contender *self, xmlref_string rest, size_t chunk, tally *seen)
{
    XML_Parser parser = CALL(XML_ParserCreateNS)(NULL, ' ');
    CALL(XML_SetUserData)(parser, seen);
    CALL(XML_SetElementHandler)(parser, expat_start, ignore_name);
    CALL(XML_SetCharacterDataHandler)(parser, expat_text);
    bool accepted = true;
    while (accepted && rest.length) {
        xmlref_string piece = take_piece(&rest, chunk);
        accepted =
            CALL(XML_Parse)(parser, piece.data, (int)piece.length, !rest.length) == XML_STATUS_OK;
    }
    CALL(XML_ParserFree)(parser);
    return accepted;
}

contender load_expat(const char *library)
{
    static const char *const names[] = {"XML_ParserCreateNS",
                                        "XML_SetUserData",
                                        "XML_SetElementHandler",
                                        "XML_SetCharacterDataHandler",
                                        "XML_Parse",
                                        "XML_ParserFree",
                                        "XML_ExpatVersion",
                                        NULL};
    contender peer = {.parse = parse_with_expat, .peer = true}, *self = &peer;
    load(library, names, &peer);
    snprintf(peer.name, sizeof peer.name, "expat %s", CALL(XML_ExpatVersion)() + strlen("expat_"));
    return peer;
}

/* libxml2 passes its own context, which its handlers for the DTD need, so the tally is found here.
 */
static tally *libxml2_tally;

static void libxml2_start(void *context, const xmlChar *local, const xmlChar *prefix,
                          const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                          int attribute_count, int defaulted_count, const xmlChar **attributes)
{
    (void)context, (void)local, (void)prefix, (void)uri, (void)namespace_count, (void)namespaces;
    (void)attribute_count, (void)defaulted_count, (void)attributes;
    libxml2_tally->elements++;
}

static void libxml2_end(void *context, const xmlChar *local, const xmlChar *prefix,
                        const xmlChar *uri)
{
    (void)context, (void)local, (void)prefix, (void)uri;
}

static void libxml2_text(void *context, const xmlChar *text, int length)
{
    (void)context, (void)text;
    libxml2_tally->text_bytes += (size_t)length;
}

enum {
    FOUND_xmlNewParserCtxt,
    FOUND_xmlCtxtReadMemory,
    FOUND_xmlCreatePushParserCtxt,
    FOUND_xmlCtxtUseOptions,
    FOUND_xmlParseChunk,
    FOUND_xmlFreeParserCtxt,
    FOUND_xmlFreeDoc
};

/* No tree is built: only the handlers that store declarations are left as they are. */
static void set_handlers(xmlSAXHandler *sax)
{
    sax->startElementNs = libxml2_start;
    sax->endElementNs = libxml2_end;
    sax->characters = sax->ignorableWhitespace = sax->cdataBlock = libxml2_text;
    sax->comment = NULL;
    sax->processingInstruction = NULL;
    sax->reference = NULL;
    sax->externalSubset = NULL;
}

static bool parse_with_libxml2(const contender *self, xmlref_string rest, size_t chunk, tally *seen)
{
    int options = XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOERROR |
                  XML_PARSE_NOWARNING;
    xmlParserCtxtPtr context =
        chunk ? CALL(xmlCreatePushParserCtxt)(NULL, NULL, NULL, 0, NULL) : CALL(xmlNewParserCtxt)();
    libxml2_tally = seen;
    set_handlers(context->sax);
    if (chunk)
        CALL(xmlCtxtUseOptions)(context, options);
    while (chunk && rest.length) {
        xmlref_string piece = take_piece(&rest, chunk);
        CALL(xmlParseChunk)(context, piece.data, (int)piece.length, !rest.length);
    }
    CALL(xmlFreeDoc)
    (chunk ? context->myDoc
           : CALL(xmlCtxtReadMemory)(context, rest.data, (int)rest.length, NULL, NULL, options));
    bool accepted = context->wellFormed && context->nsWellFormed;
    CALL(xmlFreeParserCtxt)(context);
    return accepted;
}

contender load_libxml2(const char *library)
{
    static const char *const names[] = {"xmlNewParserCtxt",
                                        "xmlCtxtReadMemory",
                                        "xmlCreatePushParserCtxt",
                                        "xmlCtxtUseOptions",
                                        "xmlParseChunk",
                                        "xmlFreeParserCtxt",
                                        "xmlFreeDoc",
                                        NULL};
    contender peer = {.parse = parse_with_libxml2, .peer = true};
    const char *const *version = find(load(library, names, &peer), "xmlParserVersion");
    long number = strtol(*version, NULL, 10);
    snprintf(peer.name, sizeof peer.name, "libxml2 %d.%d.%d", (int)(number / 10000 % 10),
             (int)(number / 100 % 100), (int)(number % 100));
    return peer;
}
