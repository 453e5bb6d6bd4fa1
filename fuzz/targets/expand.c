/* <parse> elements, and all that happens to a response, with a stand-in for the network.
 *
 * The input is a document, and after each form feed a response: a status, header lines, an empty
 * line and a body. A URL that ends in the digit N gets response N. Status 0 times out. */
#include <inttypes.h>
#include <stdlib.h>

#include "fetch/transfer.h"
#include "input.h"
#include "target.h"

enum { RESPONSES = 10, MOST_EXCHANGES = 50 };

static const char home[] = "http://home.invalid:80";
static char password[24]; /* made from the input, which therefore cannot spell it */
static xmlref_string responses[RESPONSES];
static size_t exchanges;

/* Takes the text up to a separator off the front. */
static xmlref_string cut(xmlref_string *rest, char separator)
{
    const char *end = rest->length ? memchr(rest->data, separator, rest->length) : NULL;
    xmlref_string part = {rest->length ? rest->data : "",
                          end ? (size_t)(end - rest->data) : rest->length};
    *rest = end ? (xmlref_string){end + 1, rest->length - part.length - 1} : xmlref_string_of("");
    return part;
}

void xmlref_transfer(connections **kept, exchange *hop)
{
    const char *url = hop->place->url, *given = hop->asked->values[OPTION(PASSWORD)];
    (void)kept;
    require(hop->place->origin, "only network URLs are transferred");
    require(!hop->asked->only_origin || same_origin(hop->place->origin, hop->asked->only_origin),
            "a fetched document stays in its origin");
    require(!hop->at_home || !given || strcmp(given, password) != 0 ||
                same_origin(hop->place->origin, home),
            "the password stays in its origin");
    xmlref_string rest = responses[(uint8_t)(url[strlen(url) - 1] - '0') % RESPONSES];
    xmlref_string line = cut(&rest, '\n');
    for (size_t i = 0; i < line.length && i < 3; i++)
        hop->http_status = hop->http_status * 10 + (uint8_t)(line.data[i] - '0') % 10;
    while ((line = cut(&rest, '\n')).length) {
        xmlref_string name = cut(&line, ':');
        line = trimmed(line);
        xmlref_buffer_format(hop->headers, "%.*s: %.*s", (int)name.length, name.data,
                             (int)line.length, line.data);
        append_item(hop->headers, xmlref_string_of(""));
    }
    if (find_header(hop->headers, "Set-Cookie"))
        append_item(hop->cookies, xmlref_string_of(hop->place->origin));
    if (++exchanges > MOST_EXCHANGES || (hop->take(hop->user, rest) && !hop->http_status))
        xmlref_request_fail(hop->asked, STATUS_TIMEOUT, "timed out");
}

void xmlref_connections_free(connections *kept)
{
    (void)kept;
}

static bool keep(void *out, xmlref_string bytes)
{
    return xmlref_buffer_append_string(out, bytes);
}

/* Gives the events to the job, if there is one, and returns whether the text is well-formed. */
static bool parse(xmlref_string text, xmlref_expansion *job)
{
    xmlref_parser *parser = xmlref_parser_new(NULL);
    const xmlref_event *event;
    xmlref_feed(parser, text.data, text.length, true);
    do
        event = xmlref_next(parser);
    while (event->type != XMLREF_ERROR && (!job || xmlref_expansion_add(job, parser, event)) &&
           event->type != XMLREF_END_DOCUMENT);
    bool good =
        event->type == XMLREF_END_DOCUMENT ||
        (!job && xmlref_rule_describe(xmlref_error(parser)->rule)->kind == XMLREF_KIND_LIMIT);
    xmlref_parser_free(parser);
    return good;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* With no home there is no cache, and with no folder no file may be read. */
    unsetenv("HOME");
    unsetenv("XDG_CACHE_HOME");
    xmlref_string rest = {(const char *)data, size}, document = cut(&rest, '\f');
    for (size_t i = 0; i < RESPONSES; i++)
        responses[i] = cut(&rest, '\f');
    exchanges = 0;
    snprintf(password, sizeof password, "secret-%08" PRIx32,
             hash_of((xmlref_string){(const char *)data, size}));

    xmlref_buffer out = {0}, problem = {0};
    xmlref_fetch_settings settings = {
        .parallel = 1, .follow_depth = 2, .write = keep, .user = &out};
    settings.values[OPTION(BASE_URL)] = home;
    settings.values[OPTION(PASSWORD)] = password;
    settings.values[OPTION(MAX_SIZE)] = "4K";
    xmlref_expansion *job = xmlref_expansion_new(&settings, &problem);
    require(job, "the settings are accepted");
    if (parse(document, job)) {
        require(xmlref_expansion_run(job), "the expansion finishes");
        require(parse(xmlref_buffer_string(&out), NULL), "the output is well-formed");
        require(!memmem(out.data, out.length, password, strlen(password)), "it has no password");
    }
    xmlref_expansion_free(job);
    xmlref_buffer_free(&out);
    return 0;
}
