#include "person.h"

#include "support/words.h"

/* Less any "mailto:". Absent if the text is not an address. */
static xmlref_string as_address(xmlref_string text)
{
    if (!text.data)
        return text;
    if (begins_with(text, "mailto:"))
        advance(&text, strlen("mailto:"));
    const char *at = memchr(text.data, '@', text.length);
    bool good = at && at > text.data && !memchr(text.data, ' ', text.length) &&
                memchr(at, '.', (size_t)(text.data + text.length - at));
    return good ? text : (xmlref_string){0};
}

/* Less its spaces, and brackets or quotes around the whole. Absent if nothing is left. */
static xmlref_string inside(xmlref_string text)
{
    text = trimmed(text);
    const char *last = text.length > 1 ? text.data + text.length - 1 : NULL;
    if (last && ((*text.data == '(' && *last == ')') || (*text.data == '<' && *last == '>') ||
                 (*text.data == '"' && *last == '"')))
        text = trimmed(span(text.data + 1, last));
    return text.length ? text : (xmlref_string){0};
}

person xmlref_split_person(xmlref_string text)
{
    xmlref_string rest = text, email = as_address(take_until(&rest, " (<"));
    if (email.data && !memchr(rest.data, '@', rest.length))
        return (person){.name = inside(rest), .email = email};
    rest = text;
    xmlref_string name = take_until(&rest, "(<");
    email = as_address(inside(rest));
    return email.data ? (person){.name = inside(name), .email = email} : (person){.name = text};
}
