/* What HTML's references mean, for the HTML parser and for repairs. */
#ifndef XMLREF_SUPPORT_HTML_ENTITIES_H
#define XMLREF_SUPPORT_HTML_ENTITIES_H

#include "xmlref/html_entities.h"

/* Whether it is an entity of HTML 3.2. `text` is what xmlref_html_entity gave for the name. */
bool xmlref_html_may_lack_semicolon(xmlref_string name, xmlref_string text);

/* The numbers 128 to 159 mean what they do in Windows-1252, or U+FFFD. Others are unchanged. */
uint32_t xmlref_html_character(uint32_t number);

#endif
