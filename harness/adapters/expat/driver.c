/* expat, with every handler set that a request wants, and with parameter entities and external
 * entities read. */
#include "adapters/driver.h"

#include <expat.h>
#include <limits.h>

#include "xmlref/table.h"

/* Between a name's URI, local part and prefix. XML 1.0 has no way to write this character. */
enum { SEPARATOR = 1 };

typedef struct state {
    const assay_request *request;
    assay_answer *answer;
    XML_Parser parser; /* of the entity being read */
    size_t depth;      /* of external entities */
    xmlref_buffer scratch;
    xmlref_buffer bindings; /* come before their start tag: each name and value ends with a NUL */
    xmlref_table external;  /* the external general entities, with 1 for those being read */
} state;

#define TEXT xmlref_string_of

/* From "URI, local part, prefix" to the name as written, which lives until the next call. */
static xmlref_string split_name(state *s, const char *triplet, xmlref_string *uri)
{
    const char *local = strchr(triplet, SEPARATOR);
    *uri = (xmlref_string){local ? triplet : NULL, local ? (size_t)(local - triplet) : 0};
    if (!local)
        return TEXT(triplet);
    const char *prefix = strchr(++local, SEPARATOR);
    if (!prefix)
        return TEXT(local);
    s->scratch.length = 0;
    xmlref_buffer_format(&s->scratch, "%s:%.*s", prefix + 1, (int)(prefix - local), local);
    return xmlref_buffer_string(&s->scratch);
}

static void XMLCALL on_binding(void *user, const char *prefix, const char *uri)
{
    state *s = user;
    if (!s->answer->verdict_only)
        xmlref_buffer_format(&s->bindings, "xmlns%s%s%c%s%c", prefix ? ":" : "",
                             prefix ? prefix : "", 0, uri ? uri : "", 0);
}

static void XMLCALL on_start(void *user, const char *element, const char **attributes)
{
    state *s = user;
    if (s->answer->verdict_only)
        return;
    xmlref_string uri, name = split_name(s, element, &uri);
    ASSAY_LINE(s->answer, "start", name, uri);
    for (size_t at = 0; at < s->bindings.length;) {
        name = TEXT(s->bindings.data + at);
        at += name.length + 1;
        uri = TEXT(s->bindings.data + at);
        at += uri.length + 1;
        ASSAY_LINE(s->answer, "attribute", name, uri);
    }
    s->bindings.length = 0;
    int specified = XML_GetSpecifiedAttributeCount(s->parser);
    for (int i = 0; attributes[i]; i += 2) {
        name = split_name(s, attributes[i], &uri);
        ASSAY_LINE(s->answer, i < specified ? "attribute" : "defaulted", name,
                   TEXT(attributes[i + 1]), uri);
    }
}

static void XMLCALL on_end(void *user, const char *element)
{
    state *s = user;
    xmlref_string uri;
    if (!s->answer->verdict_only)
        ASSAY_LINE(s->answer, "end", split_name(s, element, &uri));
}

static void XMLCALL on_text(void *user, const char *text, int length)
{
    ASSAY_LINE(((state *)user)->answer, "text", {text, (size_t)length});
}

static void XMLCALL on_start_cdata(void *user)
{
    assay_line(((state *)user)->answer, "start-cdata", NULL, 0);
}

static void XMLCALL on_end_cdata(void *user)
{
    assay_line(((state *)user)->answer, "end-cdata", NULL, 0);
}

static void XMLCALL on_comment(void *user, const char *text)
{
    ASSAY_LINE(((state *)user)->answer, "comment", TEXT(text));
}

static void XMLCALL on_pi(void *user, const char *target, const char *data)
{
    ASSAY_LINE(((state *)user)->answer, "pi", TEXT(target), TEXT(data));
}

static void XMLCALL on_skipped(void *user, const char *name, int parameter)
{
    ASSAY_LINE(((state *)user)->answer, parameter ? "skipped-parameter" : "skipped", TEXT(name));
}

static void XMLCALL on_xml_decl(void *user, const char *version, const char *encoding,
                                int standalone)
{
    state *s = user;
    const char *written[] = {NULL, "no", "yes"};
    if (!s->depth) /* The same handler gets text declarations. */
        ASSAY_LINE(s->answer, "xml", TEXT(version), TEXT(encoding), TEXT(written[standalone + 1]));
}

static void XMLCALL on_doctype(void *user, const char *name, const char *system_id,
                               const char *public_id, int has_internal_subset)
{
    (void)has_internal_subset;
    ASSAY_LINE(((state *)user)->answer, "doctype", TEXT(name), TEXT(public_id), TEXT(system_id));
}

static void XMLCALL on_end_doctype(void *user)
{
    assay_line(((state *)user)->answer, "end-doctype", NULL, 0);
}

typedef struct open_group {
    const XML_Content *group;
    unsigned next;
} open_group;

