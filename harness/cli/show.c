/* xmlassay show */
#include "cli/commands.h"

#include "report/report.h"
#include "support/display.h"
#include "support/files.h"

enum { USUAL_SIZE = 64 * 1024 };

static void print_escaped(const char *label, xmlref_string bytes)
{
    xmlref_buffer text = BUFFER;
    show_escaped(&text, bytes, SIZE_MAX);
    print_field(label, "%s", (char *)keep_buffer(&text));
}

static void print_result(const test_suite *suite, const test_case *test, const case_result *result)
{
    xmlref_buffer clause = BUFFER;
    append_clause(&clause, test, result);
    putchar('\n');
    if (result->when || test->result_count > 1)
        print_field("when", "%s", result->when ? result->when : "none of the above holds");
    print_field("expected", "%s", assay_outcome_names[result->verdict]);
    print_field("clause", "%s", (char *)keep_buffer(&clause));
    if (result->trace.data)
        print_field("trace", "%s", result->trace.data);
    if (result->output.data)
        print_escaped("output", result->output);
    for (size_t i = 0; i < result->keep_count; i++)
        print_escaped("keeps", suite->keeps[result->first_keep + i]);
}

static void print_case(const test_suite *suite, const test_case *test)
{
    print_lines(stdout, "", "", xmlref_string_of(test->request.id));
    const char *const fields[][2] = {{"about", test->about},
                                     {"rules", test->rules},
                                     {"tier", suite->catalog ? NULL
                                              : test->core   ? "core"
                                                             : "full"},
                                     {"needs", test->needs},
                                     {"file", test->path}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        if (fields[i][1])
            print_field(fields[i][0], "%s", fields[i][1]);
    if (test->recipe) {
        print_field("recipe", "%s", growth_recipe_line(test));
        return;
    }
    describe_input(&test->request, SIZE_MAX, print_described, NULL);
    for (size_t i = 0; i < test->result_count; i++)
        print_result(suite, test, &test->results[i]);
    if (test->twin) {
        putchar('\n');
        print_field("twin", "%s", test->twin_id);
        describe_input(&test->twin->request, DOCUMENT_SHOWN, print_described, NULL);
    }
}

int show_command(int argc, char **argv)
{
    const char *path = NULL;
    bool raw = false;
    size_t size = 0, count = 0;
    const cli_option options[] = {
        {"raw", NULL, "write the document's bytes and nothing else", .flag = &raw},
        {"size", "BYTES", "make a growth case this large (default 64K)", .number = &size},
        {"count", "N", "make it with N repeats", .number = &count},
        {"suite", "FILE", "take the case from a W3C-format catalog", .text = &path},
        {0}};
    if (cli_parse(argc, argv, options, NULL) != argc - 1)
        cli_misuse("give the id of one case");
    test_suite *suite = suite_load(path, false);
    const test_case *test = suite_find(suite, argv[argc - 1]);
    if (!test)
        cli_die("no case has the id '%s'; 'xmlassay list' finds ids", argv[argc - 1]);
    if ((size || count) && (!test->recipe || !raw || (size && count)))
        cli_misuse("one of --size and --count goes with --raw, for a case of the family growth");
    if (raw)
        write_file("-", test->recipe
                            ? growth_expand(test, count, size || count ? size : USUAL_SIZE).document
                            : test->request.document);
    else
        print_case(suite, test);
    return 0;
}
