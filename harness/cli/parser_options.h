/* The options that name a parser, which several subcommands share. */
#ifndef ASSAY_PARSER_OPTIONS_H
#define ASSAY_PARSER_OPTIONS_H

#include "options.h"
#include "run/judge.h"

typedef struct parser_options {
    const char *adapter, *output, *timeout;
    size_t jobs;
} parser_options;

#define PARSER_OPTIONS(options)                                                                    \
    {"adapter", "NAME_OR_PATH", "a persistent adapter; the operands are its arguments",            \
     .text = &(options).adapter},                                                                  \
        {"output", "FORM", "compare a command's output too: canonical, trace or xml",              \
         .text = &(options).output},                                                               \
        PROCESS_OPTIONS(options)

#define PROCESS_OPTIONS(options)                                                                   \
    {"timeout", "SECONDS", "for one document (default 5)", .text = &(options).timeout},            \
    {                                                                                              \
        "jobs", "N", "processes at once (default: one for each processor, up to 8)", 'j',          \
            .number = &(options).jobs                                                              \
    }

/* Opens the parser that the options and `operands`, which end with NULL, describe. */
output_kind open_parser(tested_parser *parser, const parser_options *options, char **operands);

/* The profile from `path`, or failing that from the adapter's greeting. It always has a name. */
parser_profile open_profile(const tested_parser *parser, output_kind output, test_suite *suite,
                            const char *path);

#endif
