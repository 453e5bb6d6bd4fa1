#include "shapes.h"

static void append_repeated(xmlref_buffer *out, const char *part, int count)
{
    for (int i = 0; part && i < count; i++)
        for (const char *p = part; *p; p++)
            if (*p == '@')
                xmlref_buffer_format(out, "%05d", i);
            else
                xmlref_buffer_append(out, p, 1);
}

xmlref_buffer make_document(shape parts, int count)
{
    xmlref_buffer document = {0};
    for (int part = 0; part < 5; part++)
        append_repeated(&document, parts[part], part % 2 ? count : 1);
    return document;
}
