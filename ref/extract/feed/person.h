/* The authors in feeds. */
#ifndef XMLREF_PERSON_H
#define XMLREF_PERSON_H

#include "xmlref/buffer.h"

typedef struct person {
    xmlref_string name, email, link; /* the link is as written */
} person;

/* Reads "ann@example.org (Ann)", "Ann <ann@example.org>" and the like, or either half alone. The
 * text is not empty, and the result lies in it. */
person xmlref_split_person(xmlref_string text);

#endif
