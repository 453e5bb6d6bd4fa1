#include "compare/reference.h"

#include "compare/doubts.h"
#include "support/display.h"
#include "support/words.h"

static bool has_choice(const asked_input *input, const char *name)
{
    const suite_feature *choice = suite_find_feature(input->suite, xmlref_string_of(name));
    return choice && input->profile->has[choice - input->suite->features];
}

static void need(reference_reader *reader, const char *prefix, const char *name)
{
    add_need(&reader->needs, prefix, xmlref_string_of(name));
}

static xmlref_resolution resolve(void *user, xmlref_request *wanted)
{
    reference_reader *reader = user;
    const asked_input *input = &reader->input;
    const char *choice = wanted->parameter ? "external-parameter" : "external-general";
    const assay_entity *entity = assay_find_entity(input->request, wanted->base, wanted->system_id);
    bool reads = entity && has_choice(input, choice);
    if (entity || input->command)
        need(reader, reads ? "" : "!", choice);
    if (reader->doubts)
        doubt_entity(reader->doubts, reads ? entity : NULL, choice, has_choice(input, choice));
    if (!reads)
        return XMLREF_DECLINED;
    xmlref_buffer_append_string(wanted->bytes, entity->bytes);
    xmlref_buffer_append_text(wanted->name, entity->name);
    return XMLREF_LOADED;
}

/* The reference goes on after each of these, and another parser need not. */
static void note_error(void *user, const xmlref_problem *problem)
{
    const reference_reader *reader = user;
    const xmlref_rule_info *rule = xmlref_rule_describe(problem->rule);
    if (reader->doubts)
        doubt_error(reader->doubts);
    if (rule->kind == XMLREF_KIND_ERROR || problem->rule == XMLREF_RULE_VC_ENTITY_DECLARED)
        need(user, "recovers:", rule->id);
    else
        need(user, "recovers:", "pe-nesting");
}

/* With no profile, a document is judged if namespaces make no difference to its verdict. What a
 * library writes is always read with them. */
static void start(reference_reader *reader, const asked_input *input, bool noting)
{
    *reader = (reference_reader){.input = *input, .needs = BUFFER};
    reader->parser = xmlref_parser_new(&(xmlref_options){
        .name = ASSAY_DOCUMENT_NAME,
        .no_namespaces = input->profile->choices_known && !has_choice(input, "namespaces") &&
                         !input->request->write,
        .allocator = &exiting_allocator,
        .content_type = input->request->content_type,
        .resolve = resolve,
        .resolve_user = reader,
        .validity_facts = noting,
        .report = noting ? note_error : NULL,
        .report_user = reader});
    xmlref_feed(reader->parser, input->request->document.data, input->request->document.length,
                true);
}

void reference_start(reference_reader *reader, const asked_input *input)
{
    start(reader, input, false);
}

void reference_end(reference_reader *reader)
{
    xmlref_parser_free(reader->parser);
    xmlref_buffer_free(&reader->needs);
}

void reference_trace(const asked_input *input, xmlref_buffer *trace)
{
    reference_reader reader;
    start(&reader, input, false);
    xmlref_writer *writer = xmlref_writer_new(XMLREF_TRACE, trace);
    const xmlref_event *event;
    do
        xmlref_write(writer, event = xmlref_next(reader.parser));
    while (event->type > XMLREF_ERROR);
    xmlref_writer_free(writer);
    reference_end(&reader);
}

const char *describe_place(xmlref_position place)
{
    bool inside = place.source && strcmp(place.source, ASSAY_DOCUMENT_NAME) != 0;
    return keep_format("line %s, column %s%s%s", thousands(place.line), thousands(place.column),
                       inside ? " of " : "", inside ? place.source : "");
}

static void note_declaration(reference_reader *reader, const xmlref_event *event)
{
    if (xmlref_string_is(event->version, "1.1"))
        need(reader, "", "xml11");
    else if (!xmlref_string_is(event->version, "1.0"))
        need(reader, "", "fifth-edition-versions");
    if (xmlref_string_is(event->standalone, "yes") && reader->input.profile->choices_known) {
        need(reader, "!", "standalone-skips-subset");
        need(reader, "!", "standalone-skips-parameters");
    }
}

/* Whether it may refer to an entity that is not predefined. The document has a DOCTYPE, and if its
 * bytes do not show that, they are not looked into. */
static bool may_use_entities(xmlref_string rest)
{
    if (!memmem(rest.data, rest.length, "<!DOCTYPE", strlen("<!DOCTYPE")))
        return true;
    for (const char *mark; rest.length && (mark = memchr(rest.data, '&', rest.length));) {
        advance(&rest, (size_t)(mark + 1 - rest.data));
        xmlref_string name = take_until(&rest, "#;& \t\r\n<");
        if (name.length && rest.length && *rest.data == ';' && !is_predefined(name))
            return true;
    }
    return false;
}

