/* The escapers that only the writers need. The others are in xmlref/output.h. */
#ifndef XMLREF_ESCAPE_H
#define XMLREF_ESCAPE_H

#include "xmlref/output.h"

/* A JSON string, or a part of one, without the quotes. */
void xmlref_escape_json_inside(xmlref_buffer *out, xmlref_string text);

/* As xmlref_escape_text and xmlref_escape_value, for an XML 1.1 document. */
void xmlref_escape_text11(xmlref_buffer *out, xmlref_string text);
void xmlref_escape_value11(xmlref_buffer *out, xmlref_string text);

/* The inside of an EntityValue in double quotes whose replacement text is `text`. */
void xmlref_escape_entity_value(xmlref_buffer *out, xmlref_string text);

#endif
