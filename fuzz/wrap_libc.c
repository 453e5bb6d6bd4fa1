/* Two functions of the C library, as the linker's --wrap gives them to the targets. */
#include <iconv.h>

#include "xmlref/table.h"

iconv_t open_pinned(const char *to, const char *from) __asm__("__wrap_iconv_open");
iconv_t real_open(const char *to, const char *from) __asm__("__real_iconv_open");
int fixed_entropy(void *bytes, size_t length) __asm__("__wrap_getentropy");

/* glibc unloads an encoding's module soon after its last descriptor is closed, and loading it again
 * costs as much as a hundred small parses. So one descriptor for each encoding stays open. */
iconv_t open_pinned(const char *to, const char *from)
{
    static xmlref_table pinned;
    if (xmlref_table_find(&pinned, xmlref_string_of(from)) == XMLREF_ABSENT)
        xmlref_table_add(&pinned, xmlref_string_of(from), (size_t)real_open(to, from));
    return real_open(to, from);
}

/* With the same keys for its hash tables, an input takes the same path each time. MemorySanitizer
 * would also take the real function's bytes for uninitialised. */
int fixed_entropy(void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)(151 * i + 43);
    return 0;
}
