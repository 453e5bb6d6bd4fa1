#include "parser/sanitizer.h"

#include <fnmatch.h>

#include "support/memory.h"

/* Lines that the sanitizers of Clang and GCC print, the words that mark each, and how many bytes
 * before those words are also the sanitizer's. */
static const struct {
    const char *pattern, *mark;
    int before;
} reports[] = {{"*==[0-9]*==*ERROR: *Sanitizer*", "Sanitizer", sizeof "ERROR: Leak" - 1},
               {"*==[0-9]*==*WARNING: MemorySanitizer*", "WARNING: MemorySanitizer", 0},
               {"*WARNING: ThreadSanitizer: *", "WARNING: ThreadSanitizer", 0},
               {"SUMMARY: *Sanitizer: *", "Sanitizer", sizeof "SUMMARY: Leak" - 1},
               {"*:[0-9]*: runtime error: *", "runtime error: ", 0}};

/* Without its NUL bytes, the ASCII of a document in UTF-16 reads as a parser would quote it. */
static void append_without_nuls(xmlref_buffer *out, xmlref_string bytes)
{
    for (size_t i = 0; i < bytes.length; i++)
        if (bytes.data[i])
            PUSH(out, bytes.data[i]);
}

/* A quotation can be cut short, or have the parser's words around it. So only the words that mark
 * the report are looked for in the input. */
static bool is_quotation(const char *line, size_t report, const char *input)
{
    const char *start = strstr(line, reports[report].mark),
               *end = start + strlen(reports[report].mark);
    start -= start - line < reports[report].before ? start - line : reports[report].before;
    return memmem(input, strlen(input), start, (size_t)(end - start));
}

bool has_sanitizer_report(xmlref_string errors, const assay_request *request)
{
    xmlref_buffer lines = BUFFER, input = BUFFER;
    append_without_nuls(&lines, errors);
    buffer_text(&lines);
    bool found = false;
    char *rest = NULL;
    for (char *line = strtok_r(lines.data, "\n", &rest); line && !found;
         line = strtok_r(NULL, "\n", &rest)) {
        for (size_t i = 0; !found && i < sizeof reports / sizeof *reports; i++) {
            if (!strstr(line, reports[i].mark) || fnmatch(reports[i].pattern, line, 0) != 0)
                continue;
            if (!input.length) {
                append_without_nuls(&input, request->document);
                for (size_t k = 0; k < request->entity_count; k++)
                    append_without_nuls(&input, request->entities[k].bytes);
            }
            found = !is_quotation(line, i, buffer_text(&input));
        }
    }
    xmlref_buffer_free(&lines);
    xmlref_buffer_free(&input);
    return found;
}
