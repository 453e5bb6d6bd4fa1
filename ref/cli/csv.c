#include "csv.h"

static size_t skip_any(xmlref_string *text, const char *any_of, size_t most)
{
    size_t count = 0;
    for (; count < most && text->length && strchr(any_of, *text->data); count++, text->length--)
        text->data++;
    return count;
}

static bool is_number(xmlref_string text)
{
    static const char digits[] = "0123456789";
    skip_any(&text, "+-", 1);
    size_t count = skip_any(&text, digits, SIZE_MAX);
    skip_any(&text, ".", 1);
    if (!(count + skip_any(&text, digits, SIZE_MAX)))
        return false;
    if (skip_any(&text, "eE", 1) && (skip_any(&text, "+-", 1), !skip_any(&text, digits, SIZE_MAX)))
        return false;
    skip_any(&text, " \t\r\n", SIZE_MAX);
    return !text.length;
}

/* Spreadsheets may trim a cell first, and East Asian ones take the full-width signs too. */
static bool could_be_formula(xmlref_string cell)
{
    static const uint32_t signs[] = {'=', '+', '-', '@', 0xFF1D, 0xFF0B, 0xFF0D, 0xFF20};
    uint32_t c = 0;
    skip_any(&cell, " \t\r\n", SIZE_MAX);
    if (cell.length)
        xmlref_utf8_read(cell.data, cell.length, &c);
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (c == signs[i])
            return !is_number(cell);
    return false;
}

static void write_cell(xmlref_buffer *out, xmlref_string cell, bool alone)
{
    static const bool special[256] = {
        [','] = true, [';'] = true, ['"'] = true, ['\t'] = true, ['\r'] = true, ['\n'] = true};
    bool quoted = alone && !cell.length; /* or the row would be a blank line */
    for (size_t i = 0; i < cell.length && !quoted; i++)
        quoted = special[(uint8_t)cell.data[i]];
    xmlref_buffer_append(out, "\"", quoted);
    xmlref_buffer_append(out, "'", could_be_formula(cell));
    for (const char *quote;
         quoted && cell.length && (quote = memchr(cell.data, '"', cell.length));) {
        size_t length = (size_t)(quote + 1 - cell.data);
        xmlref_buffer_append(out, cell.data, length);
        xmlref_buffer_append(out, "\"", 1);
        cell = (xmlref_string){quote + 1, cell.length - length};
    }
    xmlref_buffer_append_string(out, cell);
    xmlref_buffer_append(out, "\"", quoted);
}

void write_csv_row(xmlref_buffer *out, const xmlref_string *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        write_cell(out, cells[i], count == 1);
        xmlref_buffer_append(out, i + 1 < count ? "," : "\n", 1);
    }
}
