/* Whole inputs: which kind each is, its files and their encodings, and how it is fed. */
#include "fuzz/author.h"

#include <stdio.h>

#include "fuzz/mutator.h"
#include "support/display.h"
#include "support/unicode.h"

typedef struct profile_view {
    const parser_profile *profile;
    const test_suite *features;
} profile_view;

static bool has(profile_view view, const char *feature)
{
    const bool *flag = profile_flag(view.profile, view.features, feature);
    return flag && *flag;
}

abilities abilities_of(const parser_profile *profile, const test_suite *features)
{
    profile_view p = {profile, features};
    return (abilities){.bytes = has(p, "bytes"),
                       .utf16 = has(p, "bytes") && has(p, "utf-16"),
                       .new_names = has(p, "fifth-edition-names"),
                       .new_versions = has(p, "fifth-edition-versions"),
                       .xml11 = has(p, "xml11"),
                       .public_ids = has(p, "public-ids-normalized"),
                       .doctype = has(p, "doctype") && !has(p, "stops-at-invalid"),
                       .entities = has(p, "internal-entities"),
                       .dtd = has(p, "dtd"),
                       .parameters = has(p, "dtd") && has(p, "internal-parameter"),
                       .standalone = !has(p, "standalone-skips-subset") &&
                                     !has(p, "standalone-skips-parameters"),
                       .external = profile->choices_known && has(p, "dtd"),
                       .reads_subset = has(p, "external-parameter"),
                       .chunks = profile->takes & TAKES_CHUNKS,
                       .units = profile->takes & TAKES_UNITS,
                       .writes = profile->writes & WRITES_DOCUMENTS};
}

typedef enum form { UTF8, MARKED_UTF8, UTF16_LITTLE, UTF16_BIG, LATIN1, ASCII } form;

static form choose_form(author *a)
{
    form chosen = a->can->bytes && one_in(a, 4) ? (form)(MARKED_UTF8 + below(a, ASCII)) : UTF8;
    return (chosen == UTF16_LITTLE || chosen == UTF16_BIG) && !a->can->utf16 ? UTF8 : chosen;
}

static void put_setting(author *a, const char *name, const char *value)
{
    const char *quote = ANY(a, "\"", "'");
    put_space(a);
    put(a, name);
    put_equals(a);
    xmlref_buffer_format(a->out, "%s%s%s", quote, value, SOUND_OR(a, quote, "", "'\""));
}

static void put_declaration(author *a, form chosen, bool external)
{
    const char *label = chosen == ASCII          ? "US-ASCII"
                        : chosen == LATIN1       ? ANY(a, "ISO-8859-1", "ISO-8859-1", "iso-8859-1",
                                                       "ISO-8859-15", "windows-1252")
                        : chosen >= UTF16_LITTLE ? ANY(a, "UTF-16", "utf-16")
                                                 : ANY(a, "UTF-8", "utf-8");
    if (chosen < LATIN1 && one_in(a, 2))
        return;
    bool xml11 = !external && a->can->xml11 && one_in(a, 4);
    bool later = !external && a->can->new_versions && one_in(a, 16);
    put(a, SOUND_OR(a, "<?xml", " <?xml", "<?XML", "<? xml"));
    bool had_xml11 = a->xml11;
    a->xml11 = false; /* Its line ends are not those of XML 1.1. */
    if (!external || one_in(a, 2))
        put_setting(a, "version",
                    SOUND_OR(a,
                             xml11   ? "1.1"
                             : later ? "1.7"
                                     : "1.0",
                             "1", "2.0", ""));
    if (external || chosen >= LATIN1 || one_in(a, 2))
        put_setting(a, "encoding", SOUND_OR(a, label, "", "8859", "UTF 8"));
    if (!external && one_in(a, 4)) {
        a->standalone = a->can->standalone && one_in(a, 2);
        put_setting(a, "standalone", SOUND_OR(a, a->standalone ? "yes" : "no", "YES", "true"));
    }
    put_optional_space(a);
    put(a, SOUND_OR(a, "?>", ">", " x='1'?>"));
    a->xml11 = had_xml11 || xml11;
}

/* The file has room for it. */
static void append_unit(xmlref_buffer *file, uint32_t unit, form chosen)
{
    if (chosen == UTF16_BIG)
        file->data[file->length++] = (char)(unit >> 8);
    file->data[file->length++] = (char)unit;
    if (chosen == UTF16_LITTLE)
        file->data[file->length++] = (char)(unit >> 8);
}

static void encode(xmlref_buffer *file, const char *text, form chosen)
{
    if (chosen <= MARKED_UTF8) {
        xmlref_buffer_append_text(file, chosen == MARKED_UTF8 ? "\xEF\xBB\xBF" : "");
        xmlref_buffer_append_text(file, text);
        return;
    }
    xmlref_buffer_reserve(file, 2 * strlen(text) + 2);
    if (chosen < LATIN1)
        append_unit(file, 0xFEFF, chosen);
    for (uint32_t c; *text;) {
        text = get_utf8(text, &c);
        if (c > 0xFFFF)
            append_unit(file, 0xD800 + ((c - 0x10000) >> 10), chosen);
        append_unit(file, c > 0xFFFF ? 0xDC00 + (c & 0x3FF) : c, chosen);
    }
}

