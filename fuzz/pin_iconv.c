/* glibc unloads an encoding's module soon after its last descriptor is closed, and loading it again
 * costs as much as a hundred small parses. So one descriptor for each encoding stays open. */
#include <iconv.h>

#include "xmlref/table.h"

iconv_t open_pinned(const char *to, const char *from) __asm__("__wrap_iconv_open");
iconv_t real_open(const char *to, const char *from) __asm__("__real_iconv_open");

iconv_t open_pinned(const char *to, const char *from)
{
    static xmlref_table pinned;
    if (xmlref_table_find(&pinned, xmlref_string_of(from)) == XMLREF_ABSENT)
        xmlref_table_add(&pinned, xmlref_string_of(from), (size_t)real_open(to, from));
    return real_open(to, from);
}
