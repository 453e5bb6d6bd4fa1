/* One node's work: get the bytes, make XML of them, and say what is left of the element. */
#include <inttypes.h>
#include <nettle/base64.h>
#include <stdlib.h>

#include "expansion.h"
#include "output/escape.h"
#include "parse_body.h"

enum {
    STREAM_AFTER = 1 << 20, /* bytes of a lone request's body, until which it can fail cleanly */
    WRITE_SIZE = 64 << 10
};

typedef struct performance {
    xmlref_expansion *job;
    node *at;
    retrieval source;
    body_parser parse;
    xmlref_buffer body, shown_base;
    bool streaming;
} performance;

static bool is_on(const performance *task, xmlref_fetch_option option)
{
    return xmlref_request_switch(task->at->asked, option);
}

/* The elements in what a file or the document's own text gives are never run. Nor are those of a
 * body that was cut short, which may have lost part of a parameter. */
static bool may_follow(const performance *task)
{
    const request *asked = task->at->asked;
    return task->job->settings.follow_depth && asked->target.origin && !asked->outcome.failed &&
           !xmlref_request_chose(asked, OPTION(PARSER), "html") &&
           !xmlref_request_chose(asked, OPTION(PARSER), "feed");
}

uint64_t xmlref_most_text(const request *asked)
{
    enum { MOST_GROWTH = 4 };
    uint64_t limit = xmlref_request_limit(asked, OPTION(MAX_SIZE));
    return limit > UINT64_MAX / (2 * MOST_GROWTH) ? UINT64_MAX : limit * MOST_GROWTH + STREAM_AFTER;
}

static void set_up_parser(performance *task, bool fragment)
{
    xmlref_expansion *job = task->job;
    request *asked = task->at->asked;
    const xmlref_options *common = &job->settings.parser;
    bool is_text = !xmlref_request_source(asked) && !is_on(task, OPTION(BASE_64_ENCODED));
    task->shown_base.length = 0;
    if (asked->base.url) /* a feed's links can take its query into the output */
        xmlref_redact_url(&task->shown_base, asked->base.url);
    /* The caller's resolver is left out: a result never causes a file to be read. */
    task->parse =
        (body_parser){.asked = asked,
                      .url = asked->base.url        ? text_of(&task->shown_base)
                             : asked->target.origin ? text_of(&task->source.base)
                                                    : NULL,
                      .options = {.no_namespaces = common->no_namespaces,
                                  .limits = common->limits,
                                  .rfc3023 = common->rfc3023,
                                  .content_type = task->source.content_type,
                                  .encoding = is_text ? "UTF-8" : asked->values[OPTION(ENCODING)]},
                      .result = {.fragment = fragment,
                                 .xml11 = job->document.xml11,
                                 .generator = task->at,
                                 .defaults = &job->defaults},
                      .most_text = xmlref_most_text(asked)};
}

static bool parse_piece(performance *task, xmlref_string bytes, bool last)
{
    uint64_t start = xmlref_milliseconds();
    bool good = xmlref_parse_body_piece(&task->parse, bytes, last);
    task->at->asked->outcome.parsing_time += xmlref_milliseconds() - start;
    return good;
}

/* A lone request has the output to itself, so a large body need not be held. */
static bool may_stream(const performance *task)
{
    return task->at == task->job->lone && !may_follow(task) && !is_on(task, OPTION(ENCODE)) &&
           !is_on(task, OPTION(BASE_64_ENCODED)) && !is_on(task, OPTION(STORE_HEADERS));
}

static bool stream(performance *task, xmlref_string bytes, bool last)
{
    plan *result = &task->parse.result;
    bool good = parse_piece(task, bytes, last);
    xmlref_buffer *text = good && last ? &result->top->content : &result->text;
    if (good && (last || text->length >= WRITE_SIZE)) {
        good = xmlref_emit(task->job, xmlref_buffer_string(text));
        text->length = 0;
    }
    return good;
}

static bool receive(void *user, const char *url, const char *content_type, xmlref_string bytes)
{
    performance *task = user;
    (void)url, (void)content_type;
    if (task->streaming)
        return stream(task, bytes, false);
    if (!xmlref_buffer_append_string(&task->body, bytes))
        return xmlref_request_out_of_memory(task->at->asked);
    if (task->body.length < STREAM_AFTER || !may_stream(task))
        return !task->job->stopped;
    set_up_parser(task, false);
    task->parse.may_be_cut = true;
    bool good = parse_piece(task, xmlref_buffer_string(&task->body), false);
    task->streaming = good;
    return good;
}

/* After a timeout, what has arrived is still parsed. */
static bool is_cut_short(const request *asked)
{
    return asked->status & STATUS_TIMEOUT && asked->outcome.body_length &&
           !asked->outcome.too_large;
}

