#include "parse_body.h"

#include <inttypes.h>

#include "xmlref/catalog.h"

static bool has_failed(const body_parser *job)
{
    return job->asked->status & STATUS_PARSING_FAILED;
}

static void describe(xmlref_buffer *out, const xmlref_problem *problem)
{
    xmlref_buffer_format(out, "line %" PRIu64 ", column %" PRIu64 ": %s [%s]",
                         problem->position.line, problem->position.column, problem->message,
                         xmlref_rule_describe(problem->rule)->id);
}

static void reject(body_parser *job, const xmlref_problem *problem)
{
    const char *type = job->options.content_type;
    bool of_encoding = starts_with(xmlref_rule_describe(problem->rule)->id, "encoding-");
    bool is_page = !job->html && type && starts_with(type, "text/html");
    xmlref_buffer text = {0};
    describe(&text, problem);
    xmlref_request_fail(job->asked,
                        STATUS_PARSING_FAILED | (of_encoding ? STATUS_CONTENT_ENCODING_ERROR : 0),
                        "%s%s", text_of(&text), is_page ? "; the html parser reads HTML" : "");
    xmlref_buffer_free(&text);
}

static bool forgives(const body_parser *job)
{
    const char *parser = job->asked->values[OPTION(PARSER)];
    return job->cut_short || (parser && !xmlref_request_chose(job->asked, OPTION(PARSER), "xml"));
}

/* The first repair is the error that strict mode would report, so a liberal parser can be strict
 * for as long as the body may yet turn out to be whole. */
static void note_repair(void *user, const xmlref_problem *problem)
{
    body_parser *job = user;
    if (job->feed)
        xmlref_feed_note_repair(job->feed, problem);
    if (!forgives(job))
        reject(job, problem);
    else if (!job->asked->outcome.repairs++)
        describe(&job->first_repair, problem);
}

static void note_mended_section(void *user)
{
    note_repair(user, &(xmlref_problem){.rule = XMLREF_RULE_CD_END,
                                        .message = "an earlier CDATA section lacks its ']]>'",
                                        .position = xmlref_locate(((body_parser *)user)->parser)});
}

static bool fail(body_parser *job, const char *message)
{
    return xmlref_request_fail(job->asked, STATUS_PARSING_FAILED, "%s", message);
}

static bool begin(body_parser *job)
{
    job->began = true;
    job->options.liberal = forgives(job) || job->may_be_cut;
    job->options.no_look_ahead = !xmlref_request_chose(job->asked, OPTION(PARSER), "liberal");
    job->options.report = note_repair;
    job->options.report_user = job;
    /* A fragment loses its DOCTYPE, and so cannot keep the references. */
    job->options.resolve = job->result.fragment ? xmlref_resolve_xhtml : NULL;
    if (xmlref_request_chose(job->asked, OPTION(PARSER), "feed")) {
        job->options.no_namespaces = false;
        if (!(job->feed = xmlref_feed_reader_new(job->url, NULL)))
            return fail(job, "out of memory");
        xmlref_feed_mend_sections(job->feed, note_mended_section, job);
    }
    if (xmlref_request_chose(job->asked, OPTION(PARSER), "html"))
        job->html = xmlref_html_new(&job->options, NULL);
    else
        job->parser = xmlref_parser_new(&job->options);
    return ((job->html || job->parser) && xmlref_plan_begin(&job->result)) ||
           fail(job, "out of memory");
}

/* A fragment has no DTD, so it cannot keep a reference. */
static void note_unread_entity(body_parser *job, xmlref_string name)
{
    xmlref_buffer text = {0};
    xmlref_buffer_format(&text, "the entity '%.*s' was not read", (int)name.length, name.data);
    note_repair(job, &(xmlref_problem){.rule = XMLREF_RULE_ENTITY_SKIPPED,
                                       .message = text_of(&text),
                                       .position = xmlref_locate(job->parser)});
    xmlref_buffer_free(&text);
}

static bool has_control_character(xmlref_string text)
{
    for (size_t i = 0; i < text.length; i++)
        if ((uint8_t)text.data[i] < ' ' && !strchr("\t\n\r", text.data[i]))
            return true;
    return false;
}

