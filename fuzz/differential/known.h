/* The known divergences. Each has a witness, corpus/divergences/PEER/NAME, and a row in
 * docs/findings.md that gives its clause and says which side is right. */
#ifndef FUZZ_KNOWN_H
#define FUZZ_KNOWN_H

#include "differential/subject.h"

/* When the verdicts differ, a parser's side of a disagreement is "accept" or its message. When both
 * accept, it is its first line of trace that differs. */
#define ACCEPT "^accept$"
#define RULE(id) "\\[(" id ")]$"

/* Parts of patterns. */
#define SPACE "[ \t\r\n]"
#define QUOTE "['\"]"
#define LITERAL "('[^']*'|\"[^\"]*\")"
#define NAME_CHAR "[-A-Za-z0-9._:\x80-\xFF]"
#define NAME NAME_CHAR "+"
#define EQ SPACE "*=" SPACE "*"
#define PE_REFERENCE "%" NAME ";"
#define IN_ENTITY_VALUE "<!ENTITY[^>'\"]*(\"[^\"]*|'[^']*)"
#define REFERENCE_IN_NAMESPACE "xmlns[^<>=]*(=|" SPACE ")[^<>'\"]*" QUOTE "[^'\"]*&" NAME ";"
#define SECTION_IN_INTERNAL_SUBSET "<!DOCTYPE.*<!ENTITY" SPACE "+%.*<!\\[.*" PE_REFERENCE
#define BOM "\xEF\xBB\xBF"

/* A divergence excuses a disagreement when all that it states is so. Then the parsers are compared
 * again on the input less the trigger, so that a second disagreement is still seen. One that cannot
 * take its trigger out excuses a single line of trace, or else the verdict. */
typedef struct divergence {
    const char *name;
    const char *versions;      /* those of the peer's `tried` that have it */
    const char *ours, *theirs; /* patterns for the two sides */
    const char *trigger;       /* a pattern for the document or one of its entities */
    const char *replacement;   /* for the trigger */
    bool in_pieces;            /* the trigger is that the input is cut */
    /* For what a pattern cannot say: takes the trigger out, or returns false if there is none. */
    bool (*disarm)(subject *s);
} divergence;

typedef struct peer {
    const char *name;
    const assay_driver *driver;
    unsigned facets;
    bool can_ignore_namespaces;
    const char *tried;       /* versions; any other is taken to have every divergence */
    const divergence *known; /* ends with one that has no name */
} peer;

extern const peer expat_peer, libxml2_peer;

#endif
