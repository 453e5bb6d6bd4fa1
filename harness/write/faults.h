/* What has gone wrong between two meanings, as write_meaning gives them. */
#ifndef ASSAY_FAULTS_H
#define ASSAY_FAULTS_H

#include "xmlref/buffer.h"

/* Whether `written` has nodes that were characters of a name or value in `given`. With
 * `unwritable`, a value cannot have been kept, so any node more counts. Both must have every kind
 * of node. */
bool has_become_markup(xmlref_string given, xmlref_string written, bool unwritable);

/* Whether the elements nest alike, whatever their names and content. */
bool has_same_elements(xmlref_string given, xmlref_string written);

/* The first difference in words, which name its kind and not its place in the document. The text
 * lasts until the program ends. */
const char *name_difference(xmlref_string given, xmlref_string written);

#endif
