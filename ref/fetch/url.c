#include "url.h"

#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/characters.h"
#include "fetch.h"
#include "support/encodings.h"
#include "text.h"

#define FILE_SCHEME "file://"

static bool is_unreserved(uint8_t byte)
{
    return is_letter(byte) || is_digit(byte) || (byte && strchr("-._~", byte));
}

/* Whether it names a local file, and has nothing to decode, fold or cut off. */
static bool is_plain_file(const char *url)
{
    if (strncmp(url, FILE_SCHEME "/", strlen(FILE_SCHEME "/")) != 0)
        return false;
    for (const char *p = url + strlen(FILE_SCHEME); *p; p++)
        if (*p == '/' ? p[1] == '/' || p[1] == '.' : !is_unreserved((uint8_t)*p))
            return false;
    return true;
}

/* libcurl takes several times as long to load as a small file takes to read. */
const char *xmlref_address_parse(address *out, const char *base, const char *reference)
{
    if (base || !is_plain_file(reference))
        return xmlref_address_parse_any(out, base, reference);
    out->url = strdup(reference);
    out->path = strdup(reference + strlen(FILE_SCHEME));
    if (out->url && out->path)
        return NULL;
    xmlref_address_free(out);
    return "out of memory";
}

void xmlref_address_free(address *place)
{
    free(place->url);
    free(place->origin);
    free(place->path);
    free(place->user);
    free(place->password);
    *place = (address){0};
}

static void append_escapes(xmlref_buffer *out, const char *bytes, size_t length)
{
    static const char digits[] = "0123456789ABCDEF";
    for (const uint8_t *p = (const uint8_t *)bytes; length--; p++)
        xmlref_buffer_append(out, (char[]){'%', digits[*p >> 4], digits[*p & 15]}, 3);
}

/* Each run of non-ASCII characters is converted alone, and ends in the initial shift state. */
static bool append_converted(xmlref_buffer *out, iconv_t converter, const char *run, size_t length)
{
    enum { MOST_GROWTH = 4, SHIFTS = 16 };
    xmlref_buffer bytes = {0};
    size_t size = MOST_GROWTH * length + SHIFTS, room = size;
    bool done = xmlref_buffer_reserve(&bytes, size);
    char *in = (char *)run, *end = bytes.data;
    done = done && iconv(converter, &in, &length, &end, &room) == 0 &&
           iconv(converter, NULL, NULL, &end, &room) == 0;
    append_escapes(out, bytes.data, size - room);
    xmlref_buffer_free(&bytes);
    return done;
}

static const char *escape(xmlref_buffer *out, xmlref_string text, const char *label,
                          bool (*is_plain)(uint8_t byte))
{
    const encoding *chosen = label ? xmlref_find_encoding(xmlref_string_of(label)) : NULL;
    iconv_t converter = NULL;
    if (chosen && chosen->family == FAMILY_ASCII)
        converter = iconv_open(chosen->converter ? chosen->converter : chosen->name, "UTF-8");
    if (label && (!converter || (intptr_t)converter == -1))
        return "url-encoding names no supported encoding that extends ASCII";
    bool done = true;
    for (const char *p = text.data, *end = p + text.length, *next; done && p < end; p = next) {
        for (next = p + 1; *p & 0x80 && next < end && *next & 0x80;)
            next++;
        if (*p & 0x80 && converter)
            done = append_converted(out, converter, p, (size_t)(next - p));
        else if (is_plain((uint8_t)*p))
            xmlref_buffer_append(out, p, 1);
        else
            append_escapes(out, p, (size_t)(next - p));
    }
    if (converter)
        iconv_close(converter);
    return !done         ? "a character has no form in the encoding that url-encoding names"
           : out->failed ? "out of memory"
                         : NULL;
}

/* Control characters are left for libcurl to refuse. */
static bool is_plain_in_url(uint8_t byte)
{
    return byte < 0x80 && byte != ' ';
}

const char *xmlref_escape_url(xmlref_buffer *out, const char *url, const char *label)
{
    xmlref_string text = trimmed(xmlref_string_of(url));
    const char *host = after_scheme(text.data);
    size_t head = host == text.data ? 0 : (size_t)(host - text.data) + strcspn(host, "/?#");
    head = head < text.length ? head : text.length;
    xmlref_buffer_append(out, text.data, head);
    return escape(out, (xmlref_string){text.data + head, text.length - head}, label,
                  is_plain_in_url);
}

const char *xmlref_escape_parameter(xmlref_buffer *out, const char *text, const char *label)
{
    return escape(out, xmlref_string_of(text), label, is_unreserved);
}

/* Where the host begins. A password may hold an unescaped '/', '?' or '#': the sign of that is a
 * colon before it with no port number after, and then all up to the last '@' is left out. */
static const char *after_credentials(const char *authority)
{
    const char *end = authority + strcspn(authority, "/?#");
    const char *at = memrchr(authority, '@', (size_t)(end - authority));
    const char *colon = memrchr(authority, ':', (size_t)(end - authority));
    if (!at && colon && *authority != '[' &&
        (colon + 1 == end || colon + 1 + strspn(colon + 1, "0123456789") < end))
        at = strrchr(end, '@');
    return at ? at + 1 : authority;
}

/* Appends `name=***` for each parameter in a list, or only `***` for one that has no name. */
static void append_masked(xmlref_buffer *out, const char *p, const char *end, char separator)
{
    while (p < end) {
        const char *next = memchr(p + 1, separator, (size_t)(end - p - 1));
        next = next ? next : end;
        const char *value = memchr(p, '=', (size_t)(next - p));
        /* In a bare token, '=' is the padding of base 64. */
        value = value && value + 1 < next && value[1] != '=' ? value + 1 : p + 1;
        xmlref_buffer_append(out, p, (size_t)(value - p));
        xmlref_buffer_append_text(out, value < next ? "***" : "");
        p = next;
    }
}

void xmlref_redact_url(xmlref_buffer *out, const char *url)
{
    const char *authority = after_scheme(url);
    if (authority != url && !starts_with(url, "file:")) /* libcurl allows a third slash */
        authority += strspn(authority, "/");
    const char *p = after_credentials(authority);
    const char *query = p + strcspn(p, "?#"), *fragment = query + strcspn(query, "#");
    xmlref_buffer_append(out, url, (size_t)(authority - url));
    while (p < query) {
        const char *parameters = p + strcspn(p, ";?#");
        xmlref_buffer_append(out, p, (size_t)(parameters - p));
        p = parameters + strcspn(parameters, "/?#");
        append_masked(out, parameters, p, '/');
    }
    append_masked(out, query, fragment, '&');
    xmlref_buffer_format(out, "%s", *fragment ? "#***" : "");
}
