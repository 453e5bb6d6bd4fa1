#include "cli/commands.h"

#include <stdio.h>
#include <stdlib.h>

const cli_option *filter_options(case_filter *filter)
{
    const cli_option options[] = {
        {"id", "PATTERN", "only the cases with this id; * matches any text", .list = &filter->ids},
        {"rule", "RULE", "only the cases that test this rule", .list = &filter->rules},
        {"family", "NAME", "only the cases whose ids begin with NAME/", .list = &filter->families},
        {"tier", "TIER", "core, full or all", .text = &filter->tier},
        {"shard", "I/N", "only the Ith of N equal shares, from 1/N", .text = &filter->shard},
        {"suite", "FILE", "take the cases from a W3C-format catalog", .text = &filter->suite},
        {"validate", NULL, "run a catalog's valid and invalid tests with validation",
         .flag = &filter->validate},
        {0}};
    _Static_assert(sizeof options == sizeof filter->options, "the table has room for each option");
    return memcpy(filter->options, options, sizeof options);
}

static test_suite *or_exit(test_suite *suite)
{
    or_die(suite != NULL);
    return suite;
}

test_suite *suite_load(const char *path, bool validate)
{
    return or_exit(suite_read(path, validate, NULL));
}

test_suite *filter_suite(const case_filter *filter)
{
    /* A second filter would miss values that the rest of the suite has. */
    if (!filter->ids.length == !filter->families.length || filter->rules.length)
        return suite_load(filter->suite, filter->validate);
    xmlref_buffer patterns = BUFFER;
    for (size_t i = 0; i < COUNT(&filter->families, char *); i++) {
        const char *pattern = keep_format("%s/*", ITEMS(&filter->families, char *)[i]);
        PUSH(&patterns, pattern);
    }
    test_suite *suite =
        suite_read(filter->suite, filter->validate, patterns.length ? &patterns : &filter->ids);
    xmlref_buffer_free(&patterns);
    return or_exit(suite);
}

static bool has_id(const test_case *test, const char *pattern)
{
    char name[256];
    xmlref_string alias;
    for (const char *aliases = test->aliases; assay_next_word(&aliases, &alias);) {
        snprintf(name, sizeof name, "%.*s", (int)alias.length, alias.data);
        if (id_matches(pattern, name))
            return true;
    }
    return id_matches(pattern, test->request.id);
}

static bool has_rule(const test_case *test, const char *rule)
{
    return assay_has_word(test->rules, rule);
}

static bool has_family(const test_case *test, const char *family)
{
    size_t length = strlen(family);
    return strncmp(test->request.id, family, length) == 0 && test->request.id[length] == '/';
}

/* A family outside `full` runs only by its name: a pattern that begins with * does not reach it. */
static bool is_named(const case_filter *filter, const test_case *test)
{
    size_t length = strcspn(test->request.id, "/");
    for (size_t i = 0; i < COUNT(&filter->ids, char *); i++)
        if (strncmp(ITEMS(&filter->ids, char *)[i], test->request.id, length) == 0)
            return true;
    return filter->families.length;
}

/* Leaves chosen only the cases that have one of the values, if there are any. */
static void narrow(const test_suite *suite, bool *chosen, xmlref_buffer *values, const char *what,
                   bool (*has)(const test_case *, const char *))
{
    if (!values->length)
        return;
    bool *found = allocate(suite->count, sizeof *found);
    for (size_t v = 0; v < COUNT(values, char *); v++) {
        size_t matches = 0;
        for (size_t i = 0; i < suite->count; i++)
            if (has(&suite->cases[i], ITEMS(values, char *)[v]))
                matches += found[i] = true;
        if (!matches)
            cli_die("no case has the %s '%s'", what, ITEMS(values, char *)[v]);
    }
    for (size_t i = 0; i < suite->count; i++)
        chosen[i] &= found[i];
    free(found);
    xmlref_buffer_free(values);
}

static void keep_shard(const char *text, bool *chosen, size_t count)
{
    char *end;
    long shard = strtol(text, &end, 10), shards = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || shard < 1 || shard > shards)
        cli_misuse("--shard takes I/N, with I from 1 to N, and not '%s'", text);
    for (size_t i = 0, turn = 0; i < count; i++)
        chosen[i] = chosen[i] && turn++ % (size_t)shards == (size_t)shard - 1;
}

bool *filter_cases(case_filter *filter, test_suite *suite, case_tier usual)
{
    static const char *const tiers[] = {"core", "full", "all", NULL};
    int tier = filter->ids.length ? TIER_FULL : (int)usual;
    if (filter->tier && (tier = assay_find_name(tiers, xmlref_string_of(filter->tier))) < 0)
        cli_misuse("--tier takes core, full or all, and not '%s'", filter->tier);
    bool core = tier == TIER_CORE;
    xmlref_buffer flags = BUFFER;
    for (size_t i = 0; i < suite->count; i++) {
        const test_case *test = &suite->cases[i];
        bool in_tier = test->apart ? tier == TIER_ALL || (!filter->tier && is_named(filter, test))
                                   : test->core || !core;
        in_tier |= tier == TIER_FULL_AND_WRITING && test->request.write;
        PUSH(&flags, in_tier);
    }
    bool *chosen = keep_buffer(&flags);
    narrow(suite, chosen, &filter->ids, "id", has_id);
    narrow(suite, chosen, &filter->rules, "rule", has_rule);
    narrow(suite, chosen, &filter->families, "family", has_family);
    if (filter->shard)
        keep_shard(filter->shard, chosen, suite->count);
    if (!memchr(chosen, true, suite->count))
        cli_die("no case%s meets all of the filters", core ? " of the core tier" : "");
    return chosen;
}
