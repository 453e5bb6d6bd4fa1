#ifndef ASSAY_REF_HTML_H
#define ASSAY_REF_HTML_H

#include "adapters/driver.h"
#include "xmlref/parser.h"

/* Answers a request in html mode. */
void assay_ref_html(const xmlref_options *options, const assay_request *request,
                    assay_answer *answer);

#endif