/* A parser that passes over the DTD is right for as long as nothing in that bears on the rest. */
static void note_event(reference_reader *reader, const xmlref_event *event)
{
    switch (event->type) {
    case XMLREF_XML_DECL:
        note_declaration(reader, event);
        break;
    case XMLREF_START_DOCTYPE:
        need(reader, "", "doctype");
        if ((reader->uses_entities = may_use_entities(reader->input.request->document)))
            need(reader, "", event->system_id.data ? "dtd" : "internal-entities");
        break;
    case XMLREF_ENTITY_DECL:
        if (event->flags & XMLREF_PARAMETER || (reader->uses_entities && !event->text.data))
            need(reader, "", "dtd");
        if (event->flags & XMLREF_PARAMETER && event->text.data)
            need(reader, "", "internal-parameter");
        break;
    case XMLREF_ATTRIBUTE_DECL:
        if (event->attributes->value.data || !xmlref_string_is(event->attribute_type, "CDATA"))
            need(reader, "", "dtd");
        break;
    case XMLREF_SKIPPED_ENTITY:
        need(reader, "", "dtd");
        break;
    default:
        break;
    }
}

/* A parser that takes text is given U+FFFD for a bad byte, which can mend a fault just before it.
 */
static bool has_bad_bytes(const assay_request *request, const xmlref_problem *problem)
{
    bool bad = problem->rule == XMLREF_RULE_ENCODING_ILLEGAL_BYTES || !is_utf8(request->document);
    for (size_t i = 0; i < request->entity_count; i++)
        bad |= !is_utf8(request->entities[i].bytes);
    return bad;
}

static void note_encoding(reference_reader *reader, bool bad_bytes)
{
    const char *name = xmlref_encoding(reader->parser, NULL);
    bool utf8 = !name || strcmp(name, "UTF-8") == 0;
    if (bad_bytes || !utf8)
        need(reader, "", "bytes");
    if (!utf8 && begins_with(xmlref_string_of(name), "UTF-16"))
        need(reader, "", "utf-16");
    else if (!utf8)
        need(reader, ENCODING_PREFIX, name);
}

static ruling rule_on_error(reference_reader *reader, const xmlref_problem *problem, bool in_dtd)
{
    const xmlref_rule_info *rule = xmlref_rule_describe(problem->rule);
    xmlref_string document = reader->input.request->document;
    if (in_dtd) {
        bool of_syntax = rule->kind == XMLREF_KIND_FATAL && *rule->title == '[' &&
                         !reader->uses_entities && !memchr(document.data, '%', document.length);
        need(reader, "", of_syntax ? "declaration-syntax" : "dtd");
    }
    if (rule->kind == XMLREF_KIND_NAMESPACE)
        need(reader, "", "namespaces");
    return (ruling){.verdict = rule->kind == XMLREF_KIND_NAMESPACE ? ASSAY_NAMESPACE_ERROR
                               : rule->kind == XMLREF_KIND_FATAL   ? ASSAY_NOT_WELL_FORMED
                                                                   : ASSAY_LIMIT,
                    .rule = rule->id,
                    .message =
                        keep_format("%s: %s", describe_place(problem->position), problem->message)};
}

static bool may_have_doctype(xmlref_string document)
{
    return memmem(document.data, document.length, "<!DOCTYPE", strlen("<!DOCTYPE")) ||
           memmem(document.data, document.length, "!\0D\0O", 5);
}

static size_t size_of(const xmlref_event *event)
{
    size_t size = 1 + (event->type == XMLREF_TEXT ? event->text.length : 0);
    if (event->type == XMLREF_COMMENT || event->type == XMLREF_PI)
        return size + event->text.length;
    if (event->type != XMLREF_START_ELEMENT)
        return size;
    for (size_t i = 0; i < event->attribute_count; i++) {
        const xmlref_attribute *each = &event->attributes[i];
        size += each->name.length + each->value.length + each->uri.length;
    }
    return size + event->name.length + event->uri.length;
}

ruling reference_rule(const asked_input *input)
{
    reference_reader reader;
    doubts found_doubts;
    size_t data_size = 0;
    start(&reader, input, true);
    if (input->wary)
        doubts_start(reader.doubts = &found_doubts, input, &reader.needs);
    bool in_dtd = false, early = true; /* A fault in the head of a DOCTYPE precedes its event. */
    for (const xmlref_event *event; (event = xmlref_next(reader.parser))->type > XMLREF_ERROR;) {
        note_event(&reader, event);
        data_size += size_of(event);
        if (reader.doubts)
            doubt_event(reader.doubts, event);
        in_dtd =
            event->type == XMLREF_START_DOCTYPE || (in_dtd && event->type != XMLREF_END_DOCTYPE);
        early &= !in_dtd && event->type != XMLREF_START_ELEMENT;
    }
    const xmlref_problem *problem = xmlref_error(reader.parser);
    in_dtd |= problem && early && may_have_doctype(input->request->document);
    ruling found =
        problem ? rule_on_error(&reader, problem, in_dtd) : (ruling){.verdict = ASSAY_ACCEPT};
    note_encoding(&reader, problem && has_bad_bytes(input->request, problem));
    if (reader.doubts)
        doubts_end(reader.doubts, problem);
    found.data_size = data_size;
    found.needs = reader.needs.length ? keep_buffer(&reader.needs) : NULL;
    reference_end(&reader);
    return found;
}
