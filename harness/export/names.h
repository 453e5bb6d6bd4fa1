/* The paths of a case's files within an exported folder. */
#ifndef ASSAY_EXPORT_NAMES_H
#define ASSAY_EXPORT_NAMES_H

#include "suite/suite.h"

/* The document's file, or the folder that it shares with its external entities. */
void append_input_name(xmlref_buffer *out, const test_case *test);

void append_document_name(xmlref_buffer *out, const test_case *test);

void append_result_name(xmlref_buffer *out, const test_case *test, const case_result *result,
                        const char *extension);

#endif
