#include "fuzz/marks.h"

enum { IN_PIECES = CONSTRUCT_COUNT, WRITTEN, WITH_ENTITY, WIDE };

/* Names, white space and most punctuation only hold the rest together, and a reduced input may
 * have any of several spellings of them. */
static bool is_telling(placed_token token)
{
    return token.kind >= 0x80 || !strchr("a0 <>/=\"'", token.kind);
}

static void take(void *user, placed_token token)
{
    marks *found = user;
    size_t bit =
        (size_t)token.construct * TOKEN_COUNT + (token.character ? token.class : token.kind);
    found->outline |= 1u << token.construct;
    if (is_telling(token))
        found->tokens[bit / 64] |= (uint64_t)1 << bit % 64;
}

static void add_file(marks *found, xmlref_string bytes)
{
    read_tokens(bytes, take, found);
    found->outline |= (uint32_t)(bytes.length >= 4 && memchr(bytes.data, 0, 4)) << WIDE;
}

marks marks_of(const assay_request *request)
{
    marks found = {.outline = (uint32_t)(request->chunks || request->units) << IN_PIECES |
                              (uint32_t)(request->write != NULL) << WRITTEN |
                              (uint32_t)(request->entity_count > 0) << WITH_ENTITY};
    add_file(&found, request->document);
    for (size_t i = 0; i < request->entity_count; i++)
        add_file(&found, request->entities[i].bytes);
    return found;
}

bool has_marks(const marks *whole, const marks *part, bool tokens)
{
    for (size_t i = 0; tokens && i < LENGTH(part->tokens); i++)
        if (part->tokens[i] & ~whole->tokens[i])
            return false;
    return !(part->outline & ~whole->outline);
}
