#include "support/display.h"

#include "support/words.h"
#include "xmlref/output.h"

enum { DUMP_WIDTH = 16, LINES_SHOWN = 3, BEFORE_DIFFERENCE = 60, LINE_WIDTH = 160 };
enum { LONGEST_KEYWORD = 20 };

static bool is_graphic(char byte)
{
    return byte >= ' ' && byte <= '~';
}

static void escape_bytes(xmlref_buffer *out, const char *bytes, size_t from, size_t to)
{
    static const char special[] = "\\\n\r\t", letters[] = "\\nrt";
    for (size_t i = from; i < to; i++) {
        const char *found = memchr(special, bytes[i], sizeof special - 1);
        if (found)
            xmlref_buffer_append(out, (char[]){'\\', letters[found - special]}, 2);
        else if (is_graphic(bytes[i]))
            xmlref_buffer_append(out, bytes + i, 1);
        else
            xmlref_buffer_format(out, "\\x%02X", (uint8_t)bytes[i]);
    }
}

static void dump_bytes(xmlref_buffer *out, const char *bytes, size_t from, size_t to)
{
    for (size_t row = from; row < to; row += DUMP_WIDTH) {
        char pairs[] = "0123456789ABCDEF", line[4 * DUMP_WIDTH + 2];
        size_t count = to - row < DUMP_WIDTH ? to - row : DUMP_WIDTH;
        memset(line, ' ', sizeof line);
        for (size_t i = 0; i < count; i++) {
            line[3 * i] = pairs[(uint8_t)bytes[row + i] >> 4];
            line[3 * i + 1] = pairs[bytes[row + i] & 15];
            line[3 * DUMP_WIDTH + 1 + i] = is_graphic(bytes[row + i]) ? bytes[row + i] : '.';
        }
        xmlref_buffer_append_text(out, row == from ? "" : "\n");
        xmlref_buffer_append(out, line, 3 * DUMP_WIDTH + 1 + count);
    }
}

static void show_ends(xmlref_buffer *out, xmlref_string bytes, size_t most, bool dump)
{
    void (*show)(xmlref_buffer *, const char *, size_t, size_t) = dump ? dump_bytes : escape_bytes;
    if (bytes.length <= most) {
        show(out, bytes.data, 0, bytes.length);
        return;
    }
    size_t head = most / 2 / DUMP_WIDTH * DUMP_WIDTH;
    size_t tail = (bytes.length - head) / DUMP_WIDTH * DUMP_WIDTH;
    const char *gap = dump ? "\n" : " ";
    show(out, bytes.data, 0, head);
    xmlref_buffer_format(out, "%s[%s bytes left out]%s", gap, thousands(tail - head), gap);
    show(out, bytes.data, tail, bytes.length);
}

void show_escaped(xmlref_buffer *out, xmlref_string bytes, size_t most)
{
    show_ends(out, bytes, most, false);
}

void show_bytes(xmlref_buffer *out, xmlref_string bytes, size_t most)
{
    size_t sample = bytes.length < most ? bytes.length : most, awkward = 0;
    for (size_t i = 0; i < sample; i++)
        awkward += !is_graphic(bytes.data[i]) && bytes.data[i] != '\n';
    if (!bytes.length)
        xmlref_buffer_append_text(out, "[no bytes]");
    show_ends(out, bytes, most, sample >= 8 && awkward * 5 >= sample * 2);
}

/* A few lines from `start`, of which the first may be cut so that `place` is in view. The
 * keyword of a trace's line stays. */
static void show_lines(xmlref_buffer *out, xmlref_string text, size_t start, size_t place)
{
    if (start == text.length)
        xmlref_buffer_append_text(out, "[nothing more]");
    if (place - start > BEFORE_DIFFERENCE) {
        xmlref_string line = {text.data + start, place - start}, rest = line;
        xmlref_string keyword = take_until(&rest, " <");
        if (keyword.length <= LONGEST_KEYWORD && begins_with(rest, " \""))
            escape_bytes(out, line.data, 0, keyword.length + 1);
        xmlref_buffer_append_text(out, "...");
        start = place - BEFORE_DIFFERENCE;
    }
    for (int line = 0; line < LINES_SHOWN && start < text.length; line++) {
        const char *end = memchr(text.data + start, '\n', text.length - start);
        size_t length = end ? (size_t)(end - text.data) - start : text.length - start;
        xmlref_buffer_append_text(out, line ? "\n" : "");
        for (size_t i = start; i < start + length && i < start + LINE_WIDTH; i++) {
            if (text.data[i] == '\\') /* A trace has escapes of its own. */
                xmlref_buffer_append_text(out, "\\");
            else
                escape_bytes(out, text.data, i, i + 1);
        }
        xmlref_buffer_append_text(out, length > LINE_WIDTH ? "..." : "");
        start += length + 1;
    }
}