/* With a stack of its own, because a model may nest deeper than the C stack allows. */
static void write_model(xmlref_buffer *out, const XML_Content *model)
{
    static const char *const quantifiers[] = {"", "?", "*", "+"};
    xmlref_buffer stack = {0};
    for (open_group top = {model, 0};;) {
        const XML_Content *node = top.group;
        bool mixed = node->type == XML_CTYPE_MIXED, name = node->type == XML_CTYPE_NAME;
        if (!top.next)
            xmlref_buffer_append_text(out, name ? node->name : mixed ? "(#PCDATA" : "(");
        if (top.next < node->numchildren) {
            if (top.next || mixed)
                xmlref_buffer_append_text(out, node->type == XML_CTYPE_SEQ ? "," : "|");
            top.next++;
            xmlref_buffer_append(&stack, &top, sizeof top);
            top = (open_group){&node->children[top.next - 1], 0};
            continue;
        }
        xmlref_buffer_format(out, "%s%s", name ? "" : ")", quantifiers[node->quant]);
        if (!stack.length)
            break;
        stack.length -= sizeof top;
        memcpy(&top, stack.data + stack.length, sizeof top);
    }
    xmlref_buffer_free(&stack);
}

static void XMLCALL on_element_decl(void *user, const char *name, XML_Content *model)
{
    state *s = user;
    s->scratch.length = 0;
    if (model->type == XML_CTYPE_EMPTY || model->type == XML_CTYPE_ANY)
        xmlref_buffer_append_text(&s->scratch, model->type == XML_CTYPE_ANY ? "ANY" : "EMPTY");
    else
        write_model(&s->scratch, model);
    ASSAY_LINE(s->answer, "element-decl", TEXT(name), xmlref_buffer_string(&s->scratch));
    XML_FreeContentModel(s->parser, model);
}

static void XMLCALL on_attribute_decl(void *user, const char *element, const char *name,
                                      const char *type, const char *value, int required)
{
    const char *mode = value ? (required ? "#FIXED" : NULL) : required ? "#REQUIRED" : "#IMPLIED";
    ASSAY_LINE(((state *)user)->answer, "attribute-decl", TEXT(element), TEXT(name), TEXT(type),
               TEXT(mode), TEXT(value));
}

static void XMLCALL on_entity_decl(void *user, const char *name, int parameter, const char *value,
                                   int length, const char *base, const char *system_id,
                                   const char *public_id, const char *notation)
{
    (void)base;
    state *s = user;
    xmlref_string fields[] = {
        TEXT(name), {value, (size_t)length}, TEXT(public_id), TEXT(system_id), TEXT(notation)};
    assay_line(s->answer, parameter ? "parameter-decl" : "entity-decl", fields, parameter ? 4 : 5);
    if (system_id && !parameter)
        xmlref_table_add(&s->external, TEXT(name), 0);
}

static void XMLCALL on_notation_decl(void *user, const char *name, const char *base,
                                     const char *system_id, const char *public_id)
{
    (void)base;
    ASSAY_LINE(((state *)user)->answer, "notation-decl", TEXT(name), TEXT(public_id),
               TEXT(system_id));
}

static assay_outcome outcome_of(enum XML_Error error)
{
    switch (error) {
    case XML_ERROR_UNBOUND_PREFIX:
    case XML_ERROR_UNDECLARING_PREFIX:
    case XML_ERROR_RESERVED_PREFIX_XML:
    case XML_ERROR_RESERVED_PREFIX_XMLNS:
    case XML_ERROR_RESERVED_NAMESPACE_URI:
        return ASSAY_NAMESPACE_ERROR;
    case XML_ERROR_UNKNOWN_ENCODING:
        return ASSAY_UNSUPPORTED;
    case XML_ERROR_NO_MEMORY:
    case XML_ERROR_AMPLIFICATION_LIMIT_BREACH:
        return ASSAY_LIMIT;
    default:
        return ASSAY_NOT_WELL_FORMED;
    }
}

/* Feeds `s->parser`. To watch what follows an error, it feeds the rest too. */
static bool read_entity(state *s, const char *name, xmlref_string bytes)
{
    assay_pieces pieces = {.rest = bytes, .chunks = s->request->chunks};
    bool good = s->parser && bytes.length <= INT_MAX && XML_SetBase(s->parser, name);
    if (!good)
        assay_reject(s->answer, ASSAY_LIMIT, "out of memory");
    for (bool go_on = good; go_on && !pieces.last; go_on = good || s->request->after_error) {
        xmlref_string piece = assay_next_piece(&pieces);
        good &= XML_Parse(s->parser, piece.data, (int)piece.length, pieces.last) == XML_STATUS_OK;
        enum XML_Error error = XML_GetErrorCode(s->parser);
        if (!good)
            assay_reject(s->answer, outcome_of(error), XML_ErrorString(error));
        s->answer->after_fatal |= !good;
    }
    return good;
}

/* A request for an entity does not name it, but its context lists every open entity, with form
 * feeds between. The one wanted is external and not yet being read. */
static size_t find_wanted(state *s, const char *context)
{
    for (size_t length; context && *context; context += length + (context[length] != '\0')) {
        length = strcspn(context, "\f");
        size_t entry = xmlref_table_find(&s->external, (xmlref_string){context, length});
        if (entry != XMLREF_ABSENT && !*xmlref_table_value(&s->external, entry))
            return entry;
    }
    return XMLREF_ABSENT;
}

