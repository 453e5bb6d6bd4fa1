/* xmlref check */
#include "cli.h"

int command_check(int argc, char **argv)
{
    settings common = {0};
    xmlref_buffer messages = {0};
    int first = parse_settings(argc, argv, NULL, &common), worst = 0;
    if (first == argc)
        cli_misuse("check takes at least one file, or '-' for standard input");
    for (int i = first; i < argc; i++) {
        int status = read_document(argv[i], &common, &(consumer){0}, &messages);
        worst = status > worst ? status : worst;
        drain(&messages, stderr);
    }
    xmlref_buffer_free(&messages);
    return worst;
}