size_t show_difference(xmlref_buffer *shown_a, xmlref_buffer *shown_b, xmlref_string a,
                       xmlref_string b)
{
    size_t place = 0, start = 0, line = 1;
    for (; place < a.length && place < b.length && a.data[place] == b.data[place]; place++) {
        if (a.data[place] == '\n') {
            start = place + 1;
            line++;
        }
    }
    show_lines(shown_a, a, start, place);
    show_lines(shown_b, b, start, place);
    return line;
}

void show_argument(xmlref_buffer *out, const char *argument)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "%+,-./:=@_";
    if (*argument && (!argument[strspn(argument, plain)] || strcmp(argument, "{}") == 0)) {
        xmlref_buffer_format(out, " %s", argument);
        return;
    }
    xmlref_buffer_append_text(out, " '");
    for (const char *p = argument; *p; p++)
        xmlref_buffer_append(out, *p == '\'' ? "'\\''" : p, *p == '\'' ? 4 : 1);
    xmlref_buffer_append_text(out, "'");
}

const char *thousands(size_t number)
{
    static char texts[8][32];
    static unsigned turn;
    char *p = texts[turn++ % 8] + sizeof *texts - 1;
    for (int digits = 0; !digits || number; digits++, number /= 10) {
        if (digits && digits % 3 == 0)
            *--p = ',';
        *--p = (char)('0' + number % 10);
    }
    return p;
}

void append_printable(xmlref_buffer *out, xmlref_string text)
{
    while (text.length &&
           (text.data[text.length - 1] == '\n' || text.data[text.length - 1] == '\r'))
        text.length--;
    for (size_t start = 0, end = 0; start < text.length; start = ++end) {
        while (end < text.length && text.data[end] != '\n' && text.data[end] != '\t')
            end++;
        xmlref_escape_terminal(out, (xmlref_string){text.data + start, end - start});
        if (end < text.length)
            xmlref_buffer_append_text(out, text.data[end] == '\n' ? "\n" : " ");
    }
}

bool next_plain_word(xmlref_string *message, xmlref_string *word)
{
    enum { SHORTEST_WORD = 3 };
    while (message->length && *message->data && *message->data != '\n') {
        xmlref_string whole = take_until(message, " \n");
        size_t letters = 0;
        advance(message, message->length && *message->data == ' ');
        while (letters < whole.length &&
               (is_letter((uint8_t)whole.data[letters]) || whole.data[letters] == '-'))
            letters++;
        *word = (xmlref_string){whole.data, letters};
        if (letters >= SHORTEST_WORD &&
            (letters == whole.length ||
             (letters + 1 == whole.length && !is_digit((uint8_t)whole.data[letters]))))
            return true;
    }
    return false;
}

void append_shape(xmlref_buffer *key, const char *message)
{
    xmlref_string rest = xmlref_string_of(message), word;
    for (int words = 0; words < MOST_SHAPE_WORDS && next_plain_word(&rest, &word); words++)
        xmlref_buffer_append_string(key, word);
}

void print_lines(FILE *stream, const char *first, const char *rest, xmlref_string text)
{
    xmlref_buffer safe = BUFFER;
    append_printable(&safe, text);
    for (const char *line = buffer_text(&safe); *line;) {
        int length = (int)strcspn(line, "\n");
        fprintf(stream, "%s%.*s\n", line == safe.data ? first : rest, length, line);
        line += length + (line[length] != '\0');
    }
    xmlref_buffer_free(&safe);
}

void print_field(const char *label, const char *format, ...)
{
    char first[32];
    xmlref_buffer text = BUFFER;
    va_list arguments;
    va_start(arguments, format);
    xmlref_buffer_vformat(&text, format, arguments);
    va_end(arguments);
    snprintf(first, sizeof first, "  %-9s ", label);
    print_lines(stdout, first, "            ", xmlref_buffer_string(&text));
    xmlref_buffer_free(&text);
}