static void mark(state *s, size_t entry, bool being_read)
{
    if (entry != XMLREF_ABSENT)
        *xmlref_table_value(&s->external, entry) = being_read;
}

static int XMLCALL on_external(XML_Parser parent, const char *context, const char *base,
                               const char *system_id, const char *public_id)
{
    (void)public_id;
    state *s = XML_GetUserData(parent);
    size_t wanted = find_wanted(s, context);
    const assay_entity *entity = assay_find_entity(s->request, base, system_id);
    if (!entity ||
        assay_has_word(s->request->off, context ? "external-general" : "external-parameter")) {
        if (wanted != XMLREF_ABSENT)
            ASSAY_LINE(s->answer, "skipped", xmlref_table_key(&s->external, wanted));
        return XML_STATUS_OK;
    }
    s->parser = XML_ExternalEntityParserCreate(parent, context, NULL);
    s->depth++;
    mark(s, wanted, true);
    bool good = read_entity(s, entity->name, entity->bytes);
    XML_ParserFree(s->parser);
    mark(s, wanted, false);
    s->depth--;
    s->parser = parent;
    return good ? XML_STATUS_OK : XML_STATUS_ERROR;
}

static void set_handlers(XML_Parser parser, state *s)
{
    XML_SetUserData(parser, s);
    XML_SetReturnNSTriplet(parser, XML_TRUE);
    XML_SetParamEntityParsing(parser, XML_PARAM_ENTITY_PARSING_ALWAYS);
    XML_SetSkippedEntityHandler(parser, on_skipped);
    XML_SetExternalEntityRefHandler(parser, on_external);
    if (assay_wants(s->request, "start")) {
        XML_SetStartNamespaceDeclHandler(parser, on_binding);
        XML_SetStartElementHandler(parser, on_start);
    }
    if (assay_wants(s->request, "end"))
        XML_SetEndElementHandler(parser, on_end);
    if (assay_wants(s->request, "text"))
        XML_SetCharacterDataHandler(parser, on_text);
    if (assay_wants(s->request, "cdata"))
        XML_SetCdataSectionHandler(parser, on_start_cdata, on_end_cdata);
    if (assay_wants(s->request, "comments"))
        XML_SetCommentHandler(parser, on_comment);
    if (assay_wants(s->request, "pis"))
        XML_SetProcessingInstructionHandler(parser, on_pi);
    if (!assay_wants(s->request, "declarations"))
        return;
    XML_SetXmlDeclHandler(parser, on_xml_decl);
    XML_SetDoctypeDeclHandler(parser, on_doctype, on_end_doctype);
    XML_SetElementDeclHandler(parser, on_element_decl);
    XML_SetAttlistDeclHandler(parser, on_attribute_decl);
    XML_SetEntityDeclHandler(parser, on_entity_decl);
    XML_SetNotationDeclHandler(parser, on_notation_decl);
}

static void parse(const assay_request *request, assay_answer *answer)
{
    state s = {.request = request, .answer = answer};
    s.parser = assay_has_word(request->off, "namespaces") ? XML_ParserCreate(NULL)
                                                          : XML_ParserCreateNS(NULL, SEPARATOR);
    if (s.parser && request->before.data) {
        set_handlers(s.parser, &s);
        read_entity(&s, ASSAY_DOCUMENT_NAME, request->before);
        XML_ParserReset(s.parser, NULL);
        assay_forget(answer);
        s.bindings.length = 0;
        xmlref_table_truncate(&s.external, 0);
    }
    if (s.parser)
        set_handlers(s.parser, &s);
    read_entity(&s, ASSAY_DOCUMENT_NAME, request->document);
    XML_ParserFree(s.parser);
    xmlref_buffer_free(&s.scratch);
    xmlref_buffer_free(&s.bindings);
    xmlref_table_free(&s.external);
}

static const char *version(void)
{
    return XML_ExpatVersion() + strlen("expat_");
}

const assay_driver assay_expat = {
    "xmlassay-profile 1\n"
    "name expat\n"
    "facets expanded-names defaulted cdata comments dtd-comments pis dtd-pis skipped xml-decl\n"
    "facets doctype element-decls attribute-decls entity-decls notation-decls\n"
    "choices namespaces external-general external-parameter internal-parameter\n"
    "choices undeclared-parameter-unread public-ids-normalized recovers:utf16-bom\n"
    "choices recovers:vc-entity-declared recovers:undeclared-anywhere recovers:ns-uri-reference\n"
    "choices recovers:attribute-entity-unread recovers:system-id-fragment\n"
    "choices recovers:deterministic-content-model\n"
    "choices recovers:unparsed-in-entity-value recovers:predefined-declaration\n"
    "switches namespaces external-general external-parameter\n"
    "omits fifth-edition-names\n"
    "takes chunks unset reuse after-error\n"
    "encodings ISO-8859-1 US-ASCII\n",
    version, parse, NULL};
