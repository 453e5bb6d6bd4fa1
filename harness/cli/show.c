/* xmlassay show */
#include "cli/commands.h"

#include "report/literal.h"
#include "report/report.h"
#include "support/display.h"
#include "support/files.h"
#include "support/words.h"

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
    if (test->request.mode <= ASSAY_VALID && !test->request.write)
        print_field("clause", "%s", buffer_text(&clause));
    xmlref_buffer_free(&clause);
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
                                              : test->apart  ? "all"
                                              : test->core   ? "core"
                                                             : "full"},
                                     {"aliases", test->aliases},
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

static void print_literals(const assay_request *request, literal_language language)
{
    xmlref_buffer text = BUFFER;
    append_literal(&text, request->document, language);
    for (size_t i = 0; i < request->entity_count; i++) {
        xmlref_buffer_format(&text, "\n%s ", language == LITERAL_PYTHON ? "#" : "//");
        show_escaped(&text, xmlref_string_of(request->entities[i].name), SIZE_MAX);
        xmlref_buffer_append_text(&text, "\n");
        append_literal(&text, request->entities[i].bytes, language);
    }
    puts(buffer_text(&text));
    xmlref_buffer_free(&text);
}

static literal_language choose_language(const char *name)
{
    for (int i = 0; literal_languages[i]; i++)
        if (is_word(xmlref_string_of(name), literal_languages[i]))
            return i;
    cli_misuse("--literal takes c, python, javascript, java, go or rust, and not '%s'", name);
}

int show_command(int argc, char **argv)
{
    const char *path = NULL, *language = NULL;
    bool raw = false;
    size_t size = 0, count = 0;
    const cli_option options[] = {
        {"raw", NULL, "write the document's bytes and nothing else", .flag = &raw},
        {"literal", "LANGUAGE", "write them as a string of c, python, javascript, java, go or rust",
         .text = &language},
        {"size", "BYTES", "make a growth case this large (default 64K)", .number = &size},
        {"count", "N", "make it with N repeats", .number = &count},
        {"suite", "FILE", "take the case from a W3C-format catalog", .text = &path},
        {0}};
    if (cli_parse(argc, argv, options, NULL) != argc - 1)
        cli_misuse("give the id of one case");
    if (raw && language)
        cli_misuse("give --raw or --literal, and not both");
    case_filter filter = {.suite = path, .ids = BUFFER};
    PUSH(&filter.ids, argv[argc - 1]);
    test_suite *suite = filter_suite(&filter);
    xmlref_buffer_free(&filter.ids);
    const test_case *test = suite_find(suite, argv[argc - 1]);
    if (!test)
        cli_die("no case has the id '%s'; 'xmlassay list' finds ids", argv[argc - 1]);
    if ((size || count) && (!test->recipe || !(raw || language) || (size && count)))
        cli_misuse("one of --size and --count goes with --raw, for a case of the family growth");
    if (!raw && !language) {
        print_case(suite, test);
        return 0;
    }
    assay_request request = test->recipe
                                ? growth_expand(test, count, size || count ? size : USUAL_SIZE)
                                : test->request;
    if (raw)
        or_die(save_file("-", request.document));
    else
        print_literals(&request, choose_language(language));
    return 0;
}
