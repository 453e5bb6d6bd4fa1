#include "html_entities.h"

#include <stdlib.h>

#include "array.h"
#include "unicode.h"

/* Arrays and not pointers, so that loading the program has nothing to relocate. */
static const struct html_entity {
    char name[32], text[8];
} html_entities[] = {
#include "html_entities.def"
};

static int compare_name(const void *name, const void *entry)
{
    const struct html_entity *candidate = entry;
    return xmlref_string_compare(*(const xmlref_string *)name, xmlref_string_of(candidate->name));
}

xmlref_string xmlref_html_entity(xmlref_string name)
{
    const struct html_entity *found =
        bsearch(&name, html_entities, LENGTH(html_entities), sizeof *html_entities, compare_name);
    return xmlref_string_of(found ? found->text : NULL);
}

/* They are the short names for markup and for the upper half of Latin-1, less later synonyms. */
bool xmlref_html_may_lack_semicolon(xmlref_string name, xmlref_string text)
{
    static const char synonyms[][6] = {"Dot", "angst", "die", "div", "half", "pm", "strns"};
    uint32_t c;
    if (name.length > 6 || get_utf8(text.data, &c) != text.data + text.length)
        return false;
    for (size_t i = 0; i < LENGTH(synonyms); i++)
        if (xmlref_string_is(name, synonyms[i]))
            return false;
    return in_range(c, 0xA0, 0xFF) || c == '&' || c == '<' || c == '>' || c == '"';
}

uint32_t xmlref_html_character(uint32_t number)
{
    static const uint16_t windows1252[] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    return in_range(number, 0x80, 0x9F) ? windows1252[number - 0x80] : number;
}
