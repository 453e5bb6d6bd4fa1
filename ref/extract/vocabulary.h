/* What the elements of the feed formats mean. */
#ifndef XMLREF_VOCABULARY_H
#define XMLREF_VOCABULARY_H

#include "xmlref/feed.h"

#define RDF_NAMESPACE "http://www.w3.org/1999/02/22-rdf-syntax-ns#"

typedef enum vocabulary { UNKNOWN, RSS, ATOM, CDF, DUBLIN_CORE, CONTENT_MODULE } vocabulary;

/* How an element holds its value. */
typedef enum notation {
    PLAIN,
    ESCAPED_HTML,
    INLINE_XHTML,
    PERHAPS_HTML,
    USUALLY_HTML, /* unless it has no markup */
    AS_TYPE_SAYS, /* Atom's text constructs */
    IN_HREF,
    PERMALINK, /* an id, which may also serve as the link */
    BINARY
} notation;

typedef struct term {
    vocabulary vocabulary;
    const char *name; /* in lower case */
    xmlref_feed_field field;
    notation notation;
} term;

vocabulary xmlref_find_vocabulary(xmlref_string uri);

/* NULL for an element that gives no field. Of two terms in one vocabulary that give the same field,
 * the better has the lower `rank`, which is below RANKS. */
enum { RANKS = 64 };
const term *xmlref_find_term(vocabulary among, xmlref_string name, unsigned *rank);

/* The notation of an Atom text construct with these attributes, either of which may be absent. */
notation xmlref_atom_notation(xmlref_string type, xmlref_string mode);

#endif
