/* No letter or digit is lost without a word: a repair of its own quotes it. */
#include "repair.h"

static bool says_something(xmlref_string text)
{
    for (size_t i = 0; i < text.length; i++)
        if ((signed char)text.data[i] < 0 || is_letter((uint8_t)text.data[i]) ||
            is_digit((uint8_t)text.data[i]))
            return true;
    return false;
}

static bool quote(xmlref_parser *parser, const char *at, const xmlref_string *parts, size_t count)
{
    repairer *state = state_of(parser);
    xmlref_buffer *text = &state->quoted;
    text->length = 0;
    for (size_t i = 0; i < count; i++)
        if (!append_string(parser, text, parts[i]))
            return false;
    for (size_t i = 0; i < text->length; i++)
        if (is_space(text->data[i]))
            text->data[i] = ' ';
    return !says_something(xmlref_buffer_string(text)) ||
           (append(parser, text, "", 1) &&
            NOTED(parser, xmlref_fault(parser, (fault){state->latest_rule, .at = at},
                                       "dropped '%s'", text->data)));
}

const char *xmlref_drop(xmlref_parser *parser, const char *start, const char *end)
{
    if (!end || end <= start)
        return end;
    if (!within_limit(parser, end))
        return NULL;
    xmlref_string text = span(start, end);
    /* Not before the fault, so that counting lines need not go to and fro. */
    const char *named = state_of(parser)->latest_place;
    return quote(parser, start < named && named <= end ? named : start, &text, 1) ? end : NULL;
}

bool xmlref_drop_parts(xmlref_parser *parser, const xmlref_string *parts, size_t count)
{
    return quote(parser, state_of(parser)->latest_place, parts, count);
}