/* XML 1.1 alone has control characters, and can undeclare a prefix. */
static bool needs_xml11(const xmlref_event *event)
{
    if (event->type == XMLREF_TEXT || event->type == XMLREF_COMMENT || event->type == XMLREF_PI)
        return has_control_character(event->text);
    for (size_t i = 0; event->type == XMLREF_START_ELEMENT && i < event->attribute_count; i++) {
        xmlref_string name = event->attributes[i].name, value = event->attributes[i].value;
        if (has_control_character(value) ||
            (!value.length && name.length > 6 && memcmp(name.data, "xmlns:", 6) == 0))
            return true;
    }
    return false;
}

static bool take(body_parser *job, const xmlref_event *event)
{
    plan *result = &job->result;
    if (result->fragment && job->parser && !job->feed) {
        xmlref_string unread = xmlref_unread_entity(event);
        if (unread.data)
            note_unread_entity(job, unread);
        if (event->type == XMLREF_XML_DECL)
            job->newer = !result->xml11 && xmlref_string_is(event->version, "1.1");
        if (job->newer && needs_xml11(event))
            fail(job, "the result needs XML 1.1, and the document that it goes into is XML 1.0");
    }
    if (has_failed(job))
        return false;
    if (!xmlref_plan_add(result, NULL, event))
        return fail(job, "out of memory");
    if (result->flushed + result->text.length > job->most_text)
        return fail(job, "the result has grown far past max-size, which raises the limit");
    if (result->node_count > MOST_FOLLOWED)
        return xmlref_request_fail(job->asked, STATUS_TOO_DEEP | STATUS_PARSING_FAILED,
                                   "the result asks for more than %d requests", MOST_FOLLOWED);
    return true;
}

/* What is kept of a feed is the XML that its reader writes at the end. */
static bool take_for_feed(body_parser *job, const xmlref_event *event)
{
    if (event->type == XMLREF_TEXT)
        job->feed_text += event->text.length;
    if (event->type == XMLREF_START_ELEMENT)
        job->feed_text += event->name.length;
    for (size_t i = 0; event->type == XMLREF_START_ELEMENT && i < event->attribute_count; i++)
        job->feed_text += event->attributes[i].name.length + event->attributes[i].value.length;
    if (job->feed_text > job->most_text)
        return fail(job, "the feed has grown far past max-size, which raises the limit");
    if (!xmlref_feed_read(job->feed, event))
        return fail(job, "out of memory");
    if (event->type != XMLREF_END_DOCUMENT)
        return true;
    if (!xmlref_feed_format(job->feed))
        return fail(job, "not a feed: it has no RSS, Atom or CDF");
    xmlref_buffer xml = {0};
    xmlref_feed_write(job->feed, XMLREF_FEED_AS_XML, &xml, NULL, NULL);
    xmlref_parser *parser = xml.failed ? NULL : xmlref_parser_new(NULL);
    if (parser)
        xmlref_feed(parser, xml.data, xml.length, true);
    do
        event = parser ? xmlref_next(parser) : NULL;
    while (event && event->type != XMLREF_ERROR && take(job, event) &&
           event->type != XMLREF_END_DOCUMENT);
    if (!event || event->type == XMLREF_ERROR)
        fail(job, event ? xmlref_error(parser)->message : "out of memory");
    xmlref_parser_free(parser);
    xmlref_buffer_free(&xml);
    return !has_failed(job);
}

bool xmlref_parse_body_piece(body_parser *job, xmlref_string bytes, bool last)
{
    if (has_failed(job) || (!job->began && !begin(job)))
        return false;
    if (job->html)
        xmlref_html_feed(job->html, bytes.data, bytes.length, last);
    else
        xmlref_feed(job->parser, bytes.data, bytes.length, last);
    const xmlref_event *event;
    do {
        event = job->html ? xmlref_html_next(job->html) : xmlref_next(job->parser);
        if (event->type == XMLREF_ERROR)
            reject(job, job->html ? xmlref_html_error(job->html) : xmlref_error(job->parser));
    } while (event->type != XMLREF_NEED_INPUT && !has_failed(job) &&
             (job->feed ? take_for_feed : take)(job, event) && event->type != XMLREF_END_DOCUMENT);
    if (last && !has_failed(job) && job->asked->outcome.repairs)
        xmlref_request_warn(job->asked, "%" PRIu64 " repaired; the first at %s",
                            job->asked->outcome.repairs, text_of(&job->first_repair));
    return !has_failed(job);
}

void xmlref_body_parser_free(body_parser *job)
{
    xmlref_parser_free(job->parser);
    xmlref_html_free(job->html);
    xmlref_feed_reader_free(job->feed);
    xmlref_buffer_free(&job->first_repair);
    xmlref_plan_free(&job->result);
}
