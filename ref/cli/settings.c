/* The options that every subcommand has. */
#include "cli.h"
#include "xmlref/resolve.h"

static void take_list(const char **items, xmlref_buffer *list, const char *option)
{
    if (list->length > MOST_REPEATS * sizeof *items)
        cli_misuse("--%s may be given %d times at most", option, MOST_REPEATS);
    memcpy(items, xmlref_buffer_string(list).data, list->length);
    xmlref_buffer_free(list);
}

int parse_settings(int argc, char **argv, const cli_option *own, settings *common)
{
    xmlref_options *parser = &common->parser;
    xmlref_buffer request = {0}, catalogs = {0};
    const cli_option options[] = {
        {"external", NULL, "read external entities from local regular files",
         .flag = &common->external},
        {"catalog", "FILE",
         "with --external, an XML catalog in place of the system's; may be repeated",
         .list = &catalogs},
        {"no-namespaces", NULL, "treat a colon as any other name character",
         .flag = &parser->no_namespaces},
        {"encoding", "NAME", "use this encoding, whatever the document says",
         .text = &parser->encoding},
        {"content-type", "VALUE", "the document's HTTP Content-Type, read by RFC 7303",
         .text = &parser->content_type},
        {"rfc3023", NULL, "text/xml without a charset is US-ASCII", .flag = &parser->rfc3023},
        {"chunk", "N", "feed the parser N bytes at a time", .number = &common->chunk},
        {"max-depth", "N", "limit on nesting (10000)", .number = &parser->limits.depth},
        {"max-token", "BYTES", "limit on one tag, comment, PI or declaration (64M)",
         .number = &parser->limits.token},
        {"max-attributes", "N", "limit on one element's attributes (100000)",
         .number = &parser->limits.attributes},
        {"max-expansion", "N", "limit on growth by entities and defaults, past 8M (100)",
         .number = &parser->limits.expansion},
        {"timeout", "MS", "limit on the time for a URL, or -1 for none (30000)",
         .text = &common->timeout},
        {"max-size", "BYTES",
         "limit on a response or held gzip file, unpacked, or -1 for none (128M)",
         .text = &common->max_size},
        {"request", "NAME=VALUE", "for a URL, an option of fetch; may be repeated",
         .list = &request},
        {0},
    };
    int first = cli_parse(argc, argv, own, options);
    take_list(common->request, &request, "request");
    take_list(common->catalogs, &catalogs, "catalog");
    if (*common->catalogs && !common->external)
        cli_misuse("--catalog goes with --external");
    parser->resolve = common->external ? xmlref_resolve_file : NULL;
    return first;
}

const char *parse_settings_and_file(int argc, char **argv, const cli_option *own, settings *common)
{
    if (parse_settings(argc, argv, own, common) != argc - 1)
        cli_misuse("%s takes one file, or '-' for standard input", argv[0]);
    return argv[argc - 1];
}
