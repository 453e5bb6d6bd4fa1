/* Removing bytes alone gets stuck on a start tag and its end tag, which can only go together. So
 * this looks for tags, loosely: the document need not be well-formed, and a wrong guess only costs
 * one try. */
#include "compare/shrink.h"

enum { SHORT_RUN = 24, SMALL_DOCUMENT = 2048 };

/* Places and lengths count code units, so that UTF-16 stays aligned. */
typedef struct shrinker {
    xmlref_buffer *document, candidate;
    size_t width, low_byte;
    property_function *holds;
    void *user;
} shrinker;

typedef struct span {
    size_t start, end;
} span;

static size_t length(const shrinker *s)
{
    return s->document->length / s->width;
}

static char unit(const shrinker *s, size_t place)
{
    return place < length(s) ? s->document->data[place * s->width + s->low_byte] : '\0';
}

static size_t find(const shrinker *s, size_t place, char wanted)
{
    while (place < length(s) && unit(s, place) != wanted)
        place++;
    return place;
}

/* A value may hold a '>'. */
static size_t tag_end(const shrinker *s, size_t start)
{
    size_t close = start;
    for (char c; close < length(s) && (c = unit(s, close)) != '>'; close++) {
        size_t end = close + 2;
        char quote = unit(s, close + 1);
        if (c != '=' || (quote != '"' && quote != '\''))
            continue;
        while (end < length(s) && unit(s, end) != quote && unit(s, end) != '<')
            end++;
        close = unit(s, end) == quote ? end : close;
    }
    return close + (close < length(s));
}

/* 1 for a start tag, -1 for an end tag, and 0 for other markup. */
static int nesting(const shrinker *s, span tag)
{
    char second = unit(s, tag.start + 1);
    if (second == '/')
        return -1;
    return second != '!' && second != '?' && tag.end > 1 && unit(s, tag.end - 2) != '/';
}

/* Takes the document without the two spans, if the property holds for it. */
static bool try_without(shrinker *s, span first, span second)
{
    const char *bytes = s->document->data;
    xmlref_buffer *candidate = &s->candidate;
    candidate->length = 0;
    xmlref_buffer_append(candidate, bytes, first.start * s->width);
    xmlref_buffer_append(candidate, bytes + first.end * s->width,
                         (second.start - first.end) * s->width);
    xmlref_buffer_append(candidate, bytes + second.end * s->width,
                         s->document->length - second.end * s->width);
    if (!s->holds(s->user, xmlref_buffer_string(candidate)))
        return false;
    xmlref_buffer old = *s->document;
    *s->document = *candidate;
    *candidate = old;
    return true;
}

static bool try_without_run(shrinker *s, size_t start, size_t end)
{
    return try_without(s, (span){start, end}, (span){end, end});
}

/* The last tag of the siblings from `start` that come to `least` units, or of all of them if they
 * are fewer. Its end is 0 if even the first does not end within `most` units. */
static span last_sibling_tag(const shrinker *s, size_t start, size_t least, size_t most)
{
    span last = {0, 0};
    long depth = 0;
    for (size_t place = start; place < length(s) && place - start < most;) {
        span tag = {place, tag_end(s, place)};
        if ((depth += nesting(s, tag)) < 0)
            break;
        if (depth == 0)
            last = tag;
        if (depth == 0 && tag.end - start >= least)
            break;
        place = find(s, tag.end, '<');
    }
    return last;
}

static void remove_siblings(shrinker *s, size_t size)
{
    for (size_t place = 0; (place = find(s, place, '<')) < length(s);) {
        size_t end = last_sibling_tag(s, place, size, 2 * size).end;
        if (!end)
            place++;
        else if (end - place < size / 2 || !try_without_run(s, place, end))
            place = end;
    }
}

/* Markup within a literal is no sibling of any other. */
static void remove_markup(shrinker *s)
{
    for (size_t place = 0; (place = find(s, place, '<')) < length(s);)
        place += !try_without_run(s, place, tag_end(s, place));
}

static void remove_runs(shrinker *s, size_t size, size_t step)
{
    for (size_t place = 0; place + size <= length(s);)
        if (!try_without_run(s, place, place + size))
            place += step;
}

/* Removes both tags of an element, or else one character of its name from both. */
static bool simplify_element(shrinker *s, size_t start)
{
    span open = {start, tag_end(s, start)};
    if (nesting(s, open) != 1)
        return false;
    span close = last_sibling_tag(s, start, 0, SIZE_MAX);
    if (close.start < open.end)
        return false;
    if (try_without(s, open, close))
        return true;
    for (size_t i = 1; start + i < open.end && close.start + i + 2 < close.end; i++)
        if (try_without(s, (span){start + i, start + i + 1},
                        (span){close.start + i + 1, close.start + i + 2}))
            return true;
    return false;
}

void shrink(xmlref_buffer *document, property_function *holds, void *user)
{
    shrinker s = {document, BUFFER, 1, 0, holds, user};
    const uint8_t *bytes = (const uint8_t *)buffer_text(document);
    if (document->length >= 2 && (!bytes[0] || !bytes[1] || bytes[0] + bytes[1] == 0xFE + 0xFF)) {
        s.width = 2;
        s.low_byte = !bytes[0] || bytes[0] == 0xFE;
    }
    for (size_t before = SIZE_MAX; document->length < before;) {
        before = document->length;
        for (size_t size = length(&s); size > 1; size /= 2)
            remove_siblings(&s, size);
        for (size_t place = 0; (place = find(&s, place, '<')) < length(&s);)
            place += !simplify_element(&s, place);
        if (length(&s) <= SMALL_DOCUMENT)
            remove_markup(&s);
        for (size_t size = length(&s) / 2; size > 0; size /= 2)
            remove_runs(&s, size, size);
        for (size_t size = SHORT_RUN; size > 1 && length(&s) <= SMALL_DOCUMENT; size--)
            remove_runs(&s, size, 1);
    }
    xmlref_buffer_free(&s.candidate);
}
