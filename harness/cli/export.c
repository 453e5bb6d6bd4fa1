/* xmlassay export */
#include "cli/commands.h"

#include <unistd.h>

#include "export/export.h"
#include "support/display.h"
#include "support/files.h"

/* A folder may hold an earlier export, but no one else's file of a name that an export writes. */
static void check_folder(const char *folder)
{
    static const char *const names[] = {"xmlconf.xml", "LICENSE", ".gitattributes"};
    if (access(keep_format("%s/" MANIFEST_NAME, folder), F_OK) == 0)
        return;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (access(keep_format("%s/%s", folder, names[i]), F_OK) == 0)
            cli_die("%s holds other files, and its %s would be overwritten", folder, names[i]);
}

static parser_profile read_profile(test_suite *suite, const char *path)
{
    xmlref_buffer bytes = BUFFER;
    parser_profile profile;
    or_die(load_file(path, &bytes));
    or_die(profile_read(&profile, suite, path, xmlref_buffer_string(&bytes)));
    xmlref_buffer_free(&bytes);
    return profile;
}

int export_command(int argc, char **argv)
{
    case_filter filter = {0};
    const char *lines = NULL, *profile_path = NULL;
    const cli_option options[] = {
        {"jsonl", "FILE", "write one file with the bytes inline, and no folder", .text = &lines},
        {"profile", "FILE", "with --jsonl, only what applies to this parser",
         .text = &profile_path},
        {0}};
    int operands = argc - cli_parse(argc, argv, options, filter_options(&filter));
    const char *folder = argv[argc - 1];
    if (operands != !lines || !*(lines ? lines : folder))
        cli_misuse("give one folder, or --jsonl FILE");
    if (profile_path && !lines)
        cli_misuse("--profile goes with --jsonl");
    if (!lines)
        check_folder(folder);
    export_job job = {.suite = filter_suite(&filter)};
    if (job.suite->catalog)
        cli_misuse("a catalog's tests are plain files already");
    job.chosen = filter_cases(&filter, job.suite, TIER_FULL);
    parser_profile profile;
    if (profile_path) {
        profile = read_profile(job.suite, profile_path);
        job.profile = &profile;
    }
    or_die(lines ? export_lines(&job, lines) : export_folder(&job, folder));
    if (!job.count)
        cli_die("none of those cases can be exported");
    if (!lines)
        printf("%s cases are in " MANIFEST_NAME ", and %s of them in xmlconf.xml.\n",
               thousands(job.count), thousands(job.catalogued));
    else if (strcmp(lines, "-") != 0)
        printf("%s cases are written.\n", thousands(job.count));
    return 0;
}
