/* From the text or HTML in a feed to text that a person can read. */
#ifndef XMLREF_READABLE_H
#define XMLREF_READABLE_H

#include "core/convert.h"
#include "xmlref/html.h"

/* What is worth keeping from one text to the next. Zeros are ready for use. */
typedef struct text_tools {
    xmlref_html_grammar *grammar;
    converter windows1252;
} text_tools;

/* Appends the text without markup and with its white space collapsed. Unless `one_line` is set,
 * HTML's blocks become lines and paragraphs, and so does an empty line in plain text. A failed
 * allocation sets out->failed. */
void xmlref_make_readable(text_tools *tools, xmlref_buffer *out, xmlref_string source, bool html,
                          bool one_line);
void xmlref_free_text_tools(text_tools *tools);

/* RSS does not say whether a title is HTML. It is taken to be if it has an end tag or a reference,
 * and no tags but those of emphasis and the like. So "a < b" and "<div> and </div>" are not. */
bool xmlref_looks_like_html(xmlref_string title);

/* Nor does it say so of a description, which is taken to be HTML if it has a comment, a reference,
 * an end tag, a tag with an attribute, or a common start tag. So "List<String>", "<me@example.org>"
 * and "?a=1&copy=2" are not. */
bool xmlref_has_markup(xmlref_string description);

#endif
