#include "kit/spelling.h"

#include <ctype.h>
#include <stdlib.h>

#include "kit/settings.h"
#include "support/display.h"

bool read_sample(sample *s, xmlref_string input)
{
    static const char *const names[ENTITY_SETTINGS] = {"0", "1", "2", "3"};
    xmlref_string files[ENTITY_SETTINGS] = {{0}};
    assay_entity entities[ENTITY_SETTINGS];
    assay_request request = {.document = take_document(&input), .entities = entities};
    char letter, chunks[16];
    bool validate = false;
    for (xmlref_string value; take_setting(&input, &letter, &value);) {
        if (letter >= '0' && letter < '0' + ENTITY_SETTINGS) {
            files[letter - '0'] = value;
        } else if (letter == '*') {
            request.document = stretch(request.document, setting_number(value));
        } else if (letter == 'o') {
            validate = memchr(value.data, 'v', value.length);
        } else if (letter == 'c') {
            snprintf(chunks, sizeof chunks, "%u", (unsigned)setting_number(value));
            request.chunks = setting_number(value) ? chunks : NULL;
        }
    }
    for (size_t i = 0; i < ENTITY_SETTINGS; i++)
        if (files[i].data)
            entities[request.entity_count++] = (assay_entity){names[i], files[i]};
    sample_set(s, &request);
    return validate;
}

static void spell_file(xmlref_buffer *out, const xmlref_buffer *file)
{
    if (file->length)
        show_escaped(out, xmlref_buffer_string(file), SIZE_MAX);
}

void spell_sample(xmlref_buffer *out, const sample *s, bool validate)
{
    spell_file(out, s->files);
    for (size_t i = 0; i < s->entity_count; i++) {
        xmlref_buffer_format(out, "\\f~%s", s->entities[i].name);
        spell_file(out, &s->files[1 + i]);
    }
    if (*s->schedule)
        xmlref_buffer_format(out, "\\f~c%s", s->schedule);
    if (validate)
        xmlref_buffer_append_text(out, "\\f~ov");
    /* A baseline's reader trims its lines. */
    if (out->length && out->data[out->length - 1] == ' ') {
        out->length--;
        xmlref_buffer_append_text(out, "\\x20");
    }
}

void unescape(xmlref_buffer *out, const char *line, bool pattern)
{
    static const char letters[] = "tnrfv\\", bytes[] = "\t\n\r\f\v\\";
    for (const char *p = line; *p; p++) {
        const char *letter = *p == '\\' && p[1] ? strchr(letters, p[1]) : NULL;
        char byte = *p;
        if (letter) {
            byte = bytes[letter - letters];
            if (*++p == '\\' && pattern)
                PUSH(out, byte);
        } else if (*p == '\\' && p[1] == 'x' && isxdigit((uint8_t)p[2]) &&
                   isxdigit((uint8_t)p[3])) {
            byte = (char)strtoul((char[]){p[2], p[3], '\0'}, NULL, 16);
            p += 3;
        }
        PUSH(out, byte);
    }
}
