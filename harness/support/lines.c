#include "support/lines.h"

#include <stdlib.h>
#include <strings.h>

#include "options.h"
#include "protocol/frame.h"
#include "support/display.h"

line_reader lines_open(const char *source, xmlref_string bytes)
{
    if (bytes.length >= 3 && memcmp(bytes.data, "\xEF\xBB\xBF", 3) == 0)
        bytes = (xmlref_string){bytes.data + 3, bytes.length - 3};
    return (line_reader){.source = source, .rest = bytes, .copy = BUFFER};
}

bool lines_next(line_reader *lines)
{
    const char *start = lines->rest.data, *limit = start + lines->rest.length, *end = start;
    if (start == limit) {
        xmlref_buffer_free(&lines->copy);
        lines->text = "";
        return false;
    }
    while (end < limit && *end != '\n' && *end != '\r')
        end++;
    const char *next = end + (end < limit) + (limit - end > 1 && end[0] == '\r' && end[1] == '\n');
    lines->raw = (xmlref_string){start, (size_t)(next - start)};
    lines->rest = (xmlref_string){next, (size_t)(limit - next)};
    lines->number++;
    if (memchr(start, '\0', lines->raw.length))
        lines_fail(lines, "the file has NUL bytes, as one in UTF-16 does; save it as UTF-8");
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    lines->copy.length = 0;
    xmlref_buffer_append(&lines->copy, start, (size_t)(end - start));
    lines->text = buffer_text(&lines->copy);
    lines->text += strspn(lines->text, " \t");
    if (*lines->text == '#')
        lines->text = "";
    return true;
}

static bool is_in_any_case(xmlref_string word, const char *name)
{
    return word.length == strlen(name) && strncasecmp(word.data, name, word.length) == 0;
}

void lines_expect_format(line_reader *lines, const char *format)
{
    while (lines_next(lines) && !*lines->text)
        continue;
    const char *rest = lines->text;
    xmlref_string word;
    if (!assay_next_word(&rest, &word) || !is_in_any_case(word, format))
        lines_fail(lines, "the file must begin with the line '%s 1'", format);
    rest += strspn(rest, " \t");
    if (strcmp(rest, "1") != 0)
        lines_fail(lines, "this xmlassay reads version 1 of the format, and not '%s'", rest);
}

void lines_fail(const line_reader *lines, const char *format, ...)
{
    xmlref_buffer message = BUFFER;
    va_list arguments;
    va_start(arguments, format);
    xmlref_buffer_format(&message, "%s:%zu: error: ", lines->source,
                         lines->number ? lines->number : 1);
    xmlref_buffer_vformat(&message, format, arguments);
    va_end(arguments);
    print_lines(stderr, "", "", xmlref_buffer_string(&message));
    xmlref_buffer_free(&message);
    exit(EXIT_USAGE);
}

int lines_choose(const line_reader *lines, xmlref_string word, const char *const *names,
                 const char *what)
{
    for (int i = 0; names[i]; i++)
        if (is_in_any_case(word, names[i]))
            return i;
    xmlref_buffer list = BUFFER;
    for (int i = 0; names[i]; i++)
        xmlref_buffer_format(&list, "%s%s", i ? ", " : "", names[i]);
    lines_fail(lines, "expected %s (%s), but found '%.*s'", what, (char *)keep_buffer(&list),
               (int)word.length, word.data);
}
