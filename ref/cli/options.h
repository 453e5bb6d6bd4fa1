/* Command lines, for xmlref and xmlassay alike: subcommands, tables of options, and help. */
#ifndef XMLREF_OPTIONS_H
#define XMLREF_OPTIONS_H

#include <stdio.h>

#include "xmlref/buffer.h"

enum { EXIT_REJECTED = 1, EXIT_USAGE = 2, EXIT_LIMIT = 3 };

/* A table of options ends with an entry of zeros. Each entry sets one of the four targets. */
typedef struct cli_option {
    const char *name;     /* without its dashes */
    const char *argument; /* what the help calls it; NULL for a flag */
    const char *help;
    char letter; /* a short form, or 0 */
    bool *flag;
    const char **text;
    size_t *number;      /* positive, with an optional K, M or G for powers of 1024 */
    xmlref_buffer *list; /* a repeatable option: each use appends a `const char *` */
} cli_option;

/* A table of commands ends with an entry of zeros. `run` gets the arguments from the command's
 * name on, and returns the exit status. */
typedef struct cli_command {
    const char *name, *operands, *summary;
    int (*run)(int argc, char **argv);
} cli_command;

/* Runs the command that argv[1] names, or answers --help or --version. If standard output could
 * not be written, it says so and returns EXIT_USAGE. */
int cli_main(const char *program, const cli_command *commands, int argc, char **argv);

/* Reads a command's options from one or two tables; `more` may be NULL. Moves the operands to the
 * end of argv and returns the index of the first. Exits after --help or a mistake. */
int cli_parse(int argc, char **argv, const cli_option *options, const cli_option *more);

/* Print "program: message" on stderr, made safe for a terminal. cli_die exits with EXIT_USAGE,
 * and cli_misuse also points to --help. */
void cli_warn(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void cli_die(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void cli_misuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Whether the stream is a terminal and NO_COLOR allows colour. */
bool cli_colour(FILE *stream);

#endif
