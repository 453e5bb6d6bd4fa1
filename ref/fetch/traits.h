/* The table of options, whose columns options.def explains. */
#ifndef XMLREF_FETCH_TRAITS_H
#define XMLREF_FETCH_TRAITS_H

#include <stdlib.h>

#include "fetch.h"

#define OPTION(symbol) XMLREF_FETCH_##symbol

enum {
    INHERITED = 1 << 0,
    UNIQUE = 1 << 1,
    BOUND = 1 << 2,
    SECRET = 1 << 3,
    LOCAL = 1 << 4,
    PATH = 1 << 5,
    ELEMENT = 1 << 6,
    RESULT = 1 << 7,
    BINDING = 1 << 8
};

enum { DEFAULT_TIMEOUT = 30000, DEFAULT_MAX_SIZE = 128 << 20 };

static const struct fetch_option {
    const char *name, *argument, *help;
    unsigned traits;
} fetch_options[] = {
#define XMLREF_FETCH_OPTION(symbol, name, argument, traits, help) {name, argument, help, traits},
#include "options.def"
#undef XMLREF_FETCH_OPTION
};

/* Returns XMLREF_FETCH_OPTION_COUNT when no option has this name. */
static inline xmlref_fetch_option find_fetch_option(xmlref_string name)
{
    xmlref_fetch_option option = 0;
    while (option < OPTION(OPTION_COUNT) && !xmlref_string_is(name, fetch_options[option].name))
        option++;
    return option;
}

/* Digits with an optional K, M or G, or -1, which gives UINT64_MAX. */
static inline bool read_limit(const char *text, uint64_t *limit)
{
    static const char units[] = "KMG";
    size_t digits = strspn(text, "0123456789");
    const char *unit = text[digits] ? strchr(units, text[digits]) : NULL;
    *limit = UINT64_MAX;
    if (!digits || digits > (unit ? 9 : 18) || text[digits + (unit != NULL)])
        return strcmp(text, "-1") == 0;
    *limit = strtoull(text, NULL, 10) << (unit ? 10 * (unit - units + 1) : 0);
    return true;
}

#endif
