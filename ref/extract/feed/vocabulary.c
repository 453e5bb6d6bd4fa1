#include "vocabulary.h"

#include "support/array.h"
#include "support/words.h"

/* Each name is less its scheme, any "www." and any last '/' or '#'. */
static const struct {
    char uri[40], prefix[8];
    vocabulary vocabulary;
} namespaces[] = {
    {"w3.org/2005/Atom", "atom", ATOM},
    {"purl.org/atom/ns", "atom10", ATOM},
    {"purl.org/atom/ns", "a10", ATOM},
    {"purl.org/rss/1.0", "rss", RSS},
    {"backend.userland.com/rss2", "rss", RSS},
    {"blogs.law.harvard.edu/tech/rss", "rss", RSS},
    {"my.netscape.com/rdf/simple/0.9", "rss", RSS},
    {"channel.netscape.com/rdf/simple/0.9", "rss", RSS},
    {"w3.org/1999/02/22-rdf-syntax-ns", "rdf", RDF},
    {"w3.org/1999/xhtml", "xhtml", XHTML},
    {"purl.org/rss/1.0/modules/content", "content", CONTENT_MODULE},
    {"purl.org/dc/elements/1.1", "dc", DUBLIN_CORE},
    {"purl.org/dc/elements/1.0", "dc", DUBLIN_CORE},
    {"purl.oclc.org/net/rss_2.0/enc", "enc", ENCLOSURE_MODULE},
    {"purl.org/dc/terms", "dcterms", DUBLIN_CORE},
    {"itunes.com/dtds/podcast-1.0.dtd", "itunes", ITUNES},
    {"search.yahoo.com/mrss", "media", MEDIA_RSS},
    {"video.search.yahoo.com/mrss", "media", MEDIA_RSS},
    {"rssboard.org/media-rss", "media", MEDIA_RSS},
};

