#include "cli/commands.h"

#include <stdlib.h>
#include <unistd.h>

#include "support/files.h"
#include "trace/trace.h"

static double read_timeout(const char *text)
{
    enum { LONGEST = 24 * 60 * 60 };
    char *end = NULL;
    double seconds = text ? strtod(text, &end) : 0;
    if (text && (*end || !(seconds > 0 && seconds <= LONGEST)))
        cli_misuse("--timeout takes a positive number of seconds, not '%s'", text);
    return seconds;
}

static output_kind read_output(const parser_options *options)
{
    static const char *const forms[] = {"trace", "canonical", "xml", NULL};
    if (options->adapter && options->output)
        cli_misuse("--output is for a plain command, since an adapter always sends a trace");
    if (!options->output)
        return options->adapter ? OUTPUT_TRACE : OUTPUT_NONE;
    int form = assay_find_name(forms, xmlref_string_of(options->output));
    if (form < 0)
        cli_misuse("--output takes canonical, trace or xml, not '%s'", options->output);
    return (output_kind)(OUTPUT_TRACE + form);
}

/* A report can name an adapter that no package has, since it needs its parser. */
static bool explain_absence(const parser_options *options, char **operands)
{
    static const char peers[] = "expat libxml2 xerces pugixml minidom jdk go roxmltree saxes "
                                "xmldom fast-xml-parser";
    const char *name = options->adapter;
    if (!name || !assay_has_word(peers, name) || access(adapter_path(name), F_OK) == 0 ||
        (*operands && strcmp(name, "go") == 0))
        return false;
    return fail("this copy of xmlassay lacks the adapter %s. In xmlassay's source tree, "
                "'scripts/matrix %s' builds it, and a build/matrix/bin/xmlassay that has it. For "
                "your own parser, 'xmlassay init' writes one.",
                name, name);
}

output_kind open_parser(tested_parser *parser, const parser_options *options, char **operands)
{
    if (!options->adapter && !*operands)
        cli_misuse("name a parser, with --adapter NAME_OR_PATH or with -- COMMAND {}");
    output_kind output = read_output(options);
    double timeout = read_timeout(options->timeout);
    xmlref_buffer arguments = BUFFER;
    if (options->adapter)
        PUSH(&arguments, options->adapter);
    char **operand = operands;
    do
        PUSH(&arguments, *operand);
    while (*operand++);
    parser_settings settings = {.arguments = keep_buffer(&arguments),
                                .adapter = options->adapter != NULL,
                                .jobs = options->jobs,
                                .timeout = timeout};
    or_die(parser_start(parser, settings) || explain_absence(options, operands));
    return output;
}

/* A command is given a file and nothing else, so it has no modes, switches or pieces. One that
 * writes XML is to keep comments, PIs and the DOCTYPE, unless a profile says what it keeps. */
static void restrict_to_file(parser_profile *profile, output_kind output, const test_suite *suite)
{
    profile->takes = 0;
    profile->writes =
        output == OUTPUT_XML ? WRITES_DOCUMENTS | (profile->writes & WRITES_DECLARATIONS) : 0;
    if (output == OUTPUT_XML && !profile->facets_known)
        profile->facets |= ASSAY_COMMENTS | ASSAY_PIS | ASSAY_DOCTYPE;
    for (size_t i = 0; i < suite->feature_count; i++) {
        profile->can_switch[i] = false;
        if (needs_adapter(&suite->features[i]))
            profile->has[i] = false;
    }
}

parser_profile open_profile(const tested_parser *parser, output_kind output, test_suite *suite,
                            const char *path)
{
    const char *program = parser->settings.arguments[0], *slash = strrchr(program, '/');
    parser_profile greeted = profile_unknown(suite);
    if (parser->profile && *parser->profile)
        or_die(profile_read(&greeted, suite, "the adapter's profile",
                            xmlref_string_of(parser->profile)));
    parser_profile profile = greeted;
    if (path) {
        xmlref_buffer text = BUFFER;
        or_die(load_file(path, &text) &&
               profile_read(&profile, suite, path, xmlref_buffer_string(&text)));
        xmlref_buffer_free(&text);
    }
    /* The adapter knows best which version it has loaded. */
    profile.version = greeted.version ? greeted.version : profile.version;
    profile.name = profile.name ? profile.name : greeted.name;
    profile.name = profile.name ? profile.name : slash ? slash + 1 : program;
    if (!parser->settings.adapter)
        restrict_to_file(&profile, output, suite);
    return profile;
}
