/* xmlassay report */
#include "cli/commands.h"

#include "report/report.h"
#include "support/files.h"

int report_command(int argc, char **argv)
{
    const char *path = "-";
    const cli_option options[] = {
        {"output", "FILE", "write the page here, and not to standard output", 'o', .text = &path},
        {0}};
    int first = cli_parse(argc, argv, options, NULL);
    if (first == argc)
        cli_misuse("give files that 'xmlassay run --json FILE' saved");
    for (int i = first; i < argc && strcmp(path, "-") != 0; i++)
        if (is_same_file(path, argv[i]))
            cli_die("--output would overwrite %s, which this command also uses", argv[i]);
    xmlref_buffer page = BUFFER;
    or_die(write_html(&page, argv + first, (size_t)(argc - first)));
    or_die(save_file(path, xmlref_buffer_string(&page)));
    xmlref_buffer_free(&page);
    return 0;
}
