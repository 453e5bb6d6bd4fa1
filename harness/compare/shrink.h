/* Making a document smaller while it keeps some property. */
#ifndef ASSAY_SHRINK_H
#define ASSAY_SHRINK_H

#include "support/memory.h"

typedef bool property_function(void *user, xmlref_string document);

/* Only removes bytes, until no element, pair of tags or short run of bytes can go. */
void shrink(xmlref_buffer *document, property_function *holds, void *user);

#endif
