#ifndef ASSAY_XERCES_WRITE_H
#define ASSAY_XERCES_WRITE_H

#include <xercesc/dom/DOM.hpp>

#include "adapters/driver.h"

// Both write into the answer, and may throw what Xerces-C throws.
void assay_xerces_save(const xercesc::DOMDocument *document, const assay_request *request,
                       assay_answer *answer);
void assay_xerces_build(const assay_request *request, assay_answer *answer);

#endif
