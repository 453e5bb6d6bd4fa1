/* libxml2, through SAX2. A whole document goes to its pull parser and one in pieces to its push
 * parser. It keeps its entity loader and error handler in globals, so this driver is for one thread
 * and replaces both. */
#include "adapters/driver.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

/* The tokens of an enumerated type have no accessors. */
#define XML_DEPRECATED_MEMBER
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>

#include "adapters/libxml2/write.h"

/* HUGE lifts the limits on depth and on the length of names, which XML does not have. It is
 * left out for a verdict alone, which is to show what a user of the defaults gets. */
enum {
    OPTIONS =
        XML_PARSE_NOENT | XML_PARSE_DTDLOAD | XML_PARSE_DTDATTR | XML_PARSE_NONET | XML_PARSE_HUGE,
    AS_WRITTEN = XML_PARSE_NONET | XML_PARSE_HUGE, /* for a tree to write again */
    ENCODING_SIGNATURE = 4 /* bytes that xmlCreatePushParserCtxt asks to be given */
};

#if LIBXML_VERSION >= 21200
typedef const xmlError reported_error;
#else
typedef xmlError reported_error;
#endif

static struct {
    const assay_request *request;
    assay_answer *answer;
    xmlref_buffer scratch;
    bool in_cdata;
    /* The first message of each kind, by outcome. A fatal error outranks the others. */
    char *messages[ASSAY_LIMIT + 1];
    assay_outcome fatal;
} state;

static xmlref_string text(const xmlChar *string)
{
    return xmlref_string_of((const char *)string);
}

static xmlref_string slice(const xmlChar *start, ptrdiff_t length)
{
    return (xmlref_string){(const char *)start, (size_t)length};
}

/* Lives until the next call. */
static xmlref_string qualified(const xmlChar *prefix, const xmlChar *local)
{
    if (!prefix || !local)
        return text(prefix ? prefix : local);
    state.scratch.length = 0;
    xmlref_buffer_format(&state.scratch, "%s:%s", (const char *)prefix, (const char *)local);
    return xmlref_buffer_string(&state.scratch);
}

static void on_start(void *context, const xmlChar *local, const xmlChar *prefix, const xmlChar *uri,
                     int binding_count, const xmlChar **bindings, int count, int defaulted,
                     const xmlChar **attributes)
{
    (void)context;
    if (state.answer->verdict_only)
        return;
    ASSAY_LINE(state.answer, "start", qualified(prefix, local), text(uri));
    for (int i = 0; i < binding_count; i++, bindings += 2)
        ASSAY_LINE(state.answer, "attribute", qualified(BAD_CAST "xmlns", bindings[0]),
                   text(bindings[1] ? bindings[1] : BAD_CAST ""));
    for (int i = 0; i < count; i++, attributes += 5)
        ASSAY_LINE(state.answer, i < count - defaulted ? "attribute" : "defaulted",
                   qualified(attributes[1], attributes[0]),
                   slice(attributes[3], attributes[4] - attributes[3]), text(attributes[2]));
}

static void on_end(void *context, const xmlChar *local, const xmlChar *prefix, const xmlChar *uri)
{
    (void)context, (void)uri;
    if (!state.answer->verdict_only)
        ASSAY_LINE(state.answer, "end", qualified(prefix, local));
}

static void on_text(void *context, const xmlChar *characters, int length)
{
    (void)context;
    ASSAY_LINE(state.answer, "text", slice(characters, length));
}

/* The push parser gives a long section in blocks, straight from its input. */
static void on_cdata(void *context, const xmlChar *block, int length)
{
    const xmlParserInput *input = ((xmlParserCtxtPtr)context)->input;
    if (!state.in_cdata)
        assay_line(state.answer, "start-cdata", NULL, 0);
    on_text(context, block, length);
    state.in_cdata = block == input->cur && xmlStrncmp(block + length, BAD_CAST "]]>", 3) != 0;
    if (!state.in_cdata)
        assay_line(state.answer, "end-cdata", NULL, 0);
}

