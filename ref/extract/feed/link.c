#include "link.h"

#include "support/uri.h"
#include "support/words.h"

/* Whether a relative path begins with what its writer meant as a host, such as www.example.org or
 * example.de/. Putting that on the base would invent an address. */
static bool begins_with_host(xmlref_string path)
{
    static const char *const domains[] = {"com", "org", "net", "edu", "gov", "info", NULL};
    static const char *const files[] = {"do", "js", "pl", "py", "rb", NULL};
    xmlref_string first = take_until(&path, "/"), last = first;
    for (size_t i = 1; i < first.length; i++)
        if (first.data[i] == '.')
            last = span(first.data + i + 1, first.data + first.length);
    if (last.length == first.length)
        return false;
    return begins_with(first, "www.") || is_one_of(last, domains) ||
           (path.length && last.length == 2 && is_letter((uint8_t)last.data[0]) &&
            is_letter((uint8_t)last.data[1]) && !is_one_of(last, files));
}

/* The password with which a feed was fetched must not be published in its links. */
static xmlref_string without_user(xmlref_string authority, char room[LONGEST_BASE])
{
    size_t start = authority.length;
    while (start && authority.data[start - 1] != '@')
        start--;
    if (!start)
        return authority;
    room[0] = room[1] = '/';
    memcpy(room + 2, authority.data + start, authority.length - start);
    return (xmlref_string){room, 2 + authority.length - start};
}

bool xmlref_resolve_link(xmlref_buffer *out, xmlref_string base, xmlref_string reference)
{
    char host[LONGEST_BASE];
    out->length = 0;
    reference = trimmed(reference);
    if (xmlref_is_web_link(reference) || begins_with(reference, "mailto:")) {
        xmlref_buffer_append_string(out, reference);
    } else {
        uri own = xmlref_split_uri(reference);
        if (own.scheme.length || base.length > LONGEST_BASE || !xmlref_is_web_link(base) ||
            begins_with_host(own.path))
            return false;
        uri from = xmlref_split_uri(base);
        from.authority = without_user(from.authority, host);
        xmlref_resolve_uri(out, from, own);
    }
    /* As in a browser, a line break within a link is no part of it. */
    char *kept = out->data;
    for (const char *p = kept, *end = out->length ? p + out->length : p; p < end; p++) {
        *kept = *p;
        kept += (uint8_t)*p >= ' ';
    }
    out->length = (size_t)(kept - out->data);
    return !out->failed;
}

bool xmlref_is_web_link(xmlref_string link)
{
    if (link.length < strlen("http://") || !begins_with(link, "http"))
        return false;
    advance(&link, to_lower(link.data[4]) == 's' ? 5 : 4);
    return link.length >= 3 && memcmp(link.data, "://", 3) == 0;
}
