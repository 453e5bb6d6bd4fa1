/* The repairs of liberal mode that take more than a line. docs/recovery.md specifies them all.
 *
 * A repair may look ahead, but it waits until all that it looks at has arrived, so the result does
 * not depend on the pieces. No look passes the next place where the same look could begin, so the
 * time stays linear. */
#ifndef XMLREF_REPAIR_H
#define XMLREF_REPAIR_H

#include "grammar.h"

/* Passes on where a look ended. NULL if it ran into input yet to come, or further than a token may.
 */
static inline const char *looked(xmlref_parser *parser, const char *start, const char *end)
{
    parser->work += (size_t)(end - start);
    if (!*end && xmlref_more_may_come(parser))
        return NULL;
    return within_limit(parser, end) ? end : NULL;
}

static inline const char *next_bracket(xmlref_parser *parser, const char *p)
{
    return looked(parser, p, scan_to_any(p, '<', '>', '\0'));
}

/* Over characters whose loss nobody would notice, up to any '<'. */
static inline const char *skip_punctuation(const char *p, const char *limit)
{
    for (const char *next; p < limit; p = next) {
        uint32_t c;
        next = get_utf8(p, &c);
        if (c < 0x80 ? c == '<' || is_letter(c) || is_digit(c)
                     : c != 0xA0 && c != 0xFEFF && c != REPLACEMENT_CHARACTER)
            break;
    }
    return p;
}

#endif
