/* Cases as a catalog in the format of the W3C XML Conformance Test Suite. */
#ifndef ASSAY_XMLCONF_H
#define ASSAY_XMLCONF_H

#include "suite/suite.h"

/* Appends a catalog of the chosen cases that the format can describe, and returns their number. */
size_t write_xmlconf(xmlref_buffer *out, test_suite *suite, const bool *chosen);

#endif
