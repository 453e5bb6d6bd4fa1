/* What the files of this layer share. Sections are those of OASIS XML Catalogs 1.1. */
#ifndef XMLREF_CATALOG_CATALOG_H
#define XMLREF_CATALOG_CATALOG_H

#include "support/array.h"
#include "support/words.h"
#include "xmlref/catalog.h"
#include "xmlref/table.h"

/* What an entry is compared with, in the order in which a file is searched. */
typedef enum subject { SYSTEM_ID, PUBLIC_ID, URI_REFERENCE, SUBJECTS } subject;

/* How it is compared, likewise. NEXT matches anything. */
typedef enum method { EXACT, REWRITE, SUFFIX, DELEGATE, NEXT } method;

typedef struct entry {
    subject about;
    method how;
    bool prefers_public;
    size_t key, target; /* where each begins in the file's `text`; the target is resolved */
} entry;

typedef struct catalog_file {
    xmlref_buffer entries, text; /* each string in `text` is closed by a NUL */
    bool loaded;
    uint64_t searched[1 << SUBJECTS]; /* the latest lookup that came with each set of subjects */
} catalog_file;

struct xmlref_catalog {
    xmlref_table names;  /* the URIs of `files`, numbered as those are */
    xmlref_buffer files; /* catalog_file */
    xmlref_buffer first; /* the numbers of those with which a lookup begins */
    xmlref_buffer problem;
    uint64_t lookups;
};

/* load.c: fills in a file's entries, or notes why not. Returns false when it cannot allocate. */
bool xmlref_load_catalog(xmlref_catalog *catalog, size_t number);

/* identifiers.c: each appends the form in which identifiers are compared. */
void xmlref_normalise_identifier(xmlref_buffer *out, subject about, xmlref_string id);
/* Returns false, having appended nothing, unless it is a URN in the publicid namespace. */
bool xmlref_unwrap_urn(xmlref_buffer *out, xmlref_string id);

#endif
