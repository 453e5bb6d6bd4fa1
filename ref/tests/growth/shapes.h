/* Repetitive documents, for the unit tests. */
#ifndef XMLREF_SHAPES_H
#define XMLREF_SHAPES_H

#include "xmlref/buffer.h"

/* A document is the five parts in order, with the second and fourth repeated. In those, '@' stands
 * for the number of the repeat. */
typedef const char *const shape[5];

xmlref_buffer make_document(shape parts, int count);

#endif
