/* A reader of RSS 0.9x, 1.0 and 2.0, Atom and CDF, which takes a parser's events.
 *
 *     xmlref_feed_reader *reader = xmlref_feed_reader_new(url, NULL);
 *     ... xmlref_feed_read(reader, event) for each event, XMLREF_END_DOCUMENT included ...
 *     const xmlref_channel *channel = xmlref_feed_channel(reader);
 *     if (channel)
 *         xmlref_feed_write_xml(&out, channel);
 *     xmlref_feed_reader_free(reader);
 *
 * The parser must have namespaces on, and will usually be liberal. */
#ifndef XMLREF_FEED_H
#define XMLREF_FEED_H

#include "event.h"

#ifdef __cplusplus
extern "C" {
#endif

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

typedef struct xmlref_channel {
    const char *format; /* "rss", "rdf" for RSS 0.90 and 1.0, "atom" or "cdf" */
    xmlref_feed_entry about;
    const xmlref_feed_entry *items;
    size_t item_count;
} xmlref_channel;

typedef struct xmlref_feed_reader xmlref_feed_reader;

/* `base` is the feed's own URL, which must outlive the reader, or NULL: then relative links are
 * resolved against the channel's link. Returns NULL when it cannot allocate. */
xmlref_feed_reader *xmlref_feed_reader_new(const char *base, const xmlref_allocator *allocator);
void xmlref_feed_reader_free(xmlref_feed_reader *reader);

/* Returns false when an allocation has failed. An entity that was not read gives HTML's character
 * of that name, or else stays in the text as `&name;`. */
bool xmlref_feed_read(xmlref_feed_reader *reader, const xmlref_event *event);

/* Call this when the parser reports a repair. Junk before a feed can leave it inside another
 * element, so from then on the reader looks for the feed below the root as well. */
void xmlref_feed_repaired(xmlref_feed_reader *reader);

/* After XMLREF_END_DOCUMENT, the feed, which lives as long as the reader. NULL if the document is
 * not a feed. */
const xmlref_channel *xmlref_feed_channel(const xmlref_feed_reader *reader);

/* These append to `out`, whose `failed` tells of a failed allocation. */

/* A whole HTML page, in which nothing from the feed is markup. */
void xmlref_feed_write_html(xmlref_buffer *out, const xmlref_channel *channel);
/* A <feed> element that holds the channel's fields and then an <item> for each item, with each
 * field in an element of its name. There is no XML declaration. */
void xmlref_feed_write_xml(xmlref_buffer *out, const xmlref_channel *channel);
/* The members of a JSON object, without its braces, so that the caller can add more. */
void xmlref_feed_write_json(xmlref_buffer *out, const xmlref_channel *channel);

#ifdef __cplusplus
}
#endif
#endif
