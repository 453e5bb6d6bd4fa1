/* The words in dates. All but the first function take them in lower case. */
#ifndef XMLREF_DATE_WORDS_H
#define XMLREF_DATE_WORDS_H

#include "xmlref/buffer.h"

/* Copies UTF-8 in lower case, with ASCII for other punctuation, and a NUL. It does not grow. */
void xmlref_simplify_date(char *out, xmlref_string text);

/* From 1, for January and for Monday. They give 0 for any other word. */
int xmlref_month_named(xmlref_string word);
int xmlref_weekday_named(xmlref_string word);

/* Sets the minutes east of Greenwich, if the word is the name of just one zone. */
bool xmlref_zone_named(xmlref_string word, int *minutes);

#endif
