/* Output that is handed on as it grows, since it can be many times as long as the feed. */
#ifndef XMLREF_SINK_H
#define XMLREF_SINK_H

#include "support/words.h"

enum { SINK_SIZE = 16384, SLICE_SIZE = 16384 };

typedef struct sink {
    xmlref_buffer *out;
    void (*drain)(void *user, xmlref_buffer *out); /* empties it; NULL lets it grow */
    void *user;
} sink;

static inline void put(const sink *to, const char *text)
{
    xmlref_buffer_append_text(to->out, text);
}

static inline void settle(const sink *to)
{
    if (to->drain && to->out->length >= SINK_SIZE)
        to->drain(to->user, to->out);
}

static inline void put_escaped(const sink *to, xmlref_string text,
                               void escape(xmlref_buffer *out, xmlref_string text))
{
    do {
        size_t length = text.length < SLICE_SIZE ? text.length : SLICE_SIZE;
        for (int i = 0; i < 3 && length < text.length && is_continuation(text.data[length]); i++)
            length++;
        escape(to->out, (xmlref_string){text.data, length});
        settle(to);
        text = (xmlref_string){length ? text.data + length : text.data, text.length - length};
    } while (text.length);
}

#endif
