/* A feed's tags and text, kept in about as many bytes as they were written in.
 *
 * That an element lacks its end tag shows only when an outer one ends, and a channel's link may
 * come after the items that need it. So nothing is interpreted until the whole feed is here. */
#ifndef XMLREF_TAPE_H
#define XMLREF_TAPE_H

#include "support/words.h"
#include "vocabulary.h"
#include "xmlref/parser.h"
#include "xmlref/table.h"

/* Text is its own bytes. A tag is a NUL, its marks, its vocabulary, and its local name; then the
 * name and value of each attribute; then an empty name. Each string ends with a NUL. */
enum {
    OPENS = 1,
    CLOSES = 2,
    LAST_TAG = 4,     /* it follows the end of the root */
    AFTER_REPAIR = 8, /* there was one since the tag before */
    UNCLOSED = 16,    /* on both tags: a repair ended the element, or the one just inside it */
    AFTER_STRAY = 32, /* an end tag with no start tag was dropped since the tag before */
    AFTER_ITEM = 64   /* the same, for that of an item */
};

typedef struct token {
    unsigned marks; /* 0 for text */
    vocabulary vocabulary;
    xmlref_string text; /* or a tag's name */
    const char *start, *end;
} token;

typedef struct open_tag {
    size_t start, name_length;
} open_tag;

typedef struct tape {
    xmlref_buffer bytes;
    xmlref_buffer open;    /* of open_tag */
    xmlref_buffer rss_uri; /* the start of the namespace name of <rss> */
    xmlref_table prefixes; /* the vocabulary that each was last declared for */
    size_t section;        /* where the open CDATA section's text begins */
    size_t ended[2];       /* the tags of an element that has just ended after a repair */
    char recent_uri[64];   /* most elements are in the namespace of the one before */
    size_t recent_length;
    vocabulary recent;
    unsigned next_marks;
    bool repaired;
    bool read_again; /* a section was, so the tape may have elements open that the parser lacks */
    bool just_repaired; /* only end tags have come since */
    void (*report_section)(void *user);
    void *report_user;
} tape;

void xmlref_open_tape(tape *kept, const xmlref_allocator *allocator);
void xmlref_close_tape(tape *kept);

/* A failed allocation sets `failed` in `bytes`. XMLREF_END_DOCUMENT adds the last tag. */
void xmlref_record(tape *kept, const xmlref_event *event);
void xmlref_record_repair(tape *kept, const xmlref_problem *problem); /* which may be NULL */

static inline bool is_item_name(xmlref_string name)
{
    return is_word(name, "item") || is_word(name, "entry");
}

static inline token token_at(const char *p)
{
    if (*p) {
        xmlref_string text = xmlref_string_of(p);
        return (token){.text = text, .start = p, .end = p + text.length};
    }
    token tag = {(uint8_t)p[1], (vocabulary)p[2], xmlref_string_of(p + 3), .start = p};
    for (p += 4 + tag.text.length; *p; p += strlen(p) + 1)
        p += strlen(p) + 1;
    tag.end = p + 1;
    return tag;
}

/* The trimmed value of an attribute of the tag at `p`, or an absent string. */
static inline xmlref_string attribute_of(const char *p, const char *name)
{
    for (p += 4 + strlen(p + 3); *p;) {
        xmlref_string found = xmlref_string_of(p), value = xmlref_string_of(p + found.length + 1);
        if (is_word(found, name))
            return trimmed(value);
        p = value.data + value.length + 1;
    }
    return (xmlref_string){0};
}

#endif
