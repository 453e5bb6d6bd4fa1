/* Problems as programs read them. */
#ifndef XMLREF_PROBLEMS_H
#define XMLREF_PROBLEMS_H

#include "xmlref/parser.h"

/* Appends a JSON object to a list of them, after a comma unless the list is empty. */
void list_problem_as_json(xmlref_buffer *list, const xmlref_problem *problem);

#endif
