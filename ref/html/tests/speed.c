/* Times the HTML parser and libxml2's, side by side: events to handlers that only count.
 *
 *     html_speed LIBXML2.so FILE...
 *
 * A round parses every file once. Each parser keeps its best round, in CPU time. */
#include <dlfcn.h>
#include <libxml/HTMLparser.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "xmlref/html.h"

enum { ROUNDS = 15, LEAST_ROUND_BYTES = 1000000 };

static xmlref_html_grammar *grammar;
static size_t elements;
static __typeof__(&htmlNewParserCtxt) new_context;
static __typeof__(&htmlCtxtReadMemory) read_memory;
static __typeof__(&htmlFreeParserCtxt) free_context;

static void parse_with_xmlref(const xmlref_buffer *page)
{
    xmlref_html *parser = xmlref_html_new(NULL, grammar);
    xmlref_html_feed(parser, page->data, page->length, true);
    for (const xmlref_event *event; (event = xmlref_html_next(parser))->type > XMLREF_ERROR;)
        elements += event->type == XMLREF_START_ELEMENT;
    xmlref_html_free(parser);
}

static void count_element(void *user, const xmlChar *name, const xmlChar **attributes)
{
    (void)user, (void)name, (void)attributes;
    elements++;
}

static void parse_with_libxml2(const xmlref_buffer *page)
{
    htmlParserCtxtPtr context = new_context();
    *context->sax = (xmlSAXHandler){.startElement = count_element};
    read_memory(context, page->data, (int)page->length, NULL, NULL,
                HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING);
    free_context(context);
}

static size_t read_page(const char *path, xmlref_buffer *page)
{
    FILE *file = fopen(path, "rb");
    while (file && !feof(file) && !ferror(file) && xmlref_buffer_reserve(page, BUFSIZ))
        page->length += fread(page->data + page->length, 1, BUFSIZ, file);
    if (!file || !feof(file)) {
        perror(path);
        exit(2);
    }
    fclose(file);
    return page->length;
}

static void compare(const xmlref_buffer *pages, size_t count, size_t bytes)
{
    void (*const parsers[])(const xmlref_buffer *) = {parse_with_xmlref, parse_with_libxml2};
    size_t repeats = 1 + LEAST_ROUND_BYTES / (bytes + 1), found[2];
    double best[2] = {0};
    for (size_t turn = 0; turn < 2 * (size_t)ROUNDS; turn++) {
        elements = 0;
        clock_t start = clock();
        for (size_t i = 0; i < repeats * count; i++)
            parsers[turn % 2](&pages[i % count]);
        double speed = (double)(bytes * repeats) / (double)(clock() - start) * CLOCKS_PER_SEC / 1e6;
        best[turn % 2] = speed > best[turn % 2] ? speed : best[turn % 2];
        found[turn % 2] = elements / repeats;
    }
    printf("%zu bytes: xmlref %.0f MB/s (%zu elements), libxml2 %.0f MB/s (%zu), ratio %.2f\n",
           bytes, best[0], found[0], best[1], found[1], best[0] / best[1]);
}

int main(int argc, char **argv)
{
    void *library = argc > 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
    if (!library) {
        fprintf(stderr, "%s\n", argc > 2 ? dlerror() : "Usage: html_speed LIBXML2.so FILE...");
        return 2;
    }
    *(void **)&new_context = dlsym(library, "htmlNewParserCtxt");
    *(void **)&read_memory = dlsym(library, "htmlCtxtReadMemory");
    *(void **)&free_context = dlsym(library, "htmlFreeParserCtxt");
    grammar = xmlref_html_grammar_new(NULL, 0, NULL, NULL);
    size_t count = (size_t)argc - 2, bytes = 0;
    xmlref_buffer *pages = calloc(count, sizeof *pages);
    for (size_t i = 0; i < count; i++)
        bytes += read_page(argv[2 + i], &pages[i]);
    compare(pages, count, bytes);
    for (size_t i = 0; i < count; i++)
        xmlref_buffer_free(&pages[i]);
    free(pages);
    return 0;
}
