#include "run/fingerprint.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/words.h"

enum { FNV_PRIME = 0x01000193 };

static bool has_start(xmlref_string text, xmlref_string start)
{
    return text.length >= start.length && memcmp(text.data, start.data, start.length) == 0;
}

/* The length of "/PARENTS/xmlassay.XXXXXX/WORKER" at the start of `text`, or 0. */
static size_t temporary_length(xmlref_string text)
{
    static const char name[] = "/xmlassay.XXXXXX/";
    enum { FIXED = sizeof "/xmlassay." - 1, WHOLE = sizeof name - 1 };
    xmlref_string rest = text, path = take_until(&rest, "\"' <>\\\n");
    const char *found = memmem(path.data, path.length, name, FIXED), *end = rest.data;
    if (!found || end - found <= WHOLE || found[WHOLE - 1] != '/')
        return 0;
    for (found += WHOLE; found < end && is_digit((uint8_t)*found);)
        found++;
    return (size_t)(found - text.data);
}

static size_t folder_length(xmlref_string text, const char *folder)
{
    size_t length = strlen(folder);
    return length > 1 && has_start(text, (xmlref_string){folder, length}) && text.length > length &&
                   text.data[length] == '/'
               ? length
               : 0;
}

/* FNV-1a. */
static uint32_t take_bytes(fingerprinter *f, xmlref_string *output, size_t left, const char *path)
{
    char working[PATH_MAX] = "", beside[PATH_MAX] = "";
    if (memchr(output->data, '/', output->length)) {
        if (!getcwd(working, sizeof working))
            *working = '\0';
        *(path && realpath(path, beside) ? strrchr(beside, '/') : beside) = '\0';
    }
    for (; output->length > left; advance(output, 1)) {
        if (*output->data == '/') {
            size_t skipped = f->in_path ? 0 : temporary_length(*output);
            skipped = skipped ? skipped : folder_length(*output, beside);
            advance(output, skipped ? skipped : folder_length(*output, working));
            if (!output->length)
                break;
        }
        f->in_path = *output->data == '/' || (f->in_path && !strchr("\"' <>\\\n", *output->data));
        f->hash = (f->hash ^ (uint8_t)*output->data) * FNV_PRIME;
    }
    return f->hash;
}

void fingerprint_take(fingerprinter *f, xmlref_string *output)
{
    take_bytes(f, output, PATH_MAX, NULL);
}

uint32_t fingerprint_end(fingerprinter *f, xmlref_string output, const char *path)
{
    enum { BITS = 4 * FINGERPRINT_DIGITS };
    uint32_t hash = take_bytes(f, &output, 0, path);
    hash = (hash ^ hash >> BITS) & ((1u << BITS) - 1);
    return hash ? hash : 1;
}

uint32_t fingerprint_of(xmlref_string output, const char *path)
{
    return fingerprint_end(&FINGERPRINTER, output, path);
}
