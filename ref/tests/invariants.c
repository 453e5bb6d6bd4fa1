/* Checks the invariants of liberal mode on the files named, with their external entities unread and
 * then read, whole and a byte at a time. */
#include <stdio.h>

#include "properties.h"
#include "xmlref/resolve.h"

/* Some of the W3C suite's ill-formed documents name entities that do not exist. */
static xmlref_resolution resolve_if_there(void *user, xmlref_request *request)
{
    return xmlref_resolve_file(user, request) == XMLREF_LOADED ? XMLREF_LOADED : XMLREF_DECLINED;
}

static bool holds_for_file(const char *path)
{
    xmlref_buffer bytes = {0}, name = {0};
    bool holds = xmlref_resolve_file(NULL, &(xmlref_request){.system_id = "",
                                                             .base = path,
                                                             .bytes = &bytes,
                                                             .name = &name}) == XMLREF_LOADED;
    for (int external = 0; external < 2 && holds; external++) {
        trial setup = {xmlref_buffer_string(&bytes),
                       .options = {.name = path,
                                   .liberal = true,
                                   .resolve = external ? resolve_if_there : NULL}};
        holds = holds_for_liberal_mode(&setup);
        setup.chunk = 1;
        setup.flush = true;
        holds = holds && holds_for_pieces(&setup);
    }
    if (!holds)
        fprintf(stderr, "\nin %s\n", path);
    xmlref_buffer_free(&bytes);
    xmlref_buffer_free(&name);
    return holds;
}

int main(int argc, char **argv)
{
    int failures = 0;
    for (int i = 1; i < argc; i++)
        failures += !holds_for_file(argv[i]);
    printf("%d passed, %d failed\n", argc - 1 - failures, failures);
    return failures != 0;
}
