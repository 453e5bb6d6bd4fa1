/* xmlassay export */
#include "cli/commands.h"

#include <unistd.h>

#include "export/export.h"
#include "suite/filter.h"
#include "support/display.h"

static bool has_file(const char *folder, const char *name)
{
    return access(keep_format("%s/%s", folder, name), F_OK) == 0;
}

int export_command(int argc, char **argv)
{
    case_filter filter = {0};
    if (cli_parse(argc, argv, filter_options(&filter), NULL) != argc - 1 || !*argv[argc - 1])
        cli_misuse("give one folder");
    const char *folder = argv[argc - 1];
    if (has_file(folder, "xmlconf.xml") && !has_file(folder, MANIFEST_NAME))
        cli_die("%s holds another suite, whose xmlconf.xml would be overwritten", folder);
    test_suite *suite = suite_load(filter.suite, filter.validate);
    if (suite->catalog)
        cli_misuse("a catalog's tests are plain files already");
    bool *chosen = filter_cases(&filter, suite, false);
    size_t count = 0;
    for (size_t i = 0; i < suite->count; i++)
        chosen[i] &= is_exportable(&suite->cases[i]);
    for (size_t i = 0; i < suite->count; i++)
        if (chosen[i] && suite->cases[i].twin)
            chosen[suite->cases[i].twin - suite->cases] = true;
    for (size_t i = 0; i < suite->count; i++)
        count += chosen[i];
    size_t catalogued = export_cases(suite, chosen, folder);
    printf("%s cases are in " MANIFEST_NAME ", and %s of them in xmlconf.xml.\n", thousands(count),
           thousands(catalogued));
    return 0;
}
