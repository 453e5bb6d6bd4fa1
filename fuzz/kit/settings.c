#include "kit/settings.h"

enum { LONGEST_STRETCH = 70000 };

xmlref_string take_document(xmlref_string *rest)
{
    const char *end = rest->data + rest->length, *mark = rest->data;
    while ((mark = memchr(mark, SETTING_MARK[0], (size_t)(end - mark))) &&
           (mark + 1 == end || mark[1] != SETTING_MARK[1]))
        mark++;
    xmlref_string part = {rest->data, mark ? (size_t)(mark - rest->data) : rest->length};
    size_t used = part.length + (mark ? strlen(SETTING_MARK) : 0);
    *rest = (xmlref_string){rest->data + used, rest->length - used};
    return part;
}

bool take_setting(xmlref_string *rest, char *letter, xmlref_string *value)
{
    while (rest->length) {
        xmlref_string part = take_document(rest);
        if (part.length) {
            *letter = *part.data;
            *value = (xmlref_string){part.data + 1, part.length - 1};
            return true;
        }
    }
    return false;
}

uint32_t setting_number(xmlref_string value)
{
    uint32_t result = 0;
    for (size_t i = 0; i < value.length && i < 5; i++) {
        if (value.data[i] < '0' || value.data[i] > '9')
            break;
        result = result * 10 + (uint32_t)(value.data[i] - '0');
    }
    return result;
}

xmlref_string stretch(xmlref_string document, uint32_t times)
{
    static xmlref_buffer stretched;
    const char *end = document.data + document.length;
    const char *open = memchr(document.data, '\v', document.length);
    const char *close = open ? memchr(open + 1, '\v', (size_t)(end - open - 1)) : NULL;
    if (!close || document.data == stretched.data)
        return document;
    stretched.length = 0;
    xmlref_buffer_append(&stretched, document.data, (size_t)(open - document.data));
    while (times-- && stretched.length < LONGEST_STRETCH)
        xmlref_buffer_append(&stretched, open + 1, (size_t)(close - open - 1));
    xmlref_buffer_append(&stretched, close + 1, (size_t)(end - close - 1));
    return xmlref_buffer_string(&stretched);
}
