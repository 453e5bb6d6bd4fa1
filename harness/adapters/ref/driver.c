/* The reference parser. With the arguments `--disable RULE` it acts as if it did not check that
 * rule, which shows whether the suite would notice. */
#include "adapters/driver.h"

#include "adapters/events.h"
#include "adapters/ref/html.h"
#include "support/encodings.h"
#include "trace/trace.h"
#include "xmlref/output.h"
#include "xmlref/validate.h"

/* A flush makes the parser look at each cut token, at a cost that grows with the token. */
enum { LARGEST_FLUSHED = 4096 };

/* The build names them, if its iconv does not convert every encoding rightly. */
#ifndef ICONV_ENCODINGS
#define ICONV_ENCODINGS "*"
#endif

static xmlref_rule disabled = XMLREF_RULE_COUNT;

static bool configure(int count, char **arguments)
{
    if (count == 2 && strcmp(arguments[0], "--disable") == 0)
        disabled = xmlref_rule_find(arguments[1]);
    return disabled != XMLREF_RULE_COUNT;
}

static assay_outcome outcome_of(xmlref_rule_kind kind)
{
    switch (kind) {
    case XMLREF_KIND_NAMESPACE:
        return ASSAY_NAMESPACE_ERROR;
    case XMLREF_KIND_VALIDITY:
        return ASSAY_INVALID;
    case XMLREF_KIND_UNSUPPORTED:
        return ASSAY_UNSUPPORTED;
    case XMLREF_KIND_LIMIT:
    case XMLREF_KIND_IO:
        return ASSAY_LIMIT;
    default:
        return ASSAY_NOT_WELL_FORMED;
    }
}

static void reject(assay_answer *answer, const xmlref_problem *problem)
{
    const xmlref_rule_info *rule = xmlref_rule_describe(problem->rule);
    /* The first problem counts, but any other outranks a validity error. */
    if (answer->outcome == ASSAY_INVALID && rule->kind != XMLREF_KIND_VALIDITY) {
        answer->outcome = ASSAY_ACCEPT;
        answer->message.length = 0;
    }
    if (answer->outcome != ASSAY_ACCEPT)
        return;
    assay_reject(answer, outcome_of(rule->kind), problem->message);
    xmlref_buffer_format(&answer->message, " [%s]", rule->id);
}

static void reject_unless_disabled(void *answer, const xmlref_problem *problem)
{
    if (problem->rule != disabled && xmlref_rule_describe(problem->rule)->kind != XMLREF_KIND_ERROR)
        reject(answer, problem);
}

/* Liberal mode reads on in another encoding. That repairs a name that means nothing, but is no
 * answer for an encoding that only this build's iconv lacks. The message quotes the name. */
static void reject_if_iconv_lacks(void *answer, const xmlref_problem *problem)
{
    const char *quote =
        problem->rule == XMLREF_RULE_ENCODING_UNSUPPORTED ? strchr(problem->message, '\'') : NULL;
    xmlref_string name = {quote ? quote + 1 : "", quote ? strcspn(quote + 1, "'") : 0};
    if (xmlref_string_is(name, "EBCDIC") || xmlref_find_encoding(name))
        reject(answer, problem);
}

static xmlref_resolution resolve(void *user, xmlref_request *wanted)
{
    const assay_request *request = user;
    const assay_entity *entity = assay_find_entity(request, wanted->base, wanted->system_id);
    if (!entity ||
        assay_has_word(request->off, wanted->parameter ? "external-parameter" : "external-general"))
        return XMLREF_DECLINED;
    xmlref_buffer_append_string(wanted->bytes, entity->bytes);
    xmlref_buffer_append_text(wanted->name, entity->name);
    return XMLREF_LOADED;
}

static bool is_element_space(const xmlref_validator *validator, const xmlref_event *event)
{
    if (!validator || event->type != XMLREF_TEXT || !xmlref_in_element_content(validator))
        return false;
    for (size_t i = 0; i < event->text.length; i++)
        if (!strchr(" \t\r\n", event->text.data[i]))
            return false;
    return true;
}

/* After an error a pull parser is asked once more, to see that it has nothing more to say. */
static void watch_after_error(xmlref_parser *parser, assay_answer *answer)
{
    if (xmlref_next(parser)->type > XMLREF_ERROR)
        assay_reject(answer, ASSAY_CONTINUED, xmlref_error(parser)->message);
}

