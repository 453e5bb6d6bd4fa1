#include "uri.h"

#include "words.h"

/* Section 3 */
uri xmlref_split_uri(xmlref_string text)
{
    uri found;
    size_t length = 0;
    const char *start = text.data = text.data ? text.data : "";
    for (uint8_t c; length < text.length && (c = (uint8_t)start[length]); length++)
        if (!is_letter(c) && !(length && (is_digit(c) || strchr("+-.", c))))
            break;
    advance(&text, length && length < text.length && start[length] == ':' ? length + 1 : 0);
    found.scheme = span(start, text.data);
    start = text.data;
    if (begins_with(text, "//")) {
        advance(&text, 2);
        take_until(&text, "/?#");
    }
    found.authority = span(start, text.data);
    found.path = take_until(&text, "?#");
    found.query = take_until(&text, "#");
    found.fragment = text;
    return found;
}

/* Section 5.2.4 */
void xmlref_remove_dot_segments(xmlref_buffer *path, size_t start)
{
    if (path->length == start)
        return;
    bool absolute = path->data[start] == '/';
    char *out = path->data + start + absolute, *floor = out;
    for (const char *p = out, *end = path->data + path->length, *next; p < end; p = next) {
        const char *slash = memchr(p, '/', (size_t)(end - p));
        xmlref_string segment = span(p, slash ? slash : end);
        bool up = xmlref_string_is(segment, "..");
        next = slash ? slash + 1 : end;
        if (up && out > floor) {
            out = floor + uri_folder(span(floor, out - 1)).length;
        } else if (up ? !absolute : !xmlref_string_is(segment, ".")) {
            out = (char *)memmove(out, p, (size_t)(next - p)) + (next - p);
            floor = up ? out : floor;
        }
    }
    path->length = (size_t)(out - path->data);
}

/* Sections 5.2.2 and 5.2.3 */
void xmlref_resolve_uri(xmlref_buffer *out, uri base, uri reference)
{
    bool own_host = reference.scheme.length || reference.authority.length;
    xmlref_buffer_append_string(out, reference.scheme.length ? reference.scheme : base.scheme);
    xmlref_buffer_append_string(out, own_host ? reference.authority : base.authority);
    size_t start = out->length;
    if (!own_host && !reference.path.length) {
        reference.path = base.path;
        reference.query = reference.query.length ? reference.query : base.query;
    } else if (!own_host && *reference.path.data != '/') {
        bool bare_host = base.authority.length && !base.path.length;
        xmlref_buffer_append_string(out, bare_host ? xmlref_string_of("/") : uri_folder(base.path));
    }
    xmlref_buffer_append_string(out, reference.path);
    if (out->length > start && out->data[start] == '/')
        xmlref_remove_dot_segments(out, start);
    xmlref_buffer_append_string(out, reference.query);
    xmlref_buffer_append_string(out, reference.fragment);
}
