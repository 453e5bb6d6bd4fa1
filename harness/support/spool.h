/* Output that is too long for memory, in a file of the temporary folder. As with memory, the runner
 * exits when there is no room. */
#ifndef ASSAY_SPOOL_H
#define ASSAY_SPOOL_H

#include <stdio.h>

#include "support/memory.h"

/* Start with zeros, and end with spool_empty. */
typedef struct spool {
    xmlref_buffer path;
    size_t length;
} spool;

void spool_append(spool *s, const char *folder, xmlref_string bytes);
void spool_empty(spool *s);

/* Bytes that begin in a spool, which may be empty, and end in memory. */
typedef struct long_text {
    const spool *start;
    xmlref_string end;
} long_text;

typedef struct text_reader {
    xmlref_string rest; /* what has been read; the caller takes bytes off its front */
    bool whole;         /* `rest` reaches to the end. Until then it is writable. */
    FILE *file;
    xmlref_string end;
    xmlref_buffer held;
} text_reader;

text_reader text_open(long_text text);
void text_close(text_reader *reader);

/* Lengthens `rest`, which moves. It must not be whole yet. */
void text_read_more(text_reader *reader);

#endif
