#ifndef FUZZ_SAVED_H
#define FUZZ_SAVED_H

#include "target.h"

/* Requires the text to be read as the same with a byte order mark, CRLF and blank lines. `reader`
 * describes in its buffer what it has read. */
static inline void require_same_however_saved(void (*reader)(xmlref_string, xmlref_buffer *),
                                              xmlref_string text)
{
    static const char mark[] = "\xEF\xBB\xBF";
    xmlref_buffer saved = {0}, first = {0}, second = {0};
    if (text.length < strlen(mark) || memcmp(text.data, mark, strlen(mark)) != 0)
        xmlref_buffer_append_text(&saved, mark);
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '\n')
            xmlref_buffer_append_text(&saved, " \r\n\r");
        xmlref_buffer_append(&saved, text.data + i, 1);
    }
    reader(text, &first);
    reader(xmlref_buffer_string(&saved), &second);
    require(xmlref_string_equal(xmlref_buffer_string(&first), xmlref_buffer_string(&second)),
            "how a file is saved makes no difference");
    xmlref_buffer_free(&saved);
    xmlref_buffer_free(&first);
    xmlref_buffer_free(&second);
}

#endif
