/* xmlassay probe */
#include "cli/commands.h"

#include "run/probe.h"
#include "support/files.h"

int probe_command(int argc, char **argv)
{
    parser_options given = {0};
    const char *profile = NULL;
    const cli_option options[] = {
        PARSER_OPTIONS(given),
        {"profile", "FILE", "take what cannot be worked out from here, and not from the adapter",
         .text = &profile},
        {0}};
    char **operands = argv + cli_parse(argc, argv, options, NULL);
    tested_parser parser;
    run r = {.suite = suite_load(NULL, false), .parser = &parser};
    r.output = open_parser(&parser, &given, operands);
    r.profile = open_profile(&parser, r.output, r.suite, profile);
    or_die(probe_profile(&r));
    bool ended_well = parser_finish(&parser);
    if (!ended_well)
        cli_warn("%s", failure_message());

    xmlref_buffer text = BUFFER;
    xmlref_buffer_append_text(
        &text,
        "# Worked out by 'xmlassay probe' from what the parser did, so review it: a bug can\n"
        "# look like a choice, and the cases of a line 'omits' are not run or met.\n");
    profile_write(&text, &r.profile, r.suite, true);
    or_die(save_file("-", xmlref_buffer_string(&text)));
    xmlref_buffer_free(&text);
    return ended_well ? 0 : EXIT_REJECTED;
}
