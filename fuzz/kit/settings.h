/* The input of a coverage-guided target: a document, then any number of settings. Each setting is
 * a form feed, a tilde, a letter and a value, so a plain XML file is an input too, and an input can
 * be read and edited as text. docs/fuzzing.md lists the letters. */
#ifndef KIT_SETTINGS_H
#define KIT_SETTINGS_H

#include "fuzz/mutator.h"

/* Takes the document off the start of an input. */
xmlref_string take_document(xmlref_string *rest);

/* Takes the next setting off what follows the document. Returns false at the end. */
bool take_setting(xmlref_string *rest, char *letter, xmlref_string *value);

uint32_t setting_number(xmlref_string value);

/* For the setting `*`: repeats what lies between the first two vertical tabs, so that a small input
 * can stand for a document that fills a parser's blocks. The result lasts until the next call. */
xmlref_string stretch(xmlref_string document, uint32_t times);

#endif
