/* The links in feeds. */
#ifndef XMLREF_LINK_H
#define XMLREF_LINK_H

#include "xmlref/buffer.h"

/* Appends the reference as RFC 3986 resolves it. A base that is itself relative gives a result that
 * can be resolved again. Since each link repeats its base, one of over 2,048 bytes is refused: then
 * it appends the reference as it is, and returns false. Neither string may lie in `out`. */
bool xmlref_resolve_link(xmlref_buffer *out, xmlref_string base, xmlref_string reference);

bool xmlref_is_web_link(xmlref_string link);  /* http or https */
bool xmlref_is_safe_link(xmlref_string link); /* the same, or mailto */

#endif
