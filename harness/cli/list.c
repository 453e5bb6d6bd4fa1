/* xmlassay list */
#include "cli/commands.h"

#include "support/display.h"

int list_command(int argc, char **argv)
{
    case_filter filter = {0};
    bool long_form = false;
    const cli_option options[] = {
        {"long", NULL, "add each case's verdict, first rule and purpose", 'l', .flag = &long_form},
        {0}};
    for (int i = cli_parse(argc, argv, options, filter_options(&filter)); i < argc; i++)
        PUSH(&filter.ids, argv[i]);
    test_suite *suite = filter_suite(&filter);
    const bool *chosen = filter_cases(&filter, suite, TIER_FULL);
    xmlref_buffer line = BUFFER;
    for (size_t i = 0; i < suite->count; i++) {
        const test_case *test = &suite->cases[i];
        const xmlref_rule_info *rule = case_rule(test, NULL);
        if (!chosen[i])
            continue;
        line.length = 0;
        xmlref_buffer_append_text(&line, test->request.id);
        if (long_form)
            xmlref_buffer_format(
                &line, "  %s  %s  %s",
                test->result_count > 1 ? "varies" : assay_outcome_names[test->results->verdict],
                rule ? rule->id : "-", test->about);
        print_lines(stdout, "", "", xmlref_buffer_string(&line));
    }
    xmlref_buffer_free(&line);
    return 0;
}