static void on_start_document(void *user)
{
    enum { NO_DECLARATION = -1 };
    xmlParserCtxtPtr context = user;
    xmlSAX2StartDocument(context);
    const xmlDoc *document = context->myDoc;
#if LIBXML_VERSION >= 21400
    const xmlChar *encoding = xmlCtxtGetDeclaredEncoding(context);
#else
    const xmlChar *encoding = context->encoding ? context->encoding : context->input->encoding;
#endif
    if (document && document->standalone != NO_DECLARATION)
        ASSAY_LINE(state.answer, "xml", text(document->version), text(encoding),
                   xmlref_string_of(document->standalone < 0 ? NULL
                                    : document->standalone   ? "yes"
                                                             : "no"));
}

static void on_comment(void *context, const xmlChar *comment)
{
    (void)context;
    ASSAY_LINE(state.answer, "comment", text(comment ? comment : BAD_CAST ""));
}

static void on_pi(void *context, const xmlChar *target, const xmlChar *data)
{
    (void)context;
    ASSAY_LINE(state.answer, "pi", text(target), text(data ? data : BAD_CAST ""));
}

static void on_reference(void *context, const xmlChar *name)
{
    (void)context;
    ASSAY_LINE(state.answer, "skipped", text(name));
}

/* The handlers of declarations pass each on, because the parser looks entities up in the tree. */

static void on_doctype(void *context, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id)
{
    ASSAY_LINE(state.answer, "doctype", text(name), text(public_id), text(system_id));
    xmlSAX2InternalSubset(context, name, public_id, system_id);
}

static void on_external_subset(void *context, const xmlChar *name, const xmlChar *public_id,
                               const xmlChar *system_id)
{
    xmlSAX2ExternalSubset(context, name, public_id, system_id);
    assay_line(state.answer, "end-doctype", NULL, 0);
}

static void on_attribute_decl(void *context, const xmlChar *element, const xmlChar *name, int type,
                              int mode, const xmlChar *value, xmlEnumerationPtr tokens)
{
    static const char *const types[] = {"",         "CDATA",  "ID",       "IDREF",
                                        "IDREFS",   "ENTITY", "ENTITIES", "NMTOKEN",
                                        "NMTOKENS", "",       "NOTATION"};
    static const char *const modes[] = {[XML_ATTRIBUTE_REQUIRED] = "#REQUIRED",
                                        [XML_ATTRIBUTE_IMPLIED] = "#IMPLIED",
                                        [XML_ATTRIBUTE_FIXED] = "#FIXED"};
    state.scratch.length = 0;
    xmlref_buffer_append_text(&state.scratch, types[type]);
    for (const xmlEnumeration *token = tokens; token; token = token->next)
        xmlref_buffer_format(&state.scratch, "%s%s%s", token == tokens ? "(" : "|",
                             (const char *)token->name, token->next ? "" : ")");
    ASSAY_LINE(state.answer, "attribute-decl", text(element), text(name),
               xmlref_buffer_string(&state.scratch), xmlref_string_of(modes[mode]), text(value));
    xmlSAX2AttributeDecl(context, element, name, type, mode, value, tokens);
}

static void on_entity_decl(void *context, const xmlChar *name, int type, const xmlChar *public_id,
                           const xmlChar *system_id, xmlChar *content)
{
    bool parameter = type == XML_INTERNAL_PARAMETER_ENTITY || type == XML_EXTERNAL_PARAMETER_ENTITY;
    ASSAY_LINE(state.answer, parameter ? "parameter-decl" : "entity-decl", text(name),
               text(content), text(public_id), text(system_id));
    xmlSAX2EntityDecl(context, name, type, public_id, system_id, content);
}

