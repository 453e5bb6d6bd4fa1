/* DTDs that are read once, apart from any document, and lent to each document that has them. That
 * saves the time of reading them again, and keeps a document from changing the DTD of --dtd. */
#ifndef XMLREF_SHARED_DTD_H
#define XMLREF_SHARED_DTD_H

#include "loader.h"

/* Answers the request for an external subset, which is the file `path`. Returns XMLREF_FAILED if
 * the document must read it for itself, since it might come out differently. That is never so for
 * the DTD of --dtd, which sets the loader's status if it is unusable. A document that is validated
 * gets the DTD's problems through its `report`. */
xmlref_resolution borrow_dtd(loader *own, const char *path, xmlref_request *request);

/* Ends any loan. */
void return_dtd(loader *own);

#endif
