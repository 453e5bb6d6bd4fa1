/* For a driver that builds a document from values: the trace in a request, as events. */
#ifndef ASSAY_EVENTS_H
#define ASSAY_EVENTS_H

#include "adapters/driver.h"
#include "xmlref/event.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a library's strings can hold, besides the characters of Unicode but for U+0000. */
enum { ASSAY_HOLDS_NUL = 1, ASSAY_HOLDS_SURROGATES = 2 };

/* Passes on each event until the answer is a rejection, which it makes for a value that the library
 * cannot hold. A NUL follows each string, and `local` is set for elements and attributes. */
void assay_each_event(const assay_request *request, assay_answer *answer, unsigned holds,
                      void (*receive)(void *user, const xmlref_event *event), void *user);

/* The prefix that an attribute declares, which is empty for `xmlns`, or else NULL. */
const char *assay_declared_prefix(const xmlref_attribute *attribute);

#ifdef __cplusplus
}
#endif
#endif
