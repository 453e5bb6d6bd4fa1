#include "cli/commands.h"

#include <stdlib.h>

#include "report/report.h"
#include "support/display.h"
#include "support/files.h"

static const char *started_as;

const char *own_command(bool from_any_folder)
{
    /* npm has a project's programs on PATH only while it runs. Without --no-install, npx in another
     * folder would fetch whatever package has this name. */
    if (getenv("npm_execpath") && strstr(own_path(), "node_modules"))
        return "npx --no-install xmlassay";
    if (!strpbrk(started_as, "/\\"))
        return started_as;
    xmlref_buffer word = BUFFER;
    /* Backslashes would be quoted, in a way that Windows' shells do not take for a program. */
    show_argument(&word, from_any_folder || strchr(started_as, '\\') ? own_path() : started_as);
    return (char *)keep_buffer(&word) + strlen(" ");
}

void or_die(bool succeeded)
{
    if (!succeeded) {
        print_lines(stderr, "xmlassay: ", "  ", xmlref_string_of(failure_message()));
        exit(EXIT_USAGE);
    }
}

int main(int argc, char **argv)
{
    static const cli_command commands[] = {
        {"init", "LANGUAGE [DIR]", "Write an adapter in python, javascript, java, go, rust or c.",
         init_command},
        {"run", "[-- COMMAND {}]", "Check an adapter or a command against the suite.", run_command},
        {"probe", "[-- COMMAND {}]", "Work out a parser's profile, for you to review.",
         probe_command},
        {"list", "[PATTERN...]", "List the ids of cases.", list_command},
        {"show", "ID", "Show a case with its bytes, expected result and clause.", show_command},
        {"export", "DIR", "Write the cases as plain files, with a manifest and a catalog.",
         export_command},
        {"diff", "PATH... [-- COMMAND {}]", "Compare parsers on your own files and folders.",
         diff_command},
        {"reduce", "FILE [-- COMMAND {}]",
         "Shrink a document for as long as parsers disagree on it.", reduce_command},
        {"fuzz", "[-- COMMAND {}]", "Compare a parser with the reference on random documents.",
         fuzz_command},
        {"report", "RESULTS...", "Make one HTML page from saved results.", report_command},
        {0}};
    started_as = argv[0];
    report_program = own_command(false);
    report_in_colour = cli_colour(stdout);
    return cli_main("xmlassay", commands, argc, argv);
}
