/* Where a document's external entities come from: files, catalogs, XHTML's built-in declarations,
 * or a DTD that has been read for another document. */
#ifndef XMLREF_LOADER_H
#define XMLREF_LOADER_H

#include "cli.h"

/* A loader serves one parser. `common->parser.resolve` reads the files that it has found. */
typedef struct loader {
    /* Set these, and the rest to zeros. */
    const settings *common;
    xmlref_validator *validator; /* or NULL */
    bool fetched;                /* the document may cause no file to be read */
    bool lends;                  /* the parser reads a DTD for others to borrow */

    bool subset_built_in; /* XHTML's entities have been given for the external subset */
    int status;           /* not 0 if the DTD that the user named cannot be used */

    /* What the prolog has had so far. */
    bool xml11;
    xmlref_buffer entity_names; /* each closed by a NUL, and after a '%' if it is a parameter's */
    bool declares_more;         /* than entities that are parsed */

    struct shared_dtd *shared;
    struct dtd_copy *borrowed;
} loader;

static inline bool is_declaration(const xmlref_event *event)
{
    return event->type == XMLREF_ELEMENT_DECL || event->type == XMLREF_ATTRIBUTE_DECL ||
           event->type == XMLREF_ENTITY_DECL || event->type == XMLREF_NOTATION_DECL;
}

/* A resolver, whose `user` is the loader. Threads may call it, each with its own. */
xmlref_resolution load_entity(void *user, xmlref_request *request);

/* Takes each event as far as the end of the DOCTYPE. */
void note_prolog_event(loader *own, const xmlref_event *event);

/* Once the parser has been freed. */
void release_loader(loader *own);

#endif