static void finish_stream(performance *task)
{
    request *asked = task->at->asked;
    task->parse.cut_short = is_cut_short(asked);
    if ((!asked->outcome.failed || task->parse.cut_short) && !task->job->stopped &&
        stream(task, xmlref_string_of(""), true))
        asked->status |= STATUS_PARSED;
    if (asked->outcome.failed)
        xmlref_emit(task->job, xmlref_string_of(asked->status & STATUS_PARSED
                                                    ? "<?xmlref-incomplete timeout?>\n"
                                                    : "<?xmlref-incomplete failed?>\n"));
    task->job->document.top->content.length = 0;
}

static void take_inline_text(performance *task)
{
    request *asked = task->at->asked;
    task->source.content_type = asked->values[OPTION(CONTENT_TYPE)];
    asked->outcome.body_length = trimmed(xmlref_buffer_string(&asked->text)).length;
    if (!asked->outcome.body_length)
        xmlref_request_fail(asked, STATUS_FAILED, "it has no url, no filename and no text");
    else if (!xmlref_buffer_append_string(&task->body, trimmed(xmlref_buffer_string(&asked->text))))
        xmlref_request_out_of_memory(asked);
}

static void obtain(performance *task)
{
    request *asked = task->at->asked;
    size_t depth = task->job->settings.follow_depth;
    if (asked->generation > depth)
        xmlref_request_fail(asked, STATUS_TOO_DEEP,
                            "it is past the follow depth of %zu; --follow-depth raises that",
                            depth);
    if (xmlref_request_source(asked) && asked->text.length)
        xmlref_request_warn(asked, "its text is ignored, since it has a URL or a filename");
    if (xmlref_request_interrupted(asked, task->job->settings.interrupted) || asked->outcome.failed)
        return;
    if (xmlref_request_source(asked))
        xmlref_retrieve(&task->source);
    else
        take_inline_text(task);
}

static bool decode_base64(performance *task)
{
    struct base64_decode_ctx state;
    xmlref_buffer bytes = {0};
    if (!xmlref_buffer_reserve(&bytes, BASE64_DECODE_LENGTH(task->body.length)))
        return xmlref_request_out_of_memory(task->at->asked);
    base64_decode_init(&state);
    bool good = base64_decode_update(&state, &bytes.length, (uint8_t *)bytes.data,
                                     task->body.length, text_of(&task->body)) &&
                (base64_decode_final(&state) || is_cut_short(task->at->asked));
    xmlref_buffer_free(&task->body);
    task->body = bytes;
    return good || xmlref_request_fail(task->at->asked, STATUS_BASE64_DECODING_FAILED,
                                       "the data is not base 64");
}

static void append_encoded(performance *task)
{
    xmlref_buffer *out = &task->at->content;
    size_t length = BASE64_ENCODE_RAW_LENGTH(task->body.length);
    xmlref_buffer_format(out, "<encoded-data%s", task->at->in_namespace ? " xmlns=\"\"" : "");
    if (task->source.content_type)
        xmlref_append_attribute(out, xmlref_string_of("content-type"),
                                xmlref_string_of(task->source.content_type),
                                task->job->document.xml11);
    xmlref_buffer_append_text(out, ">");
    if (xmlref_buffer_reserve(out, length)) {
        base64_encode_raw(out->data + out->length, task->body.length,
                          (const uint8_t *)text_of(&task->body));
        out->length += length;
    }
    xmlref_buffer_append_text(out, "</encoded-data>");
}

static void append_text(performance *task, xmlref_string text)
{
    (task->job->document.xml11 ? xmlref_escape_text11 : xmlref_escape_text)(&task->at->content,
                                                                            text);
}

static void append_headers(performance *task)
{
    xmlref_buffer *out = &task->at->content;
    for (const char *line = NULL; (line = next_item(&task->source.answer.headers, line));) {
        xmlref_string name = {line, (size_t)(strstr(line, ": ") - line)};
        xmlref_buffer_append_text(out, "<header");
        xmlref_append_attribute(out, xmlref_string_of("name"), name, task->job->document.xml11);
        xmlref_buffer_append_text(out, ">");
        append_text(task, xmlref_string_of(line + name.length + 2));
        xmlref_buffer_append_text(out, "</header>");
    }
}

/* The elements of a fetched document may fetch from the origin that served it, and nowhere else. */
static bool prepare_to_follow(performance *task)
{
    request *asked = task->at->asked;
    plan *result = &task->parse.result;
    if (xmlref_address_parse(&asked->reached, NULL, text_of(&task->source.base)) ||
        !asked->reached.origin)
        return xmlref_request_fail(asked, STATUS_FAILED, "the response has no origin");
    result->finds_requests = true;
    result->only_origin = asked->reached.origin;
    result->base = asked->base.url ? asked->base.url : asked->reached.url;
    return true;
}

