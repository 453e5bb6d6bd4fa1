/* What a program, and not the library, does differently on each system. */
#ifndef XMLREF_PROGRAM_H
#define XMLREF_PROGRAM_H

#include <stdbool.h>
#include <stdio.h>

/* Makes files binary, and a console take UTF-8 and escape sequences. */
void prepare_streams(void);

/* Makes a closed pipe a failed write, and not a signal. */
void survive_closed_pipes(void);

/* Catches each signal that asks the program to end and still has its usual effect. A call that it
 * interrupts fails. */
void catch_interrupts(void (*handler)(int));

/* So that '?' in a pattern and '.' in an expression match a character, and not one byte of it. */
void use_utf8_locale(void);

/* Those that this process may use, and at least 1. */
size_t count_processors(void);

/* Puts this program's file, with links resolved, in `path`, which has PATH_MAX bytes. */
bool find_own_file(char *path);

/* The folder for temporary files, and a file in it that goes when it is closed, or NULL. */
const char *scratch_folder(void);
FILE *open_scratch_file(void);

#endif
