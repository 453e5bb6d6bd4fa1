/* Telling HTML from text that has angle brackets in it. Feeds mix the two, and an HTML parser would
 * take `List<String>`, or all that follows a lone `<!--`, for markup and show none of it. */
#ifndef XMLREF_MARKUP_H
#define XMLREF_MARKUP_H

#include "vocabulary.h"

typedef enum html_kind { NO_MARKUP, ALL_MARKUP, SOME_BRACKETS_ARE_TEXT } html_kind;

/* NO_MARKUP means that there is no reference either. `text_bracket` may be NULL. If not, it is
 * given each '<' that begins no markup, though an HTML parser would think so.
 *
 * In a title (PERHAPS_HTML), only pairs of tags for emphasis and the like are markup. Elsewhere a
 * tag is markup if it has its other half or an attribute's value, or is a common one. */
html_kind xmlref_judge_html(xmlref_string source, notation written,
                            void (*text_bracket)(void *user, const char *open), void *user);

#endif
