#include "support/lines.h"

#include "protocol/frame.h"
#include "support/words.h"

line_reader lines_start(const char *source, xmlref_string bytes)
{
    if (bytes.length >= 3 && memcmp(bytes.data, "\xEF\xBB\xBF", 3) == 0)
        bytes = (xmlref_string){bytes.data + 3, bytes.length - 3};
    return (line_reader){.source = source, .rest = bytes, .copy = BUFFER};
}

static bool finish(line_reader *lines)
{
    xmlref_buffer_free(&lines->copy);
    lines->text = "";
    return false;
}

bool lines_next(line_reader *lines)
{
    const char *start = lines->rest.data, *limit = start + lines->rest.length, *end = start;
    if (start == limit || lines->failed)
        return finish(lines);
    while (end < limit && *end != '\n' && *end != '\r')
        end++;
    const char *next = end + (end < limit) + (limit - end > 1 && end[0] == '\r' && end[1] == '\n');
    lines->raw = (xmlref_string){start, (size_t)(next - start)};
    lines->rest = (xmlref_string){next, (size_t)(limit - next)};
    lines->number++;
    if (memchr(start, '\0', lines->raw.length)) {
        lines_mistake(lines, "the file has NUL bytes, as one in UTF-16 does; save it as UTF-8");
        return finish(lines);
    }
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

unsigned lines_read_format(line_reader *lines, const char *format, unsigned latest)
{
    while (lines_next(lines) && !*lines->text)
        continue;
    const char *rest = lines->text;
    xmlref_string word;
    if (!assay_next_word(&rest, &word) || !is_word(word, format))
        return lines_mistake(lines, "the file must begin with the line '%s %u'", format, latest);
    rest += strspn(rest, " \t");
    if (!in_range((uint8_t)*rest, '1', '0' + latest) || rest[1])
        return lines_mistake(lines, "this xmlassay reads %sversion %u of the format, and not '%s'",
                             latest > 1 ? "up to " : "", latest, rest);
    return (unsigned)(*rest - '0');
}

bool lines_mistake(line_reader *lines, const char *format, ...)
{
    xmlref_buffer message = BUFFER;
    va_list arguments;
    va_start(arguments, format);
    xmlref_buffer_vformat(&message, format, arguments);
    va_end(arguments);
    if (!lines->failed)
        fail("%s:%zu: error: %s", lines->source, lines->number ? lines->number : 1,
             buffer_text(&message));
    lines->failed = true;
    xmlref_buffer_free(&message);
    return false;
}

int lines_choose(line_reader *lines, xmlref_string word, const char *const *names, const char *what)
{
    for (int i = 0; names[i]; i++)
        if (is_word(word, names[i]))
            return i;
    xmlref_buffer list = BUFFER;
    for (int i = 0; names[i]; i++)
        xmlref_buffer_format(&list, "%s%s", i ? ", " : "", names[i]);
    lines_mistake(lines, "expected %s (%s), but found '%.*s'", what, buffer_text(&list),
                  (int)word.length, word.data);
    xmlref_buffer_free(&list);
    return 0;
}