const term xmlref_terms[] = {
    {RDF, "about", ID, PLAIN, ON_ENTRY, "about"},
    {UNKNOWN, "lang", LANGUAGE, PLAIN, ON_ENTRY, "lang"},
    {CDF, "href", LINK, PLAIN, ON_ENTRY, "href"},
    {CDF, "lastmod", UPDATED, PLAIN, ON_ENTRY, "lastmod"},

    {RSS, "item", ITEM, PLAIN, 0, ""},
    {RSS, "title", TITLE, PERHAPS_HTML, 0, ""},
    {RSS, "link", LINK, PLAIN, 0, "href"},
    {RSS, "description", DESCRIPTION, USUALLY_HTML, 0, ""},
    {RSS, "guid", ID, PLAIN, OF_ITEMS | PERMALINK, ""},
    {RSS, "pubDate", PUBLISHED, PLAIN, 0, ""},
    {RSS, "category", CATEGORY, PERHAPS_HTML, 0, ""},
    {RSS, "author", AUTHOR, PERHAPS_HTML, 0, ""},
    {RSS, "enclosure", ENCLOSURE, PLAIN, OF_ITEMS, "url"},
    {RSS, "comments", OTHER_LINK, PLAIN, OF_ITEMS, ""},
    {RSS, "channel", CHANNEL, PLAIN, 0, ""},
    {RSS, "lastBuildDate", UPDATED, PLAIN, OF_CHANNELS, ""},
    {RSS, "language", LANGUAGE, PLAIN, OF_CHANNELS, ""},
    {RSS, "copyright", RIGHTS, PERHAPS_HTML, OF_CHANNELS, ""},
    {RSS, "managingEditor", AUTHOR, PERHAPS_HTML, OF_CHANNELS, ""},
    {RSS, "image", IMAGE, PLAIN, ASIDE, "resource"},
    {RSS, "url", IMAGE, PLAIN, MEMBER, ""},
    {RSS, "name", NOTHING, PLAIN, MEMBER, ""},
    {RSS, "textInput", NOTHING, PLAIN, ASIDE, ""},
    {RSS, "source", NOTHING, PLAIN, OF_ITEMS, ""},
    {RSS, "generator", NOTHING, PLAIN, 0, ""},
    {RSS, "webMaster", NOTHING, PLAIN, 0, ""},
    {RSS, "docs", NOTHING, PLAIN, 0, ""},
    {RSS, "ttl", NOTHING, PLAIN, 0, ""},
    {RSS, "entry", ITEM, PLAIN, MAKESHIFT, ""},
    {RSS, "summary", DESCRIPTION, USUALLY_HTML, MAKESHIFT, ""},
    {RSS, "content", CONTENT, USUALLY_HTML, MAKESHIFT, ""},
    {RSS, "published", PUBLISHED, PLAIN, MAKESHIFT, ""},
    {RSS, "date", PUBLISHED, PLAIN, MAKESHIFT, ""},
    {RSS, "updated", UPDATED, PLAIN, MAKESHIFT, ""},

    {ATOM, "entry", ITEM, PLAIN, 0, ""},
    {ATOM, "title", TITLE, AS_TYPE_SAYS, 0, ""},
    {ATOM, "link", LINK, PLAIN, 0, "href"},
    {ATOM, "subtitle", DESCRIPTION, AS_TYPE_SAYS, OF_CHANNELS, ""},
    {ATOM, "tagline", DESCRIPTION, AS_TYPE_SAYS, OF_CHANNELS, ""},
    {ATOM, "summary", DESCRIPTION, AS_TYPE_SAYS, OF_ITEMS, ""},
    {ATOM, "content", CONTENT, AS_TYPE_SAYS, OF_ITEMS, "src"},
    {ATOM, "id", ID, PLAIN, PERMALINK, ""},
    {ATOM, "published", PUBLISHED, PLAIN, OF_ITEMS, ""},
    {ATOM, "issued", PUBLISHED, PLAIN, OF_ITEMS, ""},
    {ATOM, "updated", UPDATED, PLAIN, 0, ""},
    {ATOM, "modified", UPDATED, PLAIN, 0, ""},
    {ATOM, "author", AUTHOR, PLAIN, 0, ""},
    {ATOM, "name", NOTHING, PLAIN, MEMBER, ""},
    {ATOM, "category", CATEGORY, PLAIN, 0, "term"},
    {ATOM, "rights", RIGHTS, AS_TYPE_SAYS, 0, ""},
    {ATOM, "copyright", RIGHTS, AS_TYPE_SAYS, 0, ""},
    {ATOM, "logo", IMAGE, PLAIN, OF_CHANNELS, ""},
    {ATOM, "icon", IMAGE, PLAIN, OF_CHANNELS, ""},
    {ATOM, "source", NOTHING, PLAIN, ASIDE, ""},
    {ATOM, "contributor", NOTHING, PLAIN, 0, ""},
    {ATOM, "generator", NOTHING, PLAIN, 0, ""},
    {ATOM, "item", ITEM, PLAIN, MAKESHIFT, ""},
    {ATOM, "description", DESCRIPTION, USUALLY_HTML, MAKESHIFT, ""},
    {ATOM, "pubDate", PUBLISHED, PLAIN, MAKESHIFT, ""},
    {ATOM, "created", PUBLISHED, PLAIN, MAKESHIFT, ""},

    {CDF, "item", ITEM, PLAIN, 0, ""},
    {CDF, "channel", CHANNEL, PLAIN, 0, ""},
    {CDF, "title", TITLE, PERHAPS_HTML, 0, ""},
    {CDF, "a", LINK, PLAIN, 0, "href"},
    {CDF, "abstract", DESCRIPTION, PLAIN, 0, ""},
    {CDF, "logo", IMAGE, PLAIN, 0, "href"},

    {CONTENT_MODULE, "encoded", CONTENT, ESCAPED_HTML, OF_ITEMS, ""},
    {XHTML, "body", CONTENT, INLINE_XHTML, OF_ITEMS, ""},
    {ENCLOSURE_MODULE, "enclosure", ENCLOSURE, PLAIN, OF_ITEMS, "resource"},

    {DUBLIN_CORE, "title", TITLE, PERHAPS_HTML, 0, ""},
    {DUBLIN_CORE, "description", DESCRIPTION, USUALLY_HTML, 0, ""},
    {DUBLIN_CORE, "abstract", DESCRIPTION, USUALLY_HTML, 0, ""},
    {DUBLIN_CORE, "issued", PUBLISHED, PLAIN, 0, ""},
    {DUBLIN_CORE, "date", PUBLISHED, PLAIN, 0, ""},
    {DUBLIN_CORE, "created", PUBLISHED, PLAIN, 0, ""},
    {DUBLIN_CORE, "modified", UPDATED, PLAIN, 0, ""},
    {DUBLIN_CORE, "creator", AUTHOR, PERHAPS_HTML, 0, ""},
    {DUBLIN_CORE, "subject", CATEGORY, PERHAPS_HTML, 0, ""},
    {DUBLIN_CORE, "language", LANGUAGE, PLAIN, 0, ""},
    {DUBLIN_CORE, "rights", RIGHTS, PERHAPS_HTML, 0, ""},

    {ITUNES, "title", TITLE, PLAIN, 0, ""},
    {ITUNES, "summary", DESCRIPTION, USUALLY_HTML, 0, ""},
    {ITUNES, "subtitle", DESCRIPTION, USUALLY_HTML, 0, ""},
    {ITUNES, "author", AUTHOR, PERHAPS_HTML, 0, ""},
    {ITUNES, "image", IMAGE, PLAIN, 0, "href"},
    {ITUNES, "category", CATEGORY, PLAIN, WRAPS, "text"},
    {ITUNES, "keywords", CATEGORY, PLAIN, COMMAS, ""},
    {ITUNES, "duration", DURATION, PLAIN, OF_ITEMS, ""},
    {ITUNES, "season", SEASON, PLAIN, OF_ITEMS, ""},
    {ITUNES, "episode", EPISODE, PLAIN, OF_ITEMS, ""},
    {ITUNES, "explicit", EXPLICIT, PLAIN, 0, ""},

    {MEDIA_RSS, "group", NOTHING, PLAIN, WRAPS, ""},
    {MEDIA_RSS, "content", MEDIA, PLAIN, WRAPS, "url"},
    {MEDIA_RSS, "title", TITLE, AS_TYPE_SAYS, 0, ""},
    {MEDIA_RSS, "description", DESCRIPTION, AS_TYPE_SAYS, 0, ""},
    {MEDIA_RSS, "thumbnail", IMAGE, PLAIN, 0, "url"},
    {MEDIA_RSS, "player", OTHER_LINK, PLAIN, 0, "url"},
    {MEDIA_RSS, "category", CATEGORY, PLAIN, 0, ""},
    {MEDIA_RSS, "keywords", CATEGORY, PLAIN, COMMAS, ""},
    {MEDIA_RSS, "copyright", RIGHTS, PLAIN, 0, ""},
};
_Static_assert(LENGTH(xmlref_terms) <= MOST_TERMS, "a term's number fits in a rank");

