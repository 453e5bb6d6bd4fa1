/* Telling HTML from text that has angle brackets in it. Feeds mix the two, and an HTML parser would
 * take `List<String>`, or all that follows a lone `<!--`, for markup and show none of it. */
#ifndef XMLREF_MARKUP_H
#define XMLREF_MARKUP_H

#include "vocabulary.h"

/* Returns the source as HTML, with each '<' that begins no markup escaped, or an absent string if
 * it has neither markup nor a reference. The result is the source itself, or lies in `room`.
 *
 * In a title (PERHAPS_HTML), only pairs of tags for emphasis and the like are markup. Elsewhere a
 * tag is markup if it has its other half or an attribute's value, or is a common one. */
xmlref_string xmlref_as_html(xmlref_buffer *room, xmlref_string source, notation written);

#endif
