/* A reader of RSS 0.9x, 1.0 and 2.0, Atom and CDF, which takes a parser's events.
 *
 *     xmlref_feed_reader *reader = xmlref_feed_reader_new(url, NULL);
 *     ... xmlref_feed_read(reader, event) for each event, XMLREF_END_DOCUMENT included ...
 *     const xmlref_channel *channel = xmlref_feed_channel(reader);
 *     if (channel)
 *         xmlref_feed_write_xml(&out, channel);
 *     xmlref_feed_reader_free(reader);
 *
 * The parser must have namespaces on, and will usually be liberal, with `no_look_ahead`. */
#ifndef XMLREF_FEED_H
#define XMLREF_FEED_H

#include "parser.h"

XMLREF_BEGIN_API

typedef enum xmlref_feed_field {
    XMLREF_FEED_TITLE,       /* plain text on one line */
    XMLREF_FEED_LINK,        /* an absolute http, https or mailto URL */
    XMLREF_FEED_DESCRIPTION, /* plain text, with an empty line between paragraphs */
    XMLREF_FEED_ID,
    XMLREF_FEED_PUBLISHED, /* in UTC, as 2004-02-29T23:59:00Z */
    XMLREF_FEED_UPDATED,
    XMLREF_FEED_FIELDS
} xmlref_feed_field;

/* "title", "link" and so on. */
const char *xmlref_feed_field_name(xmlref_feed_field field);

/* An item, or what the channel says of itself. What the feed does not give is absent. A link or a
 * date that cannot be put in the form above is absent from `fields`, and is in `unusable`. */
typedef struct xmlref_feed_entry {
    xmlref_string fields[XMLREF_FEED_FIELDS], unusable[XMLREF_FEED_FIELDS];
} xmlref_feed_entry;

typedef struct xmlref_feed_reader xmlref_feed_reader;

typedef struct xmlref_channel {
    const char *format; /* "rss", "rdf" for RSS 0.90 and 1.0, "atom" or "cdf" */
    xmlref_feed_entry about;
    const xmlref_feed_entry *items;
    size_t item_count;
    const xmlref_feed_reader *reader;
} xmlref_channel;

/* `base` is the feed's own URL, or NULL: then relative links are resolved
 * against the channel's link. Returns NULL when it cannot allocate. */
xmlref_feed_reader *xmlref_feed_reader_new(const char *base, const xmlref_allocator *allocator);
void xmlref_feed_reader_free(xmlref_feed_reader *reader);

/* Changes the base, as after a redirect. Call it before XMLREF_END_DOCUMENT. */
void xmlref_feed_set_base(xmlref_feed_reader *reader, const char *base);

/* A CDATA section that lacks its ']]>' ends with the next one, and may swallow items and still be
 * well-formed. After this call the reader ends such a section at its element's end tag, and calls
 * `report` each time, from xmlref_feed_read. */
void xmlref_feed_mend_sections(xmlref_feed_reader *reader, void (*report)(void *user), void *user);

/* Returns false when an allocation has failed. An entity that was not read gives HTML's character
 * of that name, or else stays in the text as `&name;`. */
bool xmlref_feed_read(xmlref_feed_reader *reader, const xmlref_event *event);

/* Call one of these when the parser reports a repair. It tells the reader which elements lack their
 * end tags, and that the feed may lie below the root. The first also lets it find an item that
 * lacks its start tag. */
void xmlref_feed_note_repair(xmlref_feed_reader *reader, const xmlref_problem *problem);
void xmlref_feed_repaired(xmlref_feed_reader *reader);

/* After XMLREF_END_DOCUMENT, the format as in xmlref_channel. NULL if the document is not a feed.
 */
const char *xmlref_feed_format(const xmlref_feed_reader *reader);

/* After XMLREF_END_DOCUMENT, the main fields of the feed, which live as long as the reader. NULL if
 * the document is not a feed, or an allocation fails. */
const xmlref_channel *xmlref_feed_channel(const xmlref_feed_reader *reader);

typedef enum xmlref_feed_form {
    /* A whole HTML page. Of the feed's markup it has only what a short list allows. It lets a
     * browser load nothing, since an image tells its server that the page was opened. */
    XMLREF_FEED_AS_PAGE,
    XMLREF_FEED_AS_PAGE_WITH_IMAGES,
    /* The members of an object, without its braces, so that the caller can add more. They have
     * every field: enclosures, authors, HTML and the rest. */
    XMLREF_FEED_AS_JSON,
    /* A <feed> element that holds the channel's main fields and then an <item> for each item, with
     * each field in an element of its name. There is no XML declaration. */
    XMLREF_FEED_AS_XML
} xmlref_feed_form;

/* Appends to `out`, whose `failed` tells of a failed allocation. `drain` may be NULL. If not, it is
 * called whenever `out` has grown long, and empties it. That needs less memory than anything else
 * here, since the output can be many times as long as the feed. */
void xmlref_feed_write(const xmlref_feed_reader *reader, xmlref_feed_form form, xmlref_buffer *out,
                       void (*drain)(void *user, xmlref_buffer *out), void *user);

/* The same with no `drain`, for a channel that xmlref_feed_channel returned. */
void xmlref_feed_write_html(xmlref_buffer *out, const xmlref_channel *channel);
void xmlref_feed_write_json(xmlref_buffer *out, const xmlref_channel *channel);
void xmlref_feed_write_xml(xmlref_buffer *out, const xmlref_channel *channel);

XMLREF_END_API
#endif