static void on_unparsed_decl(void *context, const xmlChar *name, const xmlChar *public_id,
                             const xmlChar *system_id, const xmlChar *notation)
{
    ASSAY_LINE(state.answer, "entity-decl", text(name), text(NULL), text(public_id),
               text(system_id), text(notation));
    xmlSAX2UnparsedEntityDecl(context, name, public_id, system_id, notation);
}

static void on_notation_decl(void *context, const xmlChar *name, const xmlChar *public_id,
                             const xmlChar *system_id)
{
    ASSAY_LINE(state.answer, "notation-decl", text(name), text(public_id), text(system_id));
    xmlSAX2NotationDecl(context, name, public_id, system_id);
}

/* For declarations, to leave the handlers unset is to leave libxml2's own. */
static void set_handlers(xmlSAXHandler *sax)
{
    const assay_request *request = state.request;
    sax->startElement = NULL;
    sax->endElement = NULL;
    sax->startElementNs = assay_wants(request, "start") ? on_start : NULL;
    sax->endElementNs = assay_wants(request, "end") ? on_end : NULL;
    sax->characters = sax->ignorableWhitespace = assay_wants(request, "text") ? on_text : NULL;
    sax->cdataBlock = assay_wants(request, "cdata") ? on_cdata : NULL;
    sax->comment = assay_wants(request, "comments") ? on_comment : NULL;
    sax->processingInstruction = assay_wants(request, "pis") ? on_pi : NULL;
    sax->reference = on_reference;
    if (!assay_wants(request, "declarations"))
        return;
    sax->startDocument = on_start_document;
    sax->internalSubset = on_doctype;
    sax->externalSubset = on_external_subset;
    sax->attributeDecl = on_attribute_decl;
    sax->entityDecl = on_entity_decl;
    sax->unparsedEntityDecl = on_unparsed_decl;
    sax->notationDecl = on_notation_decl;
}

static assay_outcome outcome_of(reported_error *error)
{
    if (error->code == XML_ERR_UNSUPPORTED_ENCODING || error->code == XML_ERR_UNKNOWN_ENCODING)
        return ASSAY_UNSUPPORTED;
    if (error->code == XML_ERR_NO_MEMORY || error->code == XML_ERR_NAME_TOO_LONG ||
        (error->message &&
         (strstr(error->message, "XML_PARSE_HUGE") || strstr(error->message, "Huge input"))))
        return ASSAY_LIMIT;
#if LIBXML_VERSION >= 21300
    if (error->code == XML_ERR_RESOURCE_LIMIT)
        return ASSAY_LIMIT;
#endif
    if (error->level == XML_ERR_FATAL)
        return ASSAY_NOT_WELL_FORMED;
    return error->domain == XML_FROM_NAMESPACE ? ASSAY_NAMESPACE_ERROR : ASSAY_INVALID;
}

static void on_error(void *user, reported_error *error)
{
    (void)user;
    assay_outcome outcome = outcome_of(error);
    if (error->level == XML_ERR_FATAL && state.fatal == ASSAY_ACCEPT)
        state.fatal = outcome;
    state.answer->after_fatal |= error->level == XML_ERR_FATAL;
    if (error->level >= XML_ERR_ERROR && error->message && !state.messages[outcome])
        state.messages[outcome] = strndup(error->message, strcspn(error->message, "\n"));
}

static void ignore_message(void *user, const char *format, ...)
{
    (void)user, (void)format;
}

/* The pull parser reads through these two, as it does from a file, so it refills its buffer. */

static int read_bytes(void *user, char *buffer, int room)
{
    xmlref_string *rest = user;
    size_t count = rest->length < (size_t)room ? rest->length : (size_t)room;
    memcpy(buffer, rest->data, count);
    *rest = (xmlref_string){rest->data + count, rest->length - count};
    return (int)count;
}

static int close_bytes(void *user)
{
    free(user);
    return 0;
}

