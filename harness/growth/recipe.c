#include "growth/recipe.h"

#include <stdlib.h>

enum { MOST_BITS = 40, DEFAULT_REACH = 256 * 1024 };

/* Takes what comes before the first `separator` off `rest`, and that separator too. */
static xmlref_string take_until(xmlref_string *rest, char separator)
{
    xmlref_string taken = {rest->data, 0};
    while (taken.length < rest->length && rest->data[taken.length] != separator)
        taken.length++;
    size_t used = taken.length + (taken.length < rest->length);
    if (used)
        *rest = (xmlref_string){rest->data + used, rest->length - used};
    return taken;
}

bool recipe_next_word(xmlref_string *list, xmlref_string *word)
{
    *word = take_until(list, ' ');
    return word->length;
}

recipe recipe_read(const char *text)
{
    recipe shape = {.reach = DEFAULT_REACH};
    for (xmlref_string rest = xmlref_string_of(text); rest.length;) {
        xmlref_string value = take_until(&rest, '\n'), key = take_until(&value, ' ');
        if (xmlref_string_is(key, "document"))
            shape.document = value;
        else if (xmlref_string_is(key, "entity"))
            shape.entity = value;
        else if (xmlref_string_is(key, "blocks"))
            shape.blocks = value;
        else if (xmlref_string_is(key, "like"))
            shape.like = value;
        else if (xmlref_string_is(key, "reach"))
            shape.reach = strtoull(value.data, NULL, 10);
        else if (xmlref_string_is(key, "expands"))
            shape.expands = true;
    }
    return shape;
}

typedef struct expansion {
    size_t count, bits;
    xmlref_string blocks[MOST_BITS][2]; /* the two words for each bit of a repeat's number */
} expansion;

static void begin(expansion *e, const recipe *shape, size_t count)
{
    xmlref_string rest = {0};
    e->count = count;
    for (e->bits = 0; e->bits < MOST_BITS && count >> e->bits; e->bits++) {
        rest = rest.length ? rest : shape->blocks;
        recipe_next_word(&rest, &e->blocks[e->bits][0]);
        recipe_next_word(&rest, &e->blocks[e->bits][1]);
    }
}

static void append_number(xmlref_buffer *out, size_t number)
{
    char digits[24], *first = digits + sizeof digits;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    xmlref_buffer_append(out, first, (size_t)(digits + sizeof digits - first));
}

/* Appends the byte that the escape at `p` stands for, and returns the escape's last character. */
static const char *append_escape(xmlref_buffer *out, const char *p, const char *end)
{
    char byte = *++p;
    if (byte == 'x' && end - p > 2) {
        byte = (char)strtol((char[]){p[1], p[2], '\0'}, NULL, 16);
        p += 2;
    } else if (byte == 'n' || byte == 'r' || byte == 't') {
        byte = (char)(byte == 'n' ? '\n' : byte == 'r' ? '\r' : '\t');
    }
    xmlref_buffer_append(out, &byte, 1);
    return p;
}

static void append_part(xmlref_buffer *out, const expansion *e, xmlref_string part, size_t number)
{
    for (size_t i = 0; i < part.length; i++) {
        const char *p = part.data + i;
        if (*p == '@' || *p == '^')
            append_number(out, number + (*p == '^'));
        else if (*p == '~')
            for (size_t bit = 0; bit < e->bits; bit++)
                xmlref_buffer_append_string(out, e->blocks[bit][number >> bit & 1]);
        else if (*p == '\\' && i + 1 < part.length)
            i += (size_t)(append_escape(out, p, part.data + part.length) - p);
        else
            xmlref_buffer_append(out, p, 1);
    }
}

static size_t occurrences(xmlref_string part, char wanted)
{
    size_t count = 0;
    for (size_t i = 0; i < part.length; i++)
        count += part.data[i] == wanted;
    return count;
}

static void append_repeats(xmlref_buffer *out, const expansion *e, xmlref_string part)
{
    if (occurrences(part, '@') || occurrences(part, '^') || occurrences(part, '~')) {
        for (size_t number = 0; number < e->count; number++)
            append_part(out, e, part, number);
    } else if (e->count) {
        /* The repeats are alike, so what has been written can be doubled. */
        size_t start = out->length;
        append_part(out, e, part, 0);
        size_t whole = (out->length - start) * e->count;
        xmlref_buffer_reserve(out, whole);
        for (size_t done; (done = out->length - start) < whole;)
            xmlref_buffer_append(out, out->data + start, done < whole - done ? done : whole - done);
    }
}

static xmlref_string expand(xmlref_buffer *out, const expansion *e, xmlref_string template)
{
    out->allocator = &exiting_allocator;
    out->length = 0;
    while (template.length) {
        append_part(out, e, take_until(&template, '{'), e->count);
        append_repeats(out, e, take_until(&template, '}'));
    }
    return xmlref_buffer_string(out);
}

assay_request recipe_expand(const recipe *shape, size_t count, assay_request request,
                            recipe_files *files)
{
    expansion e;
    begin(&e, shape, count);
    request.document = expand(&files->document, &e, shape->document);
    if (shape->entity.data && request.entity_count == 1) {
        files->entity =
            (assay_entity){request.entities->name, expand(&files->entity_bytes, &e, shape->entity)};
        request.entities = &files->entity;
    }
    return request;
}

void recipe_files_free(recipe_files *files)
{
    xmlref_buffer_free(&files->document);
    xmlref_buffer_free(&files->entity_bytes);
}

/* Of all numbers from 1 to `last`, the digits after each one's first. */
static size_t further_digits(size_t last)
{
    size_t digits = 0;
    for (size_t power = 10; power <= last; power *= 10)
        digits += last - power + 1;
    return digits;
}

static size_t template_size(const expansion *e, xmlref_string template)
{
    xmlref_buffer once = BUFFER;
    size_t size = 0;
    while (template.length) {
        once.length = 0;
        append_part(&once, e, take_until(&template, '{'), e->count);
        size += once.length;
        once.length = 0;
        xmlref_string part = take_until(&template, '}');
        append_part(&once, e, part, 0);
        size += once.length * e->count + occurrences(part, '^') * further_digits(e->count) +
                occurrences(part, '@') * further_digits(e->count - (e->count > 0));
    }
    xmlref_buffer_free(&once);
    return size;
}

size_t recipe_size(const recipe *shape, size_t count)
{
    expansion e;
    begin(&e, shape, count);
    return template_size(&e, shape->document) + template_size(&e, shape->entity);
}

size_t recipe_count_for(const recipe *shape, size_t bytes)
{
    size_t low = 1, high = bytes;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (recipe_size(shape, middle) < bytes)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
