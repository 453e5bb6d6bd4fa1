#include "vocabulary.h"

#include "words.h"

static const struct {
    const char *uri;
    vocabulary vocabulary;
} namespaces[] = {
    {"http://www.w3.org/2005/Atom", ATOM},
    {"http://purl.org/atom/ns#", ATOM},
    {"http://purl.org/rss/1.0/", RSS},
    {"http://my.netscape.com/rdf/simple/0.9/", RSS},
    {"http://channel.netscape.com/rdf/simple/0.9/", RSS},
    {"http://purl.org/dc/elements/1.1/", DUBLIN_CORE},
    {"http://purl.org/dc/terms/", DUBLIN_CORE},
    {"http://purl.org/rss/1.0/modules/content/", CONTENT_MODULE},
};

static const term terms[] = {
    {RSS, "title", XMLREF_FEED_TITLE, PERHAPS_HTML},
    {RSS, "link", XMLREF_FEED_LINK, PLAIN},
    {RSS, "description", XMLREF_FEED_DESCRIPTION, USUALLY_HTML},
    {RSS, "guid", XMLREF_FEED_ID, PERMALINK},
    {RSS, "pubdate", XMLREF_FEED_PUBLISHED, PLAIN},
    {RSS, "lastbuilddate", XMLREF_FEED_UPDATED, PLAIN},

    {ATOM, "title", XMLREF_FEED_TITLE, AS_TYPE_SAYS},
    {ATOM, "link", XMLREF_FEED_LINK, IN_HREF},
    {ATOM, "subtitle", XMLREF_FEED_DESCRIPTION, AS_TYPE_SAYS},
    {ATOM, "tagline", XMLREF_FEED_DESCRIPTION, AS_TYPE_SAYS},
    {ATOM, "summary", XMLREF_FEED_DESCRIPTION, AS_TYPE_SAYS},
    {ATOM, "content", XMLREF_FEED_DESCRIPTION, AS_TYPE_SAYS},
    {ATOM, "id", XMLREF_FEED_ID, PERMALINK},
    {ATOM, "published", XMLREF_FEED_PUBLISHED, PLAIN},
    {ATOM, "issued", XMLREF_FEED_PUBLISHED, PLAIN},
    {ATOM, "updated", XMLREF_FEED_UPDATED, PLAIN},
    {ATOM, "modified", XMLREF_FEED_UPDATED, PLAIN},

    {CDF, "title", XMLREF_FEED_TITLE, PERHAPS_HTML},
    {CDF, "a", XMLREF_FEED_LINK, IN_HREF},
    {CDF, "abstract", XMLREF_FEED_DESCRIPTION, PLAIN},

    {CONTENT_MODULE, "encoded", XMLREF_FEED_DESCRIPTION, ESCAPED_HTML},

    {DUBLIN_CORE, "title", XMLREF_FEED_TITLE, PERHAPS_HTML},
    {DUBLIN_CORE, "description", XMLREF_FEED_DESCRIPTION, USUALLY_HTML},
    {DUBLIN_CORE, "issued", XMLREF_FEED_PUBLISHED, PLAIN},
    {DUBLIN_CORE, "date", XMLREF_FEED_PUBLISHED, PLAIN},
    {DUBLIN_CORE, "modified", XMLREF_FEED_UPDATED, PLAIN},
};
_Static_assert(sizeof terms / sizeof *terms <= RANKS, "a term's place is its rank");

vocabulary xmlref_find_vocabulary(xmlref_string uri)
{
    for (size_t i = 0; uri.length && i < sizeof namespaces / sizeof *namespaces; i++)
        if (xmlref_string_is(uri, namespaces[i].uri))
            return namespaces[i].vocabulary;
    return UNKNOWN;
}

const term *xmlref_find_term(vocabulary among, xmlref_string name, unsigned *rank)
{
    for (*rank = 0; *rank < sizeof terms / sizeof *terms; ++*rank)
        if (terms[*rank].vocabulary == among && is_word(name, terms[*rank].name))
            return &terms[*rank];
    return NULL;
}

/* RFC 4287, sections 3.1 and 4.1.3.3. Atom 0.3 has media types throughout, and `mode`. */
notation xmlref_atom_notation(xmlref_string type, xmlref_string mode)
{
    if (is_word(type, "html") || begins_with(type, "text/html"))
        return ESCAPED_HTML;
    if (is_word(type, "xhtml") || begins_with(type, "application/xhtml+xml"))
        return is_word(mode, "escaped") || is_word(mode, "base64") ? ESCAPED_HTML : INLINE_XHTML;
    if (!type.length || !memchr(type.data, '/', type.length) || begins_with(type, "text/"))
        return PLAIN;
    const char *end = type.data + type.length;
    return type.length > 3 && is_word(from_to(end - 3, end), "xml") ? PLAIN : BINARY;
}

const char *xmlref_feed_field_name(xmlref_feed_field field)
{
    static const char *const names[] = {"title", "link",      "description",
                                        "id",    "published", "updated"};
    return names[field];
}
