/* From a method and parameters to a URL, a body and headers. */
#include "core/characters.h"
#include "transfer.h"
#include "xmlref/output.h"

static const char *separator_of(const request *asked)
{
    return asked->values[OPTION(SEPARATOR)] ? asked->values[OPTION(SEPARATOR)] : "&";
}

/* Appends "name=value" for each parameter, the first after `lead`. */
static void append_form(request *asked, xmlref_buffer *out, const char *lead)
{
    const char *encoding = asked->values[OPTION(URL_ENCODING)], *reason = NULL;
    bool is_value = false;
    for (const char *item = NULL; !reason && (item = next_item(&asked->parameters, item));) {
        xmlref_buffer_append_text(out, is_value ? "=" : lead);
        reason = xmlref_escape_parameter(out, item, encoding);
        is_value = !is_value;
        lead = separator_of(asked);
    }
    if (reason)
        xmlref_request_fail(asked, STATUS_URL_ENCODING_ERROR, "%s", reason);
}

static void append_to_query(request *asked, outgoing *out)
{
    const char *mark = strchr(text_of(&out->url), '?');
    if (asked->parameters.length && strpbrk(separator_of(asked), " #"))
        xmlref_request_fail(asked, STATUS_MALFORMED_URL, "a query cannot hold this separator");
    append_form(asked, &out->url, !mark ? "?" : mark[1] ? separator_of(asked) : "");
}

/* Asks the parser, which knows what a name is. */
static bool is_element_name(const char *name)
{
    xmlref_buffer tag = {0};
    xmlref_parser *parser = xmlref_parser_new(NULL);
    bool good = parser && xmlref_buffer_format(&tag, "<%s/>", name);
    if (good) {
        xmlref_feed(parser, tag.data, tag.length, true);
        const xmlref_event *event = xmlref_next(parser);
        good = event->type == XMLREF_START_ELEMENT && xmlref_string_is(event->name, name);
    }
    xmlref_parser_free(parser);
    xmlref_buffer_free(&tag);
    return good;
}

static void append_xml(request *asked, outgoing *out)
{
    const char *container = asked->values[OPTION(XML_CONTAINER)];
    const char *namespace = asked->values[OPTION(XML_NAMESPACE_URL)];
    xmlref_buffer *body = &out->body;
    if (!container || !is_element_name(container)) {
        xmlref_request_fail(asked, STATUS_FAILED,
                            "this method needs xml-container, an element name with no prefix");
        return;
    }
    xmlref_buffer_append_text(body, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    if (out->soap)
        xmlref_buffer_append_text(
            body,
            "<soap:Envelope xmlns:soap=\"http://schemas.xmlsoap.org/soap/envelope/\"><soap:Body>");
    xmlref_buffer_format(body, "<%s%s", container, namespace ? " xmlns=\"" : "");
    xmlref_escape_value(body, xmlref_string_of(namespace));
    xmlref_buffer_append_text(body, namespace ? "\">" : ">");
    for (const char *name, *value = NULL; (name = next_item(&asked->parameters, value));) {
        value = next_item(&asked->parameters, name);
        if (!is_element_name(name))
            xmlref_request_fail(asked, STATUS_FAILED,
                                "the parameter '%s' needs an element name with no prefix", name);
        xmlref_buffer_format(body, "<%s>", name);
        xmlref_escape_text(body, xmlref_string_of(value));
        xmlref_buffer_format(body, "</%s>", name);
    }
    xmlref_buffer_format(body, "</%s>%s", container,
                         out->soap ? "</soap:Body></soap:Envelope>" : "");
}

/* token, in RFC 9110, 5.6.2 */
static size_t token_length(xmlref_string text)
{
    size_t length = 0;
    for (char c; length < text.length && (c = text.data[length]); length++)
        if (!is_letter((uint8_t)c) && !is_digit((uint8_t)c) && !strchr("!#$%&'*+-.^_`|~", c))
            break;
    return length;
}

static void split_headers(request *asked, outgoing *out)
{
    const char *p = asked->values[OPTION(HEADERS)];
    for (size_t length; p && *p; p += length + (p[length] == '\n')) {
        xmlref_string line = trimmed((xmlref_string){p, length = strcspn(p, "\n")});
        xmlref_string name = {line.data, token_length(line)};
        if (!line.length)
            continue;
        if (!name.length || name.length == line.length || line.data[name.length] != ':')
            xmlref_request_fail(asked, STATUS_FAILED, "each header must be 'Name: value'");
        /* With a false length, a body could pass for a second request. */
        if (is_listed("Content-Length Transfer-Encoding", name))
            xmlref_request_fail(asked, STATUS_FAILED, "the header %.*s cannot be set",
                                (int)name.length, name.data);
        append_item(&out->headers, line);
    }
}

static void place_parameters(request *asked, outgoing *out)
{
    const char *data = asked->values[OPTION(POST_DATA)];
    const char *query = strchr(asked->target.url, '?');
    bool head = xmlref_request_chose(asked, OPTION(METHOD), "HEAD");
    bool post = xmlref_request_chose(asked, OPTION(METHOD), "POST");
    bool form = post || xmlref_request_chose(asked, OPTION(METHOD), "GET-POST");
    out->soap = xmlref_request_chose(asked, OPTION(METHOD), "POST-SOAP");
    bool xml = out->soap || xmlref_request_chose(asked, OPTION(METHOD), "POST-XML");
    out->verb = head ? VERB_HEAD : form || xml || data ? VERB_POST : VERB_GET;
    out->body_type = xml ? "text/xml; charset=utf-8" : "application/x-www-form-urlencoded";
    if (head && data)
        xmlref_request_fail(asked, STATUS_FAILED, "a HEAD request cannot have post-data");
    if (post && query && !data) {
        data = query + 1;
        out->url.length = (size_t)(query - asked->target.url);
    }
    xmlref_buffer_append_text(&out->body, data ? data : "");
    if (form)
        append_form(asked, &out->body, out->body.length ? separator_of(asked) : "");
    else if (xml && !data)
        append_xml(asked, out);
    else
        append_to_query(asked, out);
}

bool xmlref_compose(request *asked, outgoing *out)
{
    if (xmlref_buffer_append_text(&out->url, asked->target.url) && is_http(&asked->target)) {
        place_parameters(asked, out);
        split_headers(asked, out);
    }
    if (out->url.failed || out->body.failed || out->headers.failed || asked->parameters.failed)
        xmlref_request_out_of_memory(asked);
    return !asked->outcome.failed;
}

void xmlref_outgoing_free(outgoing *out)
{
    xmlref_buffer_free(&out->url);
    xmlref_buffer_free(&out->body);
    xmlref_buffer_free(&out->headers);
}
