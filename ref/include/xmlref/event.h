/* What a parser reports. All strings are UTF-8, and live until the parser is next called. */
#ifndef XMLREF_EVENT_H
#define XMLREF_EVENT_H

#include "buffer.h"

/* Beside each type are the fields of xmlref_event that it sets. The others hold no meaning. A later
 * library may add types, flags and, at the end of the event, fields: ignore those you do not know.
 */
typedef enum xmlref_event_type {
    XMLREF_NEED_INPUT,   /* all input given so far is used up: call xmlref_feed */
    XMLREF_END_DOCUMENT, /* the document is complete; further calls say the same */
    XMLREF_ERROR,        /* see xmlref_error; further calls say the same */

    XMLREF_START_ELEMENT, /* name, local, uri, attributes, attribute_count */
    XMLREF_END_ELEMENT,   /* name, local, uri; an empty-element tag gives both events */
    XMLREF_TEXT,          /* text, flags; never empty, and a run of text may come in any pieces */
    XMLREF_START_CDATA,   /* the section's content follows as text */
    XMLREF_END_CDATA,
    XMLREF_COMMENT,        /* text */
    XMLREF_PI,             /* name, text */
    XMLREF_SKIPPED_ENTITY, /* name, flags: a reference to an entity that was not read */
    XMLREF_ENTERED_ENTITY, /* name: a general entity's content follows; see `validity_facts` */

    XMLREF_XML_DECL,       /* version, encoding, standalone: as written, or absent */
    XMLREF_START_DOCTYPE,  /* name, public_id, system_id */
    XMLREF_END_DOCTYPE,    /* flags; comes after the declarations of both subsets */
    XMLREF_ELEMENT_DECL,   /* name, flags; text is the content specification less white space */
    XMLREF_ATTRIBUTE_DECL, /* name (the element's), flags, attribute_type, default_mode, and one of
                              `attributes`, whose value is the normalised default or absent */
    XMLREF_ENTITY_DECL,    /* name, flags; text is the replacement text, or else is absent and
                              public_id, system_id and notation apply */
    XMLREF_NOTATION_DECL   /* name, flags, public_id, system_id */
} xmlref_event_type;

/* Flags of events and attributes. */
enum {
    XMLREF_REFERENCE = 1 << 0,  /* text: written as a character reference or predefined entity */
    XMLREF_PARAMETER = 1 << 1,  /* entity: a parameter entity */
    XMLREF_UNDECLARED = 1 << 2, /* skipped entity: no declaration of it was processed */
    XMLREF_EXTERNAL = 1 << 3,   /* declaration: in the external subset or a parameter entity */
    XMLREF_REPEATED = 1 << 4,   /* attribute or entity declaration: an earlier one is binding */
    XMLREF_IGNORED = 1 << 5,    /* the same two: not processed, after an unread parameter entity */
    XMLREF_INCOMPLETE = 1 << 6, /* end of DOCTYPE: some of the DTD was not read */
    XMLREF_DEFAULTED = 1 << 7,  /* attribute: supplied by the DTD, and not written in the tag */
    XMLREF_COLLAPSED = 1 << 8   /* attribute: its declared type removed spaces from its value */
};

/* Namespace declarations are attributes too, in the namespace http://www.w3.org/2000/xmlns/. */
typedef struct xmlref_attribute {
    xmlref_string name, local, uri; /* as for elements */
    xmlref_string value;            /* normalised */
    /* A reference to an entity whose declaration was not read stays in the value as `&name;`. Then
     * this points to one byte for each of the value's, which is 1 at each such `&` and otherwise
     * 0. For any other value it is NULL. */
    const char *unread;
    unsigned flags;
} xmlref_attribute;

typedef struct xmlref_event {
    xmlref_event_type type;
    unsigned flags;
    xmlref_string name;  /* as written, with any prefix */
    xmlref_string local; /* the name less its prefix; all of it when namespaces are off */
    xmlref_string uri;   /* the namespace name; absent for no namespace */
    xmlref_string text;
    const xmlref_attribute *attributes; /* in the order written, then the defaulted ones */
    size_t attribute_count;
    xmlref_string version, encoding, standalone;
    xmlref_string public_id; /* with its white space normalised */
    xmlref_string system_id; /* as written */
    xmlref_string notation;
    xmlref_string attribute_type; /* "CDATA", "ID" and so on, "(a|b)" or "NOTATION(a|b)" */
    xmlref_string default_mode;   /* "#REQUIRED", "#IMPLIED", "#FIXED", or absent */
} xmlref_event;

#endif
