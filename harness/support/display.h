/* Showing bytes, differences and command lines to a person. */
#ifndef ASSAY_DISPLAY_H
#define ASSAY_DISPLAY_H

#include <stdio.h>

#include "support/memory.h"

/* One line of ASCII, with \\, \n, \r, \t and \xNN as in printf(1). Past `most` bytes, the middle is
 * left out. */
void show_escaped(xmlref_buffer *out, xmlref_string bytes, size_t most);

/* The same, or a hexadecimal dump where that is easier to read, as it is for UTF-16. */
void show_bytes(xmlref_buffer *out, xmlref_string bytes, size_t most);

/* Appends the part of two texts at which they first differ, and returns the number of that line. */
size_t show_difference(xmlref_buffer *shown_a, xmlref_buffer *shown_b, xmlref_string a,
                       xmlref_string b);

/* A space and then a word, quoted so that a shell reads it back. */
void show_argument(xmlref_buffer *out, const char *argument);

/* With a comma between thousands. The text lasts for the next seven calls. */
const char *thousands(size_t number);

/* Appends lines of a parser's message as text that is safe anywhere, less any final line end. */
void append_printable(xmlref_buffer *out, xmlref_string text);

/* Appends the plain words of a first line, without the names, numbers and quotations that vary. */
void append_shape(xmlref_buffer *key, const char *message);

/* Takes the next of those words off a message. A shape has at most MOST_SHAPE_WORDS. */
enum { MOST_SHAPE_WORDS = 12 };
bool next_plain_word(xmlref_string *message, xmlref_string *word);

/* Prints text that is not to be trusted, made safe for a terminal: its first line after `first` and
 * the others after `rest`. */
void print_lines(FILE *stream, const char *first, const char *rest, xmlref_string text);

/* The same on standard output, under a label. */
void print_field(const char *label, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline bool is_utf8(xmlref_string bytes)
{
    uint32_t c;
    int length = 1;
    for (size_t at = 0; at < bytes.length && length > 0; at += (size_t)length)
        length = xmlref_utf8_read(bytes.data + at, bytes.length - at, &c);
    return length > 0;
}

static inline size_t common_length(xmlref_string a, xmlref_string b)
{
    size_t length = 0;
    while (length < a.length && length < b.length && a.data[length] == b.data[length])
        length++;
    return length;
}

#endif
