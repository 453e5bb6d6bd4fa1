#include "compare/stream.h"

#include "support/display.h"
#include "support/words.h"
#include "trace/line.h"

static const char TEXT_LINE[] = "text \"";

/* More than the keyword of a line, or an escaped character. */
enum { LOOK_AHEAD = 16 };

/* A piece of this length has an event that was not split, and that is worth keeping small. */
enum { LONG_PIECE = 1024 * 1024 };

void stream_open(stream *s, const long_text *trace, const asked_input *input, output_form form,
                 unsigned kept_references)
{
    *s = (stream){.bytes = {"", 0},
                  .reader.kept_references = kept_references,
                  .split = BUFFER,
                  .written = BUFFER};
    assay_begin(&s->reader, form.facets & ~(unsigned)ASSAY_ELEMENT_SPACE, form.format);
    if (trace)
        s->text = text_open(*trace);
    else
        reference_start(&s->reference, input);
}

void stream_open_verbatim(stream *s, long_text text)
{
    *s = (stream){.text = text_open(text), .verbatim = true};
    s->bytes = s->text.rest;
}

void stream_close(stream *s)
{
    if (s->reference.parser)
        reference_end(&s->reference);
    text_close(&s->text);
    assay_reader_free(&s->reader);
    xmlref_writer_free(s->writer);
    xmlref_buffer_free(&s->split);
    xmlref_buffer_free(&s->written);
}

/* The length of the lines before the last event that begins in `text`. */
static size_t whole_events(xmlref_string text)
{
    for (size_t end = text.length > LOOK_AHEAD ? text.length - LOOK_AHEAD : 0; end; end--)
        if (text.data[end - 1] == '\n' && text.data[end] != '\n' &&
            !assay_is_at_attribute((xmlref_string){text.data + end, LOOK_AHEAD}))
            return end;
    return 0;
}

static bool is_inside_character(const char *p)
{
    return is_continuation(*p) ||
           (p[0] == '\\' && p[1] == 'u' && (p[2] | 0x20) == 'd' && (p[3] | 0x20) >= 'c');
}

/* A line of text can be as long as the document, so its start is made a line of its own. */
static bool split_text(stream *s)
{
    xmlref_string *rest = &s->text.rest;
    size_t opening = strlen(TEXT_LINE), end = opening;
    if (!begins_with(*rest, TEXT_LINE))
        return false;
    for (size_t i = end; i + LOOK_AHEAD < rest->length && rest->data[i] != '"';) {
        if (!is_inside_character(rest->data + i))
            end = i;
        i += rest->data[i] != '\\' ? 1 : rest->data[i + 1] == 'u' ? strlen("\\u0000") : 2;
    }
    if (end == opening)
        return false;
    s->split.length = 0;
    xmlref_buffer_append(&s->split, rest->data, end);
    xmlref_buffer_append_text(&s->split, "\"");
    s->piece = xmlref_buffer_string(&s->split);
    advance(rest, end - opening);
    memcpy((char *)rest->data, TEXT_LINE, opening);
    return true;
}

static void take_piece(stream *s)
{
    xmlref_string *rest = &s->text.rest;
    size_t length = 0;
    while (!s->text.whole && !(length = whole_events(*rest))) {
        if (split_text(s))
            return;
        if (rest->length > LONG_PIECE)
            rest->length = assay_shorten_escapes((char *)rest->data, rest->length);
        text_read_more(&s->text);
    }
    s->piece = (xmlref_string){rest->data, s->text.whole ? rest->length : length};
    advance(rest, s->piece.length);
    s->reader.overwrites = s->text.file && s->piece.length > LONG_PIECE;
}

static void read_event(stream *s)
{
    do {
        if (!s->piece.length)
            take_piece(s);
        if (!assay_read_event(&s->reader, &s->piece, &s->event)) {
            s->event.type = XMLREF_END_DOCUMENT;
            return;
        }
    } while (s->event.type == XMLREF_END_DOCUMENT && (!s->text.whole || s->text.rest.length));
}

void stream_next(stream *s)
{
    do {
        if (s->reference.parser)
            s->event = *xmlref_next(s->reference.parser);
        else
            read_event(s);
    } while (!assay_project(&s->reader, &s->event));
    if (s->event.type <= XMLREF_ERROR)
        s->event.type = XMLREF_END_DOCUMENT;
}

static void write_more(stream *s, size_t least)
{
    if (!s->writer)
        s->writer = xmlref_writer_new(s->reader.format, &s->written);
    if (s->written.data)
        memmove(s->written.data, s->bytes.data, s->written.length = s->bytes.length);
    while (s->written.length < least && s->event.type != XMLREF_END_DOCUMENT) {
        stream_next(s);
        xmlref_write(s->writer, &s->event);
    }
    s->bytes = xmlref_buffer_string(&s->written);
}

bool stream_view(stream *s, size_t least)
{
    if (s->bytes.length >= least)
        return true;
    if (!s->verbatim) {
        write_more(s, least);
    } else {
        for (s->text.rest = s->bytes; s->text.rest.length < least && !s->text.whole;)
            text_read_more(&s->text);
        s->bytes = s->text.rest;
    }
    return s->bytes.length >= least;
}
