/* The words of made-up documents: those of real formats, and those that parsers trip over. */
#ifndef ASSAY_VOCABULARY_H
#define ASSAY_VOCABULARY_H

#include <stddef.h>

enum { ELEMENT_WORDS = 8, ATTRIBUTE_WORDS = 8, VALUE_WORDS = 6 };

/* The first element is the root, and the first attributes have no prefix. */
typedef struct vocabulary {
    const char *uri, *prefix, *prefix_uri, *public_id;
    const char *elements[ELEMENT_WORDS], *attributes[ATTRIBUTE_WORDS], *values[VALUE_WORDS];
} vocabulary;

extern const vocabulary vocabularies[];
extern const size_t vocabulary_count;

#endif
