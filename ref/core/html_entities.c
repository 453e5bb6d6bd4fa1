/* HTML's named entities, which feeds use without declaring. */
#include "xmlref/html_entities.h"

#include <stdlib.h>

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
        bsearch(&name, html_entities, sizeof html_entities / sizeof *html_entities,
                sizeof *html_entities, compare_name);
    return xmlref_string_of(found ? found->text : NULL);
}