/* libxml2 has already resolved `url` against its base. */
static xmlParserInputPtr load_entity(const char *url, const char *public_id,
                                     xmlParserCtxtPtr context)
{
    (void)public_id;
    const assay_entity *entity = assay_find_entity(state.request, NULL, url);
    xmlref_string *rest = entity ? malloc(sizeof *rest) : NULL;
    if (!rest)
        return NULL;
    *rest = entity->bytes;
    xmlParserInputBufferPtr buffer =
        xmlParserInputBufferCreateIO(read_bytes, close_bytes, rest, XML_CHAR_ENCODING_NONE);
    xmlParserInputPtr input =
        buffer ? xmlNewIOInputStream(context, buffer, XML_CHAR_ENCODING_NONE) : NULL;
    if (input)
        input->filename = (char *)xmlStrdup(BAD_CAST url);
    return input;
}

static void forget_errors(void)
{
    for (int i = 0; i <= ASSAY_LIMIT; i++) {
        free(state.messages[i]);
        state.messages[i] = NULL;
    }
    state.fatal = ASSAY_ACCEPT;
    state.in_cdata = false;
}

/* xmlCtxtReadIO resets the context. */
static xmlDocPtr read_document(xmlParserCtxtPtr context, xmlref_string document, int options)
{
    return xmlCtxtReadIO(context, read_bytes, NULL, &document, ASSAY_DOCUMENT_NAME, NULL, options);
}

static xmlParserCtxtPtr new_context(int options)
{
    xmlParserCtxtPtr context = xmlNewParserCtxt();
    if (context && !(options & XML_PARSE_DTDVALID))
        set_handlers(context->sax);
    if (context && state.request->before.data && !(options & XML_PARSE_DTDVALID)) {
        xmlFreeDoc(read_document(context, state.request->before, options));
        forget_errors();
        assay_forget(state.answer);
    }
    return context;
}

static xmlParserCtxtPtr pull(xmlref_string document, int options)
{
    xmlParserCtxtPtr context = new_context(options);
    if (context)
        xmlFreeDoc(read_document(context, document, options));
    return context;
}

static xmlParserCtxtPtr push(xmlref_string document, const char *chunks, int options)
{
    size_t given = document.length < ENCODING_SIGNATURE ? document.length : ENCODING_SIGNATURE;
    bool reused = state.request->before.data;
    xmlParserCtxtPtr context = reused ? new_context(options)
                                      : xmlCreatePushParserCtxt(NULL, NULL, document.data,
                                                                (int)given, ASSAY_DOCUMENT_NAME);
    if (!context)
        return NULL;
    if (reused)
        xmlCtxtResetPush(context, document.data, (int)given, ASSAY_DOCUMENT_NAME, NULL);
    xmlCtxtUseOptions(context, options);
    set_handlers(context->sax);
    for (assay_pieces pieces = {.rest = document, .chunks = chunks}; !pieces.last;) {
        xmlref_string piece = assay_next_piece(&pieces);
        size_t end = (size_t)(piece.data - document.data) + piece.length;
        if (end > given) {
            xmlParseChunk(context, document.data + given, (int)(end - given), 0);
            given = end;
        }
    }
    xmlParseChunk(context, NULL, 0, 1);
    xmlFreeDoc(context->myDoc);
    context->myDoc = NULL;
    return context;
}

/* Not every message at the level of an error is a rejection, and a namespace error leaves the
 * document marked as well-formed. */
static void conclude(xmlParserCtxtPtr context, int options)
{
    assay_outcome outcome = ASSAY_ACCEPT;
    if (!context)
        outcome = ASSAY_LIMIT;
    else if (options & XML_PARSE_RECOVER)
        outcome = ASSAY_ACCEPT;
    else if (state.fatal != ASSAY_ACCEPT)
        outcome = state.fatal;
    else if (!context->wellFormed)
        outcome = ASSAY_NOT_WELL_FORMED;
    else if (!context->nsWellFormed || state.messages[ASSAY_NAMESPACE_ERROR])
        outcome = ASSAY_NAMESPACE_ERROR;
    else if (options & XML_PARSE_DTDVALID && !context->valid)
        outcome = ASSAY_INVALID;
    assay_reject(state.answer, outcome, state.messages[outcome]);
    forget_errors();
    xmlFreeParserCtxt(context);
}

