#include "link.h"

#include "words.h"

enum { LONGEST_BASE = 2048 };

/* Each part keeps its delimiter, so an empty part is an absent one. */
typedef struct parts {
    xmlref_string scheme, authority, path, query, fragment;
} parts;

static xmlref_string take_until(xmlref_string *rest, size_t skipped, const char *stops)
{
    xmlref_string taken = {rest->data, skipped};
    while (taken.length < rest->length && !strchr(stops, rest->data[taken.length]))
        taken.length++;
    *rest = from_to(rest->data + taken.length, rest->data + rest->length);
    return taken;
}

/* RFC 3986, section 3 */
static parts split(xmlref_string link)
{
    parts found = {0};
    size_t length = 0;
    if (!link.length)
        return found;
    for (uint8_t c; length < link.length && (c = (uint8_t)link.data[length]); length++)
        if (!is_letter(c) && !(length && (is_digit(c) || strchr("+-.", c))))
            break;
    if (length && length < link.length && link.data[length] == ':') {
        found.scheme = (xmlref_string){link.data, length + 1};
        link = from_to(link.data + length + 1, link.data + link.length);
    }
    if (begins_with(link, "//"))
        found.authority = take_until(&link, 2, "/?#");
    found.path = take_until(&link, 0, "?#");
    found.query = take_until(&link, 0, "#");
    found.fragment = link;
    return found;
}

/* Section 5.2.4, in place, for a path that begins with a slash and ends the buffer. */
static void remove_dot_segments(xmlref_buffer *out, size_t start)
{
    char *first = out->data + start, *kept = first;
    for (xmlref_string rest = {first, out->length - start}; rest.length;) {
        xmlref_string segment = take_until(&rest, 1, "/");
        bool up = xmlref_string_is(segment, "/..");
        if (!up && !xmlref_string_is(segment, "/.")) {
            memmove(kept, segment.data, segment.length);
            kept += segment.length;
            continue;
        }
        while (up && kept > first && *--kept != '/')
            continue;
        if (!rest.length)
            *kept++ = '/';
    }
    out->length = (size_t)(kept - out->data);
}

/* Section 5.2.3 */
static void append_folder(xmlref_buffer *out, const parts *base)
{
    xmlref_string folder = base->path;
    while (folder.length && folder.data[folder.length - 1] != '/')
        folder.length--;
    bool bare_host = base->authority.length && !base->path.length;
    xmlref_buffer_append_string(out, bare_host ? xmlref_string_of("/") : folder);
}

/* The password with which a feed was fetched must not be published in its links. */
static void append_host(xmlref_buffer *out, xmlref_string authority)
{
    const char *at = memrchr(authority.data, '@', authority.length);
    xmlref_buffer_append_text(out, "//");
    xmlref_buffer_append_string(
        out, from_to(at ? at + 1 : authority.data + 2, authority.data + authority.length));
}

/* Section 5.2.2 */
bool xmlref_resolve_link(xmlref_buffer *out, xmlref_string base, xmlref_string reference)
{
    parts own = split(reference);
    if (own.scheme.length || base.length > LONGEST_BASE) {
        xmlref_buffer_append_string(out, reference);
        return own.scheme.length;
    }
    parts from = split(base);
    xmlref_buffer_append_string(out, from.scheme);
    if (own.authority.length)
        xmlref_buffer_append_string(out, own.authority);
    else if (from.authority.length)
        append_host(out, from.authority);
    size_t start = out->length;
    if (!own.authority.length && !own.path.length) {
        own.path = from.path;
        own.query = own.query.length ? own.query : from.query;
    } else if (!own.authority.length && own.path.data[0] != '/') {
        append_folder(out, &from);
    }
    xmlref_buffer_append_string(out, own.path);
    if (out->length > start && out->data[start] == '/')
        remove_dot_segments(out, start);
    xmlref_buffer_append_string(out, own.query);
    xmlref_buffer_append_string(out, own.fragment);
    return true;
}

bool xmlref_is_web_link(xmlref_string link)
{
    return begins_with(link, "http://") || begins_with(link, "https://");
}

bool xmlref_is_safe_link(xmlref_string link)
{
    return xmlref_is_web_link(link) || begins_with(link, "mailto:");
}
