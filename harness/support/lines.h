/* The lines of the text files that users keep: profiles, baselines and lists of ids. */
#ifndef ASSAY_LINES_H
#define ASSAY_LINES_H

#include "support/failure.h"
#include "support/memory.h"

typedef struct line_reader {
    const char *source; /* what a message calls the file */
    xmlref_string rest;
    size_t number;
    xmlref_string raw; /* the current line as saved, with its line end */
    const char *text;  /* the same, trimmed; empty for a blank line or a comment */
    xmlref_buffer copy;
    bool failed; /* a mistake has been found, and failure_message() has the first */
} line_reader;

/* Borrows `bytes`. Skips a byte order mark. */
line_reader lines_start(const char *source, xmlref_string bytes);

/* Returns false at the end and after a mistake, and then frees what the reader holds. */
bool lines_next(line_reader *lines);

/* Reads up to and including the line "`format` VERSION", which only comments can come before.
 * Returns the version, from 1 to `latest`, or 0 after a mistake. */
unsigned lines_read_format(line_reader *lines, const char *format, unsigned latest);

/* Records a mistake on the current line, and returns false. */
bool lines_mistake(line_reader *lines, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The index in `names`, which ends with NULL, of `word` in any letter case. Another word is a
 * mistake, whose message lists the names as those of `what`, and gives 0. */
int lines_choose(line_reader *lines, xmlref_string word, const char *const *names,
                 const char *what);

#endif
