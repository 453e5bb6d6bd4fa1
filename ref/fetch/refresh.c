/* Redirects that are not HTTP's own: the Refresh header, and its <meta> tag. */
#include "core/characters.h"
#include "retrieve.h"
#include "xmlref/html.h"

/* A longer wait means that the page is to be read first, as one that later logs the reader out. */
enum { LONGEST_WAIT = 10 };

static const char *skip(const char *p, const char *end, const char *characters)
{
    while (p < end && strchr(characters, *p))
        p++;
    return p;
}

/* seconds [;,] [url=] ['"] URL ['"], after HTML's "shared declarative refresh steps" */
bool xmlref_refresh_target(xmlref_string value, xmlref_buffer *url)
{
    static const char spaces[] = " \t\r\n";
    const char *end = value.data + value.length, *start = skip(value.data, end, spaces), *p = start;
    for (int seconds = 0; p < end && is_digit((uint8_t)*p); p++)
        if ((seconds = seconds * 10 + *p - '0') > LONGEST_WAIT)
            return false;
    p = skip(p, end, "0123456789.");
    if (p == start)
        return false;
    p = skip(p, end, ";, \t\r\n");
    const char *equals = end - p > 3 && starts_with(p, "url") ? skip(p + 3, end, spaces) : end;
    if (equals < end && *equals == '=')
        p = skip(equals + 1, end, spaces);
    if (p < end && is_quote(*p)) {
        const char *close = memchr(p + 1, *p, (size_t)(end - p - 1));
        end = close ? close : end;
        p++;
    }
    return p < end && xmlref_buffer_append(url, p, (size_t)(end - p));
}

static bool read_meta(const xmlref_event *event, xmlref_buffer *url)
{
    xmlref_string content = {0};
    bool refreshes = false;
    for (size_t i = 0; i < event->attribute_count; i++) {
        const xmlref_attribute *attribute = &event->attributes[i];
        refreshes |= is_word(attribute->name, "http-equiv") && is_word(attribute->value, "refresh");
        content = is_word(attribute->name, "content") ? attribute->value : content;
    }
    return refreshes && content.data && xmlref_refresh_target(content, url);
}

/* A parser is needed to tell a tag from the text of a script or a comment. */
bool xmlref_meta_refresh_target(xmlref_string page, const xmlref_options *options,
                                xmlref_buffer *url)
{
    xmlref_html *parser = xmlref_html_new(options, NULL);
    bool found = false;
    if (!parser)
        return false;
    xmlref_html_feed(parser, page.data, page.length, true);
    for (const xmlref_event *event;
         !found && (event = xmlref_html_next(parser))->type > XMLREF_ERROR;)
        if (event->type == XMLREF_START_ELEMENT && is_word(event->name, "meta"))
            found = read_meta(event, url);
    xmlref_html_free(parser);
    return found;
}
