#include "fnmatch.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <wctype.h>

/* Takes a byte and the continuation bytes after it, so that text which is not UTF-8 is safe. */
static unsigned long take(const char **text, int flags)
{
    unsigned long c = (unsigned char)*(*text)++;
    if (c >= 0xC0)
        for (c &= c >= 0xF0 ? 0x07 : c >= 0xE0 ? 0x0F : 0x1F; (**text & 0xC0) == 0x80; ++*text)
            c = c << 6 | (**text & 0x3F);
    return flags & FNM_CASEFOLD && c <= 0xFFFF ? towlower((wint_t)c) : c;
}

static unsigned long take_literal(const char **pattern, int flags)
{
    *pattern += **pattern == '\\' && (*pattern)[1];
    return take(pattern, flags);
}

/* `p` follows a '['. Returns the place after the ']', or NULL if there is none. */
static const char *match_set(const char *p, const char *text, int flags, bool *matches)
{
    unsigned long exact = take(&(const char *){text}, 0), c = take(&text, flags);
    bool negated = *p == '!' || *p == '^', found = false;
    p += negated;
    for (const char *first = p; *p && (*p != ']' || p == first);) {
        char class[16];
        int length = 0;
        if (sscanf(p, "[:%15[a-z]:]%n", class, &length) == 1 && length) {
            found |= exact <= 0xFFFF && iswctype((wint_t)exact, wctype(class));
            p += length;
            continue;
        }
        unsigned long low = take_literal(&p, flags), high = low;
        if (*p == '-' && p[1] && p[1] != ']') {
            p++;
            high = take_literal(&p, flags);
        }
        found |= low <= c && c <= high;
    }
    *matches = found != negated;
    return *p ? p + 1 : NULL;
}

/* Matches one character, and moves past it in both. */
static bool match_one(const char **pattern, const char **text, int flags)
{
    bool matches = true;
    const char *after = **pattern == '['   ? match_set(*pattern + 1, *text, flags, &matches)
                        : **pattern == '?' ? *pattern + 1
                                           : NULL;
    unsigned long c = take(text, flags);
    if (!after)
        return strcmp(*pattern, "\\") != 0 && take_literal(pattern, flags) == c;
    *pattern = after;
    return matches;
}

/* Only the latest '*' ever needs to take more. */
int fnmatch(const char *pattern, const char *text, int flags)
{
    const char *after_star = NULL, *star_end = NULL;
    while (*pattern || *text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (!*pattern || !*text || !match_one(&pattern, &text, flags)) {
            if (!after_star || !*star_end)
                return FNM_NOMATCH;
            take(&star_end, 0);
            pattern = after_star;
            text = star_end;
        }
    }
    return 0;
}