static void pull(xmlref_parser *parser, xmlref_validator *validator, xmlref_writer *writer,
                 const assay_request *request, assay_answer *answer)
{
    assay_pieces pieces = {.rest = request->document,
                           .chunks = request->units ? request->units : request->chunks,
                           .in_units = request->units != NULL};
    const xmlref_event *event;
    do {
        xmlref_string piece = assay_next_piece(&pieces);
        xmlref_feed(parser, piece.data, piece.length, pieces.last);
        if (request->document.length <= LARGEST_FLUSHED)
            xmlref_flush(parser);
        do {
            event = xmlref_next(parser);
            if (validator)
                xmlref_validate(validator, parser, event);
            if (event->type <= XMLREF_ERROR || answer->verdict_only)
                continue;
            if (is_element_space(validator, event))
                assay_write_space(writer, &answer->trace, event->text);
            else
                xmlref_write(writer, event);
            assay_spill(answer);
        } while (event->type > XMLREF_ERROR);
    } while (event->type == XMLREF_NEED_INPUT);
    if (event->type == XMLREF_ERROR && request->after_error)
        watch_after_error(parser, answer);
    if (event->type == XMLREF_ERROR)
        reject(answer, xmlref_error(parser));
    else if (!xmlref_write(writer, event))
        assay_reject(answer, ASSAY_LIMIT, "out of memory");
}

static void read_document(const assay_request *request, assay_answer *answer)
{
    xmlref_options options = {.name = ASSAY_DOCUMENT_NAME,
                              .no_namespaces = assay_has_word(request->off, "namespaces"),
                              .content_type = request->content_type,
                              .resolve = resolve,
                              .resolve_user = (void *)request,
                              .liberal = request->mode == ASSAY_LIBERAL};
    if (request->mode == ASSAY_HTML) {
        assay_ref_html(&options, request, answer);
        return;
    }
    options.report = options.liberal ? reject_if_iconv_lacks : reject_unless_disabled;
    options.report_user = answer;
    options.liberal |= disabled != XMLREF_RULE_COUNT;
    bool validating = request->mode == ASSAY_VALID;
    xmlref_validator *validator = validating ? xmlref_validator_new(&options) : NULL;
    xmlref_parser *parser = xmlref_parser_new(&options);
    xmlref_writer *writer =
        xmlref_writer_new(request->write ? XMLREF_XML : XMLREF_TRACE, &answer->trace);
    if (parser && writer && (validator || !validating))
        pull(parser, validator, writer, request, answer);
    else
        assay_reject(answer, ASSAY_LIMIT, "out of memory");
    xmlref_writer_free(writer);
    xmlref_parser_free(parser);
    xmlref_validator_free(validator);
}

typedef struct builder {
    xmlref_writer *writer;
    assay_answer *answer;
} builder;

static void add(void *user, const xmlref_event *event)
{
    const builder *b = user;
    if (!b->writer || !xmlref_write(b->writer, event))
        assay_reject(b->answer, ASSAY_NOT_WELL_FORMED, "the writer refuses");
}

static void build(const assay_request *request, assay_answer *answer)
{
    builder b = {xmlref_writer_new(XMLREF_XML, &answer->trace), answer};
    assay_each_event(request, answer, ASSAY_HOLDS_NUL, add, &b);
    add(&b, &(xmlref_event){.type = XMLREF_END_DOCUMENT});
    xmlref_writer_free(b.writer);
}

/* The reference has no handlers, and its parser object reads one document. It still takes the
 * frames `unset` and `before`, so that it is a witness to the results of those cases. */
static void parse(const assay_request *request, assay_answer *answer)
{
    if (request->before.data) {
        assay_answer dropped = {.verdict_only = true};
        read_document(&(assay_request){.document = request->before}, &dropped);
        assay_answer_free(&dropped);
    }
    (request->build ? build : read_document)(request, answer);
}

static const char *version(void)
{
    return XMLASSAY_VERSION;
}

const assay_driver assay_ref = {
    "xmlassay-profile 1\n"
    "name xmlref\n"
    "facets expanded-names defaulted cdata comments dtd-comments pis dtd-pis skipped\n"
    "facets skipped-parameter xml-decl doctype element-decls attribute-decls entity-decls\n"
    "facets notation-decls element-space\n"
    "choices namespaces xml11 external-general external-parameter internal-parameter\n"
    "choices undeclared-parameter-unread recovery content-type recovers:*\n"
    "choices public-ids-normalized validating namespace-validating html\n"
    "switches namespaces external-general external-parameter\n"
    "takes chunks units unset reuse after-error\n"
    "writes documents values declarations\n"
    "encodings UTF-* ISO-10646-* US-ASCII " ICONV_ENCODINGS "\n",
    version, parse, configure};
