/* Lists of cookies. An item is "origin proxy\n" and a line of libcurl's cookie file, whose fields
 * are the domain, a flag, the path, a flag, the expiry, the name and the value. Later items are
 * newer. */
#ifndef XMLREF_FETCH_COOKIES_H
#define XMLREF_FETCH_COOKIES_H

#include "request.h"

/* Moves the items of `from` to the end of `list`. */
void xmlref_move_cookies(xmlref_buffer *list, xmlref_buffer *from);

/* Brings a request's list within the limit: first it drops the cookies that newer ones replace,
 * and then, with a warning, the oldest. */
void xmlref_trim_cookies(xmlref_buffer *list, request *asked);

/* Removes the items that are also in `others`. */
void xmlref_subtract_cookies(xmlref_buffer *list, const xmlref_buffer *others);

#endif
