/* Which elements on the tape are the items, and which are the fields of each. */
#ifndef XMLREF_OUTLINE_H
#define XMLREF_OUTLINE_H

#include "tape.h"

/* An aside is an element such as Atom's <source>, whose title and links are not the entry's. A
 * part's `seams` say that it follows a start tag with no end tag, or is followed by the reverse. */
enum { BEGINS_ASIDE = 1, ENDS_ASIDE = 2 };

/* An entry's `damage`. */
enum { LACKS_START = 1, LACKS_END = 2, HAS_SEAM = 4 };

/* An element that gives a field. Parts and bases are numbered from 1, and 0 is none. */
typedef struct part {
    const char *tag, *end; /* on the tape: its start tag, and where its content stops */
    uint32_t next, base;
    uint16_t rank; /* of those that give one field, the first of the lowest rank counts */
    uint8_t term, meaning, seams;
} part;

typedef struct entry {
    uint32_t first, last; /* of its parts */
    unsigned damage;
} entry;

/* An xml:base. */
typedef struct xml_base {
    xmlref_string link;
    uint32_t parent;
} xml_base;

typedef struct outline {
    const char *format;    /* NULL if the document is not a feed */
    xmlref_buffer entries; /* the first is the channel */
    xmlref_buffer parts, bases;
} outline;

/* The tape is finished, and outlives the outline. Returns false if an allocation failed. */
bool xmlref_make_outline(outline *made, const tape *kept);
void xmlref_free_outline(outline *made);

static inline part *part_numbered(const outline *made, uint32_t number)
{
    return number ? (part *)(void *)made->parts.data + number - 1 : NULL;
}

/* The `rel` of a link, less the prefix that RFC 4287, section 4.2.7.2, makes optional. */
static inline xmlref_string relation_of(const char *tag)
{
    static const char registry[] = "http://www.iana.org/assignments/relation/";
    xmlref_string relation = attribute_of(tag, "rel");
    if (begins_with(relation, registry))
        advance(&relation, strlen(registry));
    return relation;
}

#endif