/* Returns the tree of the result, or NULL. */
static node *parse_body(performance *task, node **ready)
{
    node *at = task->at;
    plan *result = &task->parse.result;
    bool whole_document = at == task->job->lone && !at->kept && !may_follow(task);
    set_up_parser(task, !whole_document);
    task->parse.cut_short = is_cut_short(at->asked);
    if ((may_follow(task) && !prepare_to_follow(task)) ||
        !parse_piece(task, xmlref_buffer_string(&task->body), true))
        return NULL;
    if (atomic_fetch_add(&task->job->followed, result->request_count) + result->request_count >
            MOST_FOLLOWED &&
        result->request_count) {
        xmlref_request_fail(at->asked, STATUS_TOO_DEEP,
                            "fetched documents have asked for more than %d requests",
                            MOST_FOLLOWED);
        return NULL;
    }
    if (whole_document) /* it has a last line end of its own */
        task->job->document.top->content.length = 0;
    node *top = result->top;
    at->asked->status |= STATUS_PARSED;
    at->held = result->flushed;
    *ready = result->first_ready;
    result->top = NULL;
    return top;
}

static bool has_no_content(const performance *task)
{
    const request *asked = task->at->asked;
    long status = asked->outcome.http_status;
    return status == 204 || status == 205 ||
           (status && xmlref_request_chose(asked, OPTION(METHOD), "HEAD"));
}

static node *make_result(performance *task, node **ready)
{
    node *at = task->at;
    request *asked = at->asked;
    bool has_content = at->content.length || at->first_child;
    /* A document has exactly one root, and content needs the namespaces that it was written in. */
    at->kept = asked->outcome.failed || is_on(task, OPTION(STORE_HEADERS)) ||
               (at->is_root && (has_content || has_no_content(task))) ||
               (at->declares && has_content);
    if (is_on(task, OPTION(STORE_HEADERS)))
        append_headers(task);
    if ((asked->outcome.failed && !is_cut_short(asked)) || has_no_content(task) ||
        (is_on(task, OPTION(BASE_64_ENCODED)) && !decode_base64(task)))
        return NULL;
    if (!is_on(task, OPTION(ENCODE)))
        return parse_body(task, ready);
    append_encoded(task);
    return NULL;
}

static void close_tag(performance *task)
{
    node *at = task->at;
    request *asked = at->asked;
    xmlref_buffer_append_text(&at->tag, " status=\"");
    xmlref_request_append_status(asked, &at->tag);
    xmlref_buffer_append_text(&at->tag, "\"");
    if (asked->outcome.http_status)
        xmlref_buffer_format(&at->tag, " http-status=\"%ld\"", asked->outcome.http_status);
    if (asked->outcome.failed)
        xmlref_append_attribute(&at->tag, xmlref_string_of("message"),
                                xmlref_string_of(text_of(&asked->message)),
                                task->job->document.xml11);
    xmlref_buffer_append_text(&at->tag, ">");
    if (asked->outcome.failed && !xmlref_request_source(asked))
        append_text(task, xmlref_buffer_string(&asked->text));
}

node *xmlref_perform(xmlref_expansion *job, node *at, connections **kept, node **ready)
{
    request *asked = at->asked;
    performance task = {.job = job, .at = at};
    node *result = NULL;
    task.source = (retrieval){.asked = asked,
                              .allowed = at == job->lone ? NULL : &job->allowed,
                              .cache_folder = job->settings.cache_folder,
                              .kept = kept,
                              .cookies = &at->cookies,
                              .cookies_wanted = at->within_request || may_follow(&task),
                              .interrupted = job->settings.interrupted,
                              .receive = receive,
                              .user = &task};
    asked->outcome.start_time = xmlref_milliseconds() - job->start;
    obtain(&task);
    if (task.streaming)
        finish_stream(&task);
    else
        result = make_result(&task, ready);
    xmlref_retrieval_settle(&task.source);
    asked->status |= asked->outcome.failed ? 0 : STATUS_PROCESSED;
    asked->outcome.end_time = xmlref_milliseconds() - job->start;
    at->kept |= asked->outcome.failed && !task.streaming;
    if (at->kept)
        close_tag(&task);
    if (asked->status & STATUS_REDIRECTED)
        xmlref_buffer_append_text(&at->final_url, text_of(&task.source.answer.url));
    if (at->tag.failed || at->content.failed)
        job->stopped = true;
    xmlref_buffer_free(&task.body);
    xmlref_buffer_free(&task.shown_base);
    xmlref_buffer_free(&asked->text);
    xmlref_body_parser_free(&task.parse);
    xmlref_retrieval_free(&task.source);
    return result;
}
