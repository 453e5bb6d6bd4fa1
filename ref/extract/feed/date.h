/* The dates in feeds. */
#ifndef XMLREF_DATE_H
#define XMLREF_DATE_H

#include "xmlref/buffer.h"

/* A date as it was written, in its own zone. */
typedef struct moment {
    int year, month, day, hour, minute, second;
    int offset; /* in minutes east of Greenwich */
    bool has_time, has_zone;
    char utc[sizeof "2004-02-29T23:59:00Z"]; /* a date without a zone is taken to be in UTC */
} moment;

/* The text is UTF-8. Returns false for text that is no date, an impossible date, or one with
 * several readings. */
bool xmlref_read_date(moment *when, xmlref_string text);

#endif
