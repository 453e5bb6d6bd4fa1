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

static uint32_t fold(uint32_t hash)
{
    enum { BITS = 4 * FINGERPRINT_DIGITS };
    hash = (hash ^ hash >> BITS) & ((1u << BITS) - 1);
    return hash ? hash : 1;
}

uint32_t fingerprint_join(uint32_t first, uint32_t next)
{
    return first ? fold(first * FNV_PRIME ^ next) : next;
}

/* FNV-1a, folded. */
uint32_t fingerprint_of(xmlref_string output, const char *path)
{
    char working[PATH_MAX] = "", beside[PATH_MAX] = "";
    if (memchr(output.data, '/', output.length)) {
        if (!getcwd(working, sizeof working))
            *working = '\0';
        *(path && realpath(path, beside) ? strrchr(beside, '/') : beside) = '\0';
    }
    uint32_t hash = 0x811C9DC5;
    for (bool in_path = false; output.length; advance(&output, 1)) {
        if (*output.data == '/') {
            size_t skipped = in_path ? 0 : temporary_length(output);
            skipped = skipped ? skipped : folder_length(output, beside);
            advance(&output, skipped ? skipped : folder_length(output, working));
            if (!output.length)
                break;
        }
        in_path = *output.data == '/' || (in_path && !strchr("\"' <>\\\n", *output.data));
        hash = (hash ^ (uint8_t)*output.data) * FNV_PRIME;
    }
    return fold(hash);
}
