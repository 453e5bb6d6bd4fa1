#include "export/names.h"

#include <ctype.h>

/* Windows takes these for devices, whatever follows a dot. */
static bool is_device(const char *stem, size_t length)
{
    char name[5] = {0};
    for (size_t i = 0; length < sizeof name && i < length; i++)
        name[i] = (char)(i == 3 && isdigit((uint8_t)stem[i]) ? '1' : tolower((uint8_t)stem[i]));
    return *name && assay_has_word("con prn aux nul com1 lpt1", name);
}

/* No part of the path is a device, or leads upward. */
static void append_stem(xmlref_buffer *out, const test_case *test)
{
    xmlref_buffer_append_text(out, "cases");
    for (const char *part = test->request.id; *part; part += *part == '/') {
        int stem = (int)strcspn(part, "./"), length = (int)strcspn(part, "/");
        xmlref_buffer_format(out, "/%.*s%s%.*s", stem, part,
                             !stem || is_device(part, (size_t)stem) ? "_" : "", length - stem,
                             part + stem);
        part += length;
    }
}

void append_input_name(xmlref_buffer *out, const test_case *test)
{
    append_stem(out, test);
    xmlref_buffer_append_text(out, test->request.entity_count ? ".files" : ".xml");
}

void append_document_name(xmlref_buffer *out, const test_case *test)
{
    append_input_name(out, test);
    if (test->request.entity_count)
        xmlref_buffer_append_text(out, "/" ASSAY_DOCUMENT_NAME);
}

void append_result_name(xmlref_buffer *out, const test_case *test, const case_result *result,
                        const char *extension)
{
    append_stem(out, test);
    if (result != test->results)
        xmlref_buffer_format(out, ".%td", result - test->results + 1);
    xmlref_buffer_format(out, ".%s", extension);
}
