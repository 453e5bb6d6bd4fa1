/* HTML's named entities. */
#ifndef XMLREF_HTML_ENTITIES_H
#define XMLREF_HTML_ENTITIES_H

#include "buffer.h"

XMLREF_BEGIN_API

/* The static UTF-8 text of the entity with this name, which has no '&' or ';'. Absent if HTML has
 * no such entity. */
xmlref_string xmlref_html_entity(xmlref_string name);

XMLREF_END_API
#endif
