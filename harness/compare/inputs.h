/* Users' files as requests. */
#ifndef ASSAY_INPUTS_H
#define ASSAY_INPUTS_H

#include "suite/suite.h"

/* The protocol carries a document and its trace whole. */
enum { LARGEST_INPUT = 256 << 20 };

/* Appends the path of a file, or of each *.xml in a folder and the folders in it, but not in those
 * that it links to. What cannot be read is appended too, and fails when it is loaded. */
void find_inputs(const char *operand, xmlref_buffer *paths);

typedef struct input_file {
    assay_request request; /* its id is the path, less any ./ at the start */
    xmlref_buffer document, frames, entities;
} input_file;

bool is_too_large(const char *path);

/* With `external`, the request has the local entities that the document names. Whether this fails
 * or not, the caller unloads the file. */
bool input_load(input_file *file, const char *path, bool external);
void input_unload(input_file *file);

#endif
