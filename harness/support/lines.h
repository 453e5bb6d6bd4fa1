/* The lines of the text files that users keep: profiles, baselines and lists of ids. */
#ifndef ASSAY_LINES_H
#define ASSAY_LINES_H

#include "support/memory.h"

typedef struct line_reader {
    const char *source; /* what a message calls the file */
    xmlref_string rest;
    size_t number;
    xmlref_string raw; /* the current line as saved, with its line end */
    const char *text;  /* the same, trimmed; empty for a blank line or a comment */
    xmlref_buffer copy;
} line_reader;

/* Borrows `bytes`. Skips a byte order mark. */
line_reader lines_open(const char *source, xmlref_string bytes);

/* Returns false at the end, where it frees what the reader holds. */
bool lines_next(line_reader *lines);

/* Reads up to and including the line "`format` 1", which only comments can come before. */
void lines_expect_format(line_reader *lines, const char *format);

/* Reports a mistake on the current line, and exits. */
_Noreturn void lines_fail(const line_reader *lines, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The index in `names`, which ends with NULL, of `word` in any letter case. For another word it
 * fails, and lists the names as those of `what`. */
int lines_choose(const line_reader *lines, xmlref_string word, const char *const *names,
                 const char *what);

#endif
