/* Telling a sanitizer's report from a parser's own message. */
#ifndef ASSAY_SANITIZER_H
#define ASSAY_SANITIZER_H

#include "protocol/request.h"

/* Whether a command's standard error has a report. Parsers quote their input, so words that the
 * request itself holds do not count. */
bool has_sanitizer_report(xmlref_string errors, const assay_request *request);

#endif
