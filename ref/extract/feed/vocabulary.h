/* What the elements of the feed formats mean. */
#ifndef XMLREF_VOCABULARY_H
#define XMLREF_VOCABULARY_H

#include "xmlref/feed.h"

typedef enum vocabulary {
    UNKNOWN,
    OWN, /* no namespace, or that of <rss>: the element belongs to the feed's format */
    RSS,
    ATOM,
    CDF,
    RDF,
    XHTML,
    CONTENT_MODULE,
    DUBLIN_CORE,
    ENCLOSURE_MODULE,
    ITUNES,
    MEDIA_RSS
} vocabulary;

typedef enum meaning {
    /* An entry has one of each of these. The first six are those of xmlref_feed_field. */
    TITLE,
    LINK,
    DESCRIPTION,
    ID,
    PUBLISHED,
    UPDATED,
    CONTENT,
    LANGUAGE,
    RIGHTS,
    IMAGE,
    DURATION,
    SEASON,
    EPISODE,
    EXPLICIT,
    /* It may have many of these. */
    OTHER_LINK,
    AUTHOR,
    CATEGORY,
    ENCLOSURE,
    MEDIA,
    /* These give no field. */
    NOTHING,
    ITEM,
    CHANNEL
} meaning;

/* How an element holds its value. */
typedef enum notation {
    PLAIN,
    ESCAPED_HTML,
    INLINE_XHTML,
    PERHAPS_HTML, /* as a title may be */
    USUALLY_HTML, /* unless it has no markup */
    AS_TYPE_SAYS, /* Atom's text constructs */
    BINARY
} notation;

/* Traits of terms. */
enum {
    OF_ITEMS = 1,      /* a channel has none */
    MEMBER = 2,        /* it belongs inside an author or an image */
    ASIDE = 4,         /* it has a title or a link of its own, which are not the entry's */
    WRAPS = 8,         /* the fields inside it are the entry's */
    PERMALINK = 16,    /* an id that may also serve as the link */
    COMMAS = 32,       /* a list of values */
    ON_ENTRY = 64,     /* not an element, but an attribute of the entry's own tag */
    OF_CHANNELS = 128, /* few items have one */
    MAKESHIFT = 256    /* the format lacks it, but feeds use it for want of the right one */
};

typedef struct term {
    uint8_t vocabulary;
    char name[15];
    uint8_t meaning, notation;
    uint16_t traits;
    char attribute[9]; /* which has the value, if the element has that attribute */
} term;

/* Of two terms that give the same field, the earlier is the better. */
extern const term xmlref_terms[];
enum { MOST_TERMS = 128 };

/* NULL for an element that is not known. */
const term *xmlref_find_term(vocabulary among, xmlref_string name);

/* By a namespace name, however it is commonly misspelt, and by the customary prefix. */
vocabulary xmlref_find_vocabulary(xmlref_string uri);
vocabulary xmlref_guess_vocabulary(xmlref_string prefix);

/* The notation of an Atom text construct with these attributes, either of which may be absent. */
notation xmlref_atom_notation(xmlref_string type, xmlref_string mode);

#endif
