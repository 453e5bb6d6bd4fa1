/* From text, or the events of HTML, to text that a person can read. */
#ifndef XMLREF_READABLE_H
#define XMLREF_READABLE_H

#include "xmlref/event.h"

/* What lies between two words. Where several meet, the greatest stands. */
typedef enum gap {
    NO_GAP,
    IF_NEEDED, /* a space, if letters or digits would meet */
    SPACE,
    LINE,
    PARAGRAPH
} gap;

/* Set the first three, and leave the rest zeros. */
typedef struct prose {
    xmlref_buffer *out; /* empty at first */
    gap greatest;       /* SPACE keeps it all on one line */
    bool plain;         /* an empty line parts paragraphs */
    gap pending;
    size_t preformatted;
    size_t scripts, script_start; /* the open <sup> and <sub>, and where the outermost began */
} prose;

/* White space is collapsed. Bytes that are not UTF-8 become U+FFFD. */
void xmlref_add_words(prose *text, xmlref_string words);

/* Whether an inline element of this name stands apart from the words beside it. */
bool xmlref_stands_apart(xmlref_string name);

/* Blocks become lines and paragraphs, and an image becomes its `alt`. */
void xmlref_add_tag(prose *text, const xmlref_event *tag);

#endif
