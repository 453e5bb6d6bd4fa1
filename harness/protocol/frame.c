#include "protocol/frame.h"

enum { LONGEST_NAME = 32, LONGEST_COUNT = 12 };

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

assay_frame_status assay_frame_read(xmlref_string *input, assay_frame *frame)
{
    *frame = (assay_frame){{input->data, 0}, {NULL, 0}};
    if (!input->length)
        return ASSAY_FRAME_SHORT;
    const char *p = input->data, *end = p + input->length;
    while (p < end && p - input->data < LONGEST_NAME &&
           ((*p >= 'a' && *p <= 'z') || *p == '-' || is_digit(*p)))
        p++;
    if (p == end)
        return ASSAY_FRAME_SHORT;
    frame->name.length = (size_t)(p - input->data);
    if (!frame->name.length || *p++ != ' ')
        return ASSAY_FRAME_BAD_HEADER;

    const char *digits = p;
    uint64_t count = 0;
    while (p < end && p - digits < LONGEST_COUNT && is_digit(*p))
        count = count * 10 + (uint64_t)(*p++ - '0');
    if (p == end)
        return ASSAY_FRAME_SHORT;
    if (p == digits || *p++ != '\n' || count > SIZE_MAX / 2)
        return ASSAY_FRAME_BAD_HEADER;

    frame->content = (xmlref_string){p, (size_t)count};
    if ((size_t)(end - p) <= count)
        return ASSAY_FRAME_SHORT;
    if (p[count] != '\n')
        return ASSAY_FRAME_BAD_END;
    p += count + 1;
    *input = (xmlref_string){p, (size_t)(end - p)};
    return ASSAY_FRAME_WHOLE;
}

void assay_frame_write(xmlref_buffer *out, const char *name, xmlref_string content)
{
    char count[24], *end = count + sizeof count, *p = end;
    size_t rest = content.length;
    *--p = '\n';
    do
        *--p = (char)('0' + rest % 10);
    while (rest /= 10);
    *--p = ' ';
    xmlref_buffer_append_text(out, name);
    xmlref_buffer_append(out, p, (size_t)(end - p));
    xmlref_buffer_append_string(out, content);
    xmlref_buffer_append_text(out, "\n");
}

void assay_frame_write_text(xmlref_buffer *out, const char *name, const char *text)
{
    if (text && *text)
        assay_frame_write(out, name, xmlref_string_of(text));
}

bool assay_next_word(const char **list, xmlref_string *word)
{
    if (!*list)
        return false;
    word->data = *list + strspn(*list, " \t");
    word->length = strcspn(word->data, " \t");
    *list = word->data + word->length;
    return word->length > 0;
}

bool assay_has_word(const char *list, const char *word)
{
    for (xmlref_string next; assay_next_word(&list, &next);)
        if (xmlref_string_is(next, word))
            return true;
    return false;
}
