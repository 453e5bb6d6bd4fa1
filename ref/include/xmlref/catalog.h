/* Finding public DTDs without the network: OASIS XML Catalogs 1.1, and XHTML's entities. */
#ifndef XMLREF_CATALOG_H
#define XMLREF_CATALOG_H

#include "parser.h"

XMLREF_BEGIN_API

typedef struct xmlref_catalog xmlref_catalog;

/* `files` are names or file URLs, and NULL follows the last. If it is NULL itself, they are those
 * in the variable XML_CATALOG_FILES, between spaces, or else /etc/xml/catalog. Each is read when a
 * lookup first needs it. Returns NULL when it cannot allocate. */
xmlref_catalog *xmlref_catalog_new(const char *const *files);
void xmlref_catalog_free(xmlref_catalog *catalog);

/* If an entry matches the identifiers, either of which may be NULL, appends a system identifier to
 * use in their place, with an uncounted NUL, and returns true. It is relative to the working folder
 * if the catalog's name is. Running out of memory sets `found->failed`. One thread at a time. */
bool xmlref_catalog_lookup(xmlref_catalog *catalog, const char *public_id, const char *system_id,
                           xmlref_buffer *found);

/* A file that is missing or ill-formed is passed over, as section 8 requires. This says why the
 * first such was, or is NULL. It lives as long as the catalog. */
const char *xmlref_catalog_problem(const xmlref_catalog *catalog);

/* Appends a file's name as a system identifier, with an uncounted NUL. */
void xmlref_identify_file(xmlref_buffer *system_id, const char *path);

/* A resolver that reads no file. For the public identifier of an XHTML DTD, or of one of its three
 * entity sets, it gives the declarations of those entities, and nothing else of the DTD. It
 * declines any other request. `user` is not used. */
xmlref_resolution xmlref_resolve_xhtml(void *user, xmlref_request *request);

XMLREF_END_API
#endif