/* An entity keeps to its document's characters, so that both have the same names. */
void put_file(author *a, xmlref_buffer *file, void (*put_body)(author *a))
{
    xmlref_buffer text = BUFFER, *around = a->out;
    form chosen = choose_form(a);
    uint32_t widest = chosen == ASCII ? 0x7F : chosen == LATIN1 ? 0xFF : 0x10FFFF;
    if (!around)
        a->widest = widest;
    chosen = widest < a->widest ? UTF8 : chosen;
    a->out = &text;
    xmlref_buffer_reserve(&text, 1024);
    put_declaration(a, chosen, around);
    put_body(a);
    encode(file, buffer_text(&text), chosen);
    xmlref_buffer_free(&text);
    a->out = around;
}

static void put_some_misc(author *a)
{
    while (one_in(a, 4))
        put_misc(a);
}

static void put_document(author *a)
{
    put_some_misc(a);
    if (a->can->doctype && one_in(a, 2)) {
        put_doctype(a);
        put_some_misc(a);
    }
    a->fuel = 2 + below(a, one_in(a, 8) ? 40 : 12);
    put_element(a, 0);
    put_some_misc(a);
}

static void compose(author *a, size_t fault_in)
{
    unsigned some = (unsigned)below(a, EVERY_INGREDIENT + 1);
    *a = (author){a->random, a->can, a->made, .fault_in = fault_in};
    a->ingredients = one_in(a, 3) ? some : some | (unsigned)below(a, EVERY_INGREDIENT + 1);
    a->words = &vocabularies[below(a, vocabulary_count)];
    sample_clear(a->made);
    put_file(a, a->made->files, put_document);
}

/* The first draft counts the places that can have a fault. The second is the same up to one. */
static void compose_with_fault(author *a)
{
    uint64_t start = *a->random;
    compose(a, SIZE_MAX);
    size_t place = 1 + below(a, SIZE_MAX - a->fault_in);
    *a->random = start;
    compose(a, place);
}

static void damage(author *a, xmlref_buffer *file)
{
    static const char bytes[] = "<>&\"'/=;%[]-?!#: \0\r\x80\xC0\xED\xF4\xFF";
    size_t at = below(a, file->length), kind = below(a, 4);
    if (!file->length || kind == 0)
        file->length = at;
    else if (kind == 1)
        memmove(file->data + at, file->data + at + 1, --file->length - at);
    else
        file->data[at] = bytes[below(a, sizeof bytes - 1)];
}

static void alter(author *a)
{
    sample *made = a->made;
    for (size_t count = 1 + below(a, 3); count; count--) {
        xmlref_buffer *file = &made->files[one_in(a, 3) ? below(a, 1 + made->entity_count) : 0];
        if (one_in(a, 4))
            damage(a, file);
        else
            mutate_document(file, a->random);
    }
}

static void choose_feeding(author *a)
{
    sample *made = a->made;
    size_t first = 1 + below(a, made->files->length), second = 1 + below(a, 8), kind = below(a, 8);
    xmlref_string document = xmlref_buffer_string(made->files);
    made->in_units = a->can->units && is_utf8(document) &&
                     !memchr(document.data, 0, document.length) &&
                     (!a->can->chunks || one_in(a, 2));
    made->round_trip = a->can->writes && kind >= 6;
    if (kind > 2 || !(a->can->chunks || made->in_units))
        *made->schedule = '\0';
    else if (kind == 0 && made->files->length < 1024)
        snprintf(made->schedule, sizeof made->schedule, "%zu", second * second / 4 + 1);
    else if (kind == 1)
        snprintf(made->schedule, sizeof made->schedule, "%zu %zu 0", first, second);
    else
        snprintf(made->schedule, sizeof made->schedule, "%zu 0", first);
}

/* SplitMix64's last step, so that near numbers give unrelated streams. */
static uint64_t scramble(uint64_t value)
{
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9u;
    value = (value ^ value >> 27) * 0x94D049BB133111EBu;
    return value ^ value >> 31;
}

void generate(const generator *g, uint64_t number, sample *made)
{
    uint64_t random = scramble(scramble(g->seed + 1) + number);
    author a = {.random = &random, .can = &g->can, .made = made};
    size_t kind = below(&a, 20);
    const xmlref_buffer *seeds = g->own_seeds.length && kind ? &g->own_seeds : &g->suite_seeds;
    if (kind < 3 && seeds->length)
        sample_set(made, ITEMS(seeds, const assay_request *)[below(&a, COUNT(seeds, void *))]);
    else if (kind >= 4 && kind < 7)
        compose_with_fault(&a);
    else
        compose(&a, 0);
    /* A user's file is sometimes only fed in another way. */
    if (kind < 4 && !(seeds == &g->own_seeds && one_in(&a, 3)))
        alter(&a);
    choose_feeding(&a);
}
