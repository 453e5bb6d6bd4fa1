#include "input.h"

enum { LONGEST_STRETCH = 70000 };

/* Takes what comes before the next mark off `rest`, and the mark too. */
static xmlref_string next_part(xmlref_string *rest)
{
    const char *end = rest->data + rest->length, *mark = rest->data;
    while ((mark = memchr(mark, SETTING_MARK[0], (size_t)(end - mark))) &&
           (mark + 1 == end || mark[1] != SETTING_MARK[1]))
        mark++;
    xmlref_string part = {rest->data, mark ? (size_t)(mark - rest->data) : rest->length};
    size_t used = part.length + (mark ? strlen(SETTING_MARK) : 0);
    *rest = (xmlref_string){rest->data + used, rest->length - used};
    return part;
}

static uint32_t number(xmlref_string value)
{
    uint32_t result = 0;
    for (size_t i = 0; i < value.length && i < 5; i++) {
        if (value.data[i] < '0' || value.data[i] > '9')
            break;
        result = result * 10 + (uint32_t)(value.data[i] - '0');
    }
    return result;
}

static const char *copy(char *room, size_t size, xmlref_string value)
{
    size_t length = value.length < size ? value.length : size - 1;
    memcpy(room, value.data, length);
    room[length] = '\0';
    return room;
}

/* Repeats what lies between the first two vertical tabs, so that a small input can stand for a
 * document that fills the parser's blocks. */
static xmlref_string stretch(xmlref_string document, uint32_t times)
{
    static xmlref_buffer stretched;
    const char *end = document.data + document.length;
    const char *open = memchr(document.data, '\v', document.length);
    const char *close = open ? memchr(open + 1, '\v', (size_t)(end - open - 1)) : NULL;
    if (!close || document.data == stretched.data)
        return document;
    stretched.length = 0;
    xmlref_buffer_append(&stretched, document.data, (size_t)(open - document.data));
    while (times-- && stretched.length < LONGEST_STRETCH)
        xmlref_buffer_append(&stretched, open + 1, (size_t)(close - open - 1));
    xmlref_buffer_append(&stretched, close + 1, (size_t)(end - close - 1));
    return xmlref_buffer_string(&stretched);
}

static void apply(fuzz_input *input, char letter, xmlref_string value)
{
    trial *setup = &input->setup;
    xmlref_options *options = &setup->options;
    switch (letter) {
    case '0':
    case '1':
    case '2':
    case '3':
        setup->entities[letter - '0'] = value;
        break;
    case '*':
        setup->document = stretch(setup->document, number(value));
        break;
    case 'x':
        input->extra = value;
        break;
    case 'e':
        options->encoding = copy(input->encoding, sizeof input->encoding, value);
        break;
    case 't':
        options->content_type = copy(input->content_type, sizeof input->content_type, value);
        break;
    case 's':
        options->external_subset =
            copy(input->external_subset, sizeof input->external_subset, value);
        break;
    case 'o':
        options->no_namespaces = memchr(value.data, 'n', value.length);
        options->liberal = memchr(value.data, 'l', value.length);
        options->validity_facts = memchr(value.data, 'v', value.length);
        options->rfc3023 = memchr(value.data, 'r', value.length);
        setup->flush = memchr(value.data, 'f', value.length);
        break;
    case 'c':
        setup->chunk = number(value);
        break;
    case 'r':
        setup->seed = number(value);
        break;
    case 'm':
        setup->failing_allocation = number(value);
        break;
    case 'D':
        options->limits.depth = number(value);
        break;
    case 'T':
        options->limits.token = number(value);
        break;
    case 'A':
        options->limits.attributes = number(value);
        break;
    default:
        break;
    }
}

void read_input(fuzz_input *input, const uint8_t *data, size_t size)
{
    xmlref_string rest = {size ? (const char *)data : "", size};
    input->setup = (trial){.document = next_part(&rest)};
    input->extra = (xmlref_string){0};
    while (rest.length) {
        xmlref_string part = next_part(&rest);
        if (part.length)
            apply(input, part.data[0], (xmlref_string){part.data + 1, part.length - 1});
    }
    input->setup.flush &= input->setup.document.length <= LONGEST_FLUSHED;
}

uint32_t hash_of(xmlref_string bytes)
{
    uint32_t hash = 2166136261;
    for (size_t i = 0; i < bytes.length; i++)
        hash = (hash ^ (uint8_t)bytes.data[i]) * 16777619;
    return hash >> 8;
}
