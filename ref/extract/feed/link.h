/* The links in feeds. */
#ifndef XMLREF_LINK_H
#define XMLREF_LINK_H

#include "xmlref/buffer.h"

/* Since each link repeats its base, a longer one is not used. */
enum { LONGEST_BASE = 2048 };

/* Replaces `out` with the reference as RFC 3986 resolves it, and says whether that is an absolute
 * http, https or mailto URL. Neither string may lie in `out`. */
bool xmlref_resolve_link(xmlref_buffer *out, xmlref_string base, xmlref_string reference);

bool xmlref_is_web_link(xmlref_string link); /* http or https */

#endif
