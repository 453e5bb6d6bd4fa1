/* The dates in feeds. */
#ifndef XMLREF_DATE_H
#define XMLREF_DATE_H

#include "xmlref/buffer.h"

/* Appends a date of RFC 822 or ISO 8601 as 2004-02-29T23:59:00Z. A date without a zone is in UTC.
 * Returns false, and appends nothing, for any other text, an unknown zone or an impossible date. */
bool xmlref_convert_date(xmlref_buffer *out, xmlref_string text);

#endif
