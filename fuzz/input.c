#include "input.h"

#include "kit/settings.h"

_Static_assert((int)ENTITY_SETTINGS == (int)TRIAL_ENTITIES, "the mutator fills every entity");

static const char *copy(char *room, size_t size, xmlref_string value)
{
    size_t length = value.length < size ? value.length : size - 1;
    memcpy(room, value.data, length);
    room[length] = '\0';
    return room;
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
        setup->document = stretch(setup->document, setting_number(value));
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
        setup->chunk = setting_number(value);
        break;
    case 'r':
        setup->seed = setting_number(value);
        break;
    case 'm':
        setup->failing_allocation = setting_number(value);
        break;
    case 'D':
        options->limits.depth = setting_number(value);
        break;
    case 'T':
        options->limits.token = setting_number(value);
        break;
    case 'A':
        options->limits.attributes = setting_number(value);
        break;
    default:
        break;
    }
}

void read_input(fuzz_input *input, const uint8_t *data, size_t size)
{
    xmlref_string rest = {size ? (const char *)data : "", size};
    input->setup = (trial){.document = take_document(&rest)};
    input->extra = (xmlref_string){0};
    char letter;
    for (xmlref_string value; take_setting(&rest, &letter, &value);)
        apply(input, letter, value);
    input->setup.flush &= input->setup.document.length <= LONGEST_FLUSHED;
}

uint32_t hash_of(xmlref_string bytes)
{
    uint32_t hash = 2166136261;
    for (size_t i = 0; i < bytes.length; i++)
        hash = (hash ^ (uint8_t)bytes.data[i]) * 16777619;
    return hash >> 8;
}
