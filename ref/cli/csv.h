/* The escaper for CSV. */
#ifndef XMLREF_CSV_H
#define XMLREF_CSV_H

#include "xmlref/buffer.h"

/* Appends a row as RFC 4180 quotes it, and a line feed. A cell that a spreadsheet could take for a
 * formula gets an apostrophe before it, unless it is a number. */
void write_csv_row(xmlref_buffer *out, const xmlref_string *cells, size_t count);

#endif
