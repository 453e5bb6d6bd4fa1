/* Runs commands of xmlref, which ";" separates, so that one run of Valgrind can count the
 * instructions of each call of `measured`. The first argument names a file for their exit statuses.
 */
#include <getopt.h>

#include "../cli.h"

int measured(int argc, char **argv);

__attribute__((noinline)) int measured(int argc, char **argv)
{
    static const cli_command commands[] = {{"select", "", "", command_select},
                                           {"feed", "", "", command_feed},
                                           {"expand", "", "", command_expand},
                                           {0}};
    optind = 0;
    return cli_main("xmlref", commands, argc, argv);
}

int main(int argc, char **argv)
{
    FILE *statuses = fopen(argv[1], "w");
    for (int before = 1, i = 2; statuses && i < argc; i++) {
        if (strcmp(argv[i], ";") == 0) {
            fprintf(statuses, "%d\n", measured(i - before, argv + before));
            before = i;
        }
    }
    return !statuses || fclose(statuses);
}
