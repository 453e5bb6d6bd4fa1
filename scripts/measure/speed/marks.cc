#include <pugixml.hpp>

#include "parsers.h"

bool parse_with_pugixml(const contender *, xmlref_string document, size_t, tally *)
{
    pugi::xml_document tree;
    return tree.load_buffer(document.data, document.length,
                            pugi::parse_full | pugi::parse_ws_pcdata);
}

bool parse_with_memchr(const contender *, xmlref_string document, size_t, tally *seen)
{
    const char *end = document.data + document.length;
    for (const char *p = document.data; (p = static_cast<const char *>(memchr(p, '<', end - p)));
         p++)
        seen->elements++;
    return true;
}
