/* The values of an entry's fields, worked out from the tape when a writer asks for them. Nothing is
 * kept from one to the next, so long links and long HTML cost no memory for each item. */
#ifndef XMLREF_VALUES_H
#define XMLREF_VALUES_H

#include "date.h"
#include "outline.h"
#include "person.h"
#include "sink.h"
#include "xmlref/html.h"

typedef struct feed {
    tape tape;
    outline outline;
    xmlref_buffer url;  /* the feed's own, or empty */
    xmlref_buffer home; /* what relative links start from */

    xmlref_html_grammar *grammar;
    xmlref_buffer source, base, link;
    xmlref_buffer text, html; /* of `cooked` */
    const part *cooked;
    enum { NOT_HTML, HTML_IS_KEPT, HTML_IS_TOO_LONG } html_state;
    xmlref_buffer kept, items; /* for xmlref_feed_channel */
    xmlref_channel channel;
} feed;

/* The best part for each field of which an entry has one. */
typedef struct fields {
    const part *first;
    const part *best[OTHER_LINK];
} fields;

/* A value, or if it cannot be put in its form, the text as written. Both may be absent. */
typedef struct value {
    xmlref_string good, unusable;
} value;

static inline const part *next_part(const feed *from, const part *after)
{
    return part_numbered(&from->outline, after->next);
}

static inline size_t count_entries(const feed *from)
{
    return from->outline.entries.length / sizeof(entry);
}

bool xmlref_feed_has_failed(const feed *from);

/* Sets `home`, once the outline is made. */
void xmlref_find_home(feed *from);

/* The channel is number 0. */
fields xmlref_fields_of(feed *from, size_t number);

/* These take NULL for no part. What they return lasts until the next call of any of them. */
xmlref_string xmlref_text_of(feed *from, const part *field); /* absent if empty */
value xmlref_link_of(feed *from, const part *field);
value xmlref_value_of(feed *from, const fields *of, meaning field, moment *when);
person xmlref_person_of(feed *from, const part *author);

/* Resolves a link that was found in this part. It leaves any text as it is. */
value xmlref_link_within(feed *from, const part *field, xmlref_string written);

/* These follow xmlref_text_of for a description or content. */
bool xmlref_has_html(const feed *from);
void xmlref_write_field_html(feed *from, const sink *to,
                             void escape(xmlref_buffer *out, xmlref_string text));

/* Takes the next category from the part's text, which may be a list. Absent after the last. */
xmlref_string xmlref_next_category(const part *field, xmlref_string *rest);

void xmlref_write_feed_json(feed *from, const sink *to);
void xmlref_write_feed_page(feed *from, const sink *to, bool load_images);

#endif
