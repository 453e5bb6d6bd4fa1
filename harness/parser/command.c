/* Plain commands: one process for each document, which is a file or standard input. */
#include "parser/worker.h"

#include <stdlib.h>

#include "suite/suite.h"
#include "support/files.h"

/* Returns the arguments, whose strings lie in `texts`, with each {} replaced. */
static char **substitute(char *const *arguments, const char *path, xmlref_buffer *texts, bool *used)
{
    size_t count = 0;
    for (; arguments[count]; count++) {
        const char *rest = arguments[count];
        for (const char *mark; (mark = strstr(rest, "{}")); rest = mark + 2) {
            xmlref_buffer_format(texts, "%.*s%s%s", (int)(mark - rest), rest,
                                 *path == '-' ? "./" : "", path);
            *used = true;
        }
        xmlref_buffer_append(texts, rest, strlen(rest) + 1);
    }
    char **replaced = allocate(count + 1, sizeof *replaced), *next = texts->data;
    for (size_t i = 0; i < count; next += strlen(next) + 1)
        replaced[i++] = next;
    return replaced;
}

void command_start(tested_parser *parser, worker *w, const question *asked)
{
    xmlref_buffer written = BUFFER, texts = BUFFER;
    const char *path = asked->path;
    if (!path) {
        xmlref_buffer_format(&written, "%s/%td", temporary_folder(), w - parser->workers);
        remove_tree(written.data);
        path = write_case_files(&written, &asked->request) ? written.data : NULL;
    }
    if (!path) {
        xmlref_buffer_free(&written);
        return;
    }
    bool named = false;
    char **arguments = substitute(parser->settings.arguments, path, &texts, &named);
    process_start(&w->child, arguments, named ? "" : path);
    free(arguments);
    xmlref_buffer_free(&written);
    xmlref_buffer_free(&texts);
}

assay_outcome command_outcome(ending how)
{
    return is_crash(how) ? ASSAY_CRASH : how.status ? ASSAY_NOT_WELL_FORMED : ASSAY_ACCEPT;
}
