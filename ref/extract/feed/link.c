#include "link.h"

#include "support/uri.h"
#include "support/words.h"

static bool has_only(xmlref_string text, const char *first_and_last)
{
    while (text.length &&
           (*text.data == '.' || in_range((uint8_t)to_lower(*text.data), (uint8_t)first_and_last[0],
                                          (uint8_t)first_and_last[1])))
        advance(&text, 1);
    return !text.length;
}

/* Whether a relative path begins with what its writer meant as a host, such as www.example.org,
 * example.de or 192.0.2.1/, or is some other thing that is no path. Putting that on the base would
 * invent an address. */
static bool is_no_path(xmlref_string path)
{
    static const char *const domains[] = {"com", "org", "net", "edu",  "gov",  "info",
                                          "biz", "dev", "xyz", "blog", "news", NULL};
    static const char *const files[] = {"do",   "js",  "pl",  "py",  "rb",  "md",   "gz",
                                        "xz",   "ps",  "sh",  "ts",  "rs",  "php",  "asp",
                                        "aspx", "cfm", "cgi", "jsp", "htm", "html", NULL};
    static const char *const schemes[] = {"http", "https", NULL};
    xmlref_string first = take_until(&path, "/"), last = first;
    size_t dots = 0;
    for (size_t i = 1; i + 1 < first.length; i++)
        if (first.data[i] == '.')
            last = span(first.data + i + 1, first.data + first.length), dots++;
    if (is_one_of(first, schemes) || (first.length && memchr(first.data, '<', first.length)))
        return true;
    return dots && (begins_with(first, "www.") || is_one_of(last, domains) ||
                    (dots == 3 && has_only(first, "09")) ||
                    ((path.length || last.length == 2) && last.length > 1 && has_only(last, "az") &&
                     !is_one_of(last, files)));
}

/* As in a browser, a line break within a link is no part of it. An '&' that was escaped twice, or
 * in a CDATA section, is meant as itself. */
static void tidy(xmlref_buffer *link)
{
    static const char *const escapes[] = {"amp;", "#38;", "#038;", NULL};
    char *kept = link->data;
    for (const char *p = kept, *end = link->length ? p + link->length : p; p < end;) {
        char c = *kept = *p++;
        kept += (uint8_t)c >= ' ';
        for (size_t i = 0; c == '&' && escapes[i]; i++)
            while (begins_with(span(p, end), escapes[i]))
                p += strlen(escapes[i]);
    }
    link->length = (size_t)(kept - link->data);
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
            is_no_path(own.path))
            return false;
        uri from = xmlref_split_uri(base);
        from.authority = without_user(from.authority, host);
        xmlref_resolve_uri(out, from, own);
    }
    tidy(out);
    return !out->failed;
}

bool xmlref_is_web_link(xmlref_string link)
{
    if (link.length < strlen("http://") || !begins_with(link, "http"))
        return false;
    advance(&link, to_lower(link.data[4]) == 's' ? 5 : 4);
    return link.length > 3 && memcmp(link.data, "://", 3) == 0;
}
