#ifndef ASSAY_LIBXML2_WRITE_H
#define ASSAY_LIBXML2_WRITE_H

#include <libxml/tree.h>

#include "adapters/driver.h"

/* The tree of a request's events, for the caller to free. */
xmlDocPtr assay_libxml2_build(const assay_request *request, assay_answer *answer);

/* Writes a tree into the answer, or returns false. */
bool assay_libxml2_save(xmlDocPtr document, const char *encoding, assay_answer *answer);

#endif