const term *xmlref_find_term(vocabulary among, xmlref_string name)
{
    if (among == UNKNOWN || name.length >= sizeof xmlref_terms->name)
        return NULL;
    char first = to_lower(*name.data);
    for (const term *next = xmlref_terms; next < xmlref_terms + LENGTH(xmlref_terms); next++)
        if (next->vocabulary == among && *next->name == first && !next->name[name.length] &&
            next->name[name.length - 1] && !(next->traits & ON_ENTRY) &&
            begins_with(name, next->name))
            return next;
    return NULL;
}

static void skip_start(xmlref_string *text, const char *start)
{
    advance(text, begins_with(*text, start) ? strlen(start) : 0);
}

/* A name whose closing quote was lost runs on into the next attribute, so a space ends it. */
vocabulary xmlref_find_vocabulary(xmlref_string uri)
{
    enum { LONGEST = 64 };
    uri.length = uri.length < LONGEST ? uri.length : LONGEST;
    uri = trimmed(uri);
    skip_start(&uri, "http://");
    skip_start(&uri, "https://");
    skip_start(&uri, "www.");
    for (size_t i = 0; i < LENGTH(namespaces); i++) {
        xmlref_string rest = uri;
        size_t length = strlen(namespaces[i].uri);
        if (length > uri.length || (uri.length > length + 1 && !memchr(uri.data + length, ' ', 2)))
            continue;
        skip_start(&rest, namespaces[i].uri);
        if (rest.length == uri.length)
            continue;
        advance(&rest, begins_with(rest, "/") || begins_with(rest, "#"));
        if (!rest.length || *rest.data == ' ')
            return namespaces[i].vocabulary;
    }
    return UNKNOWN;
}

vocabulary xmlref_guess_vocabulary(xmlref_string prefix)
{
    for (size_t i = 0; i < LENGTH(namespaces); i++)
        if (is_word(prefix, namespaces[i].prefix))
            return namespaces[i].vocabulary;
    return UNKNOWN;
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
    return type.length > 3 && is_word(span(end - 3, end), "xml") ? PLAIN : BINARY;
}

const char *xmlref_feed_field_name(xmlref_feed_field field)
{
    static const char *const names[] = {"title", "link",      "description",
                                        "id",    "published", "updated"};
    return names[field];
}
