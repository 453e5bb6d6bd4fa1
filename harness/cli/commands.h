/* The subcommands of xmlassay, and the options that several of them share. */
#ifndef ASSAY_COMMANDS_H
#define ASSAY_COMMANDS_H

#include "cli/cases.h"
#include "cli/parser_options.h"

int init_command(int argc, char **argv);
int run_command(int argc, char **argv);
int probe_command(int argc, char **argv);
int list_command(int argc, char **argv);
int show_command(int argc, char **argv);
int export_command(int argc, char **argv);
int diff_command(int argc, char **argv);
int reduce_command(int argc, char **argv);
int fuzz_command(int argc, char **argv);
int report_command(int argc, char **argv);

/* The words that start this program again, for a command that is shown to the user. */
const char *own_command(bool from_any_folder);

/* Unless `succeeded`, prints the latest failure's message and exits. */
void or_die(bool succeeded);

#endif
