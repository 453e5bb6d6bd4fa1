/* Changes to an input that follow the structure of XML, and so often leave it well-formed. */
#ifndef ASSAY_MUTATOR_H
#define ASSAY_MUTATOR_H

#include "xmlref/buffer.h"

/* In the input of a coverage-guided target, settings follow the document, each after this mark.
 * docs/fuzzing.md lists them. Some hold the bytes of external entities. */
#define SETTING_MARK "\f~"
enum { ENTITY_SETTINGS = 4 };

/* Makes one change to any bytes. The result depends on them and on `random` alone. */
void mutate(xmlref_buffer *input, uint64_t *random);

/* The same for a document alone, to which it adds no settings. */
void mutate_document(xmlref_buffer *document, uint64_t *random);

#endif
