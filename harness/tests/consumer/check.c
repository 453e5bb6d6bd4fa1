/* Exits with 0 if the file that it is given is well-formed. */
#include <stdio.h>

#include <xmlref/parser.h>

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    xmlref_parser *parser = xmlref_parser_new(NULL);
    if (!file || !parser)
        return 2;
    char block[4096];
    xmlref_event_type type = XMLREF_NEED_INPUT;
    for (; type != XMLREF_END_DOCUMENT && type != XMLREF_ERROR; type = xmlref_next(parser)->type) {
        if (type == XMLREF_NEED_INPUT) {
            size_t length = fread(block, 1, sizeof block, file);
            xmlref_feed(parser, block, length, length < sizeof block);
        }
    }
    xmlref_parser_free(parser);
    fclose(file);
    return type == XMLREF_ERROR;
}