/* The saver tells of some faults only through the error handler. */
static void write_document(const assay_request *request, assay_answer *answer)
{
    xmlDocPtr tree = NULL;
    if (request->build) {
        tree = assay_libxml2_build(request, answer);
    } else {
        xmlParserCtxtPtr context = xmlNewParserCtxt();
        tree = context ? read_document(context, request->document, AS_WRITTEN) : NULL;
        conclude(context, AS_WRITTEN);
        if (answer->outcome != ASSAY_ACCEPT)
            answer->outcome = ASSAY_UNSUPPORTED;
    }
    bool saved = answer->outcome == ASSAY_ACCEPT && tree &&
                 assay_libxml2_save(tree, assay_output_encoding(request), answer);
    for (int i = 0; i <= ASSAY_LIMIT; i++)
        if (state.messages[i])
            assay_reject(answer, ASSAY_NOT_WELL_FORMED, state.messages[i]);
    if (!saved)
        assay_reject(answer, ASSAY_NOT_WELL_FORMED, "xmlSaveDoc fails");
    forget_errors();
    xmlFreeDoc(tree);
}

static void parse(const assay_request *request, assay_answer *answer)
{
    xmlref_string document = request->document;
    int options = OPTIONS | (request->mode == ASSAY_LIBERAL ? XML_PARSE_RECOVER : 0);
    if (request->verdict_only)
        options &= ~XML_PARSE_HUGE;
    if (document.length > INT_MAX) {
        assay_reject(answer, ASSAY_LIMIT, "libxml2 counts a buffer's bytes in an int");
        return;
    }
    state.request = request;
    state.answer = answer;
    xmlSetExternalEntityLoader(load_entity);
    xmlSetStructuredErrorFunc(NULL, on_error);
    xmlSetGenericErrorFunc(NULL, ignore_message);
    if (request->write) {
        write_document(request, answer);
        return;
    }
    conclude(request->chunks ? push(document, request->chunks, options) : pull(document, options),
             options);
    /* Validation is part of building the tree, so it takes a parse with libxml2's own handlers. */
    if (request->mode == ASSAY_VALID && answer->outcome == ASSAY_ACCEPT)
        conclude(pull(document, options | XML_PARSE_DTDVALID), options | XML_PARSE_DTDVALID);
    xmlref_buffer_free(&state.scratch);
}

static const char *version(void)
{
    static char dotted[40];
    int number = (int)strtol(xmlParserVersion, NULL, 10);
    snprintf(dotted, sizeof dotted, "%d.%d.%d", number / 10000, number / 100 % 100, number % 100);
    return dotted;
}

const assay_driver assay_libxml2 = {
    "xmlassay-profile 1\n"
    "name libxml2\n"
    "facets expanded-names defaulted cdata comments dtd-comments pis dtd-pis\n"
    "facets doctype attribute-decls entity-decls notation-decls\n"
/* Later ones tell of a skipped entity only in a message, and may rename a declared encoding. */
#if LIBXML_VERSION < 21200
    "facets skipped xml-decl\n"
#endif
    "choices namespaces external-general external-parameter internal-parameter\n"
    "choices validating recovery recovers:vc-entity-declared recovers:utf16-bom\n"
    "choices recovers:attribute-entity-unread recovers:unparsed-in-entity-value\n"
    "choices recovers:predefined-declaration\n"
    "takes chunks unset reuse after-error\n"
    "writes documents values encodings declarations\n"
    "encodings ISO-8859-* US-ASCII\n",
    version, parse, NULL};
