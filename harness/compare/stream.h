/* What one side of a comparison reports, a little at a time: as projected events, or as bytes. */
#ifndef ASSAY_STREAM_H
#define ASSAY_STREAM_H

#include "compare/reference.h"
#include "run/judge.h"

typedef struct stream {
    xmlref_event event;  /* the latest */
    xmlref_string bytes; /* those in view; the caller takes them off the front */
    assay_reader reader;
    reference_reader reference; /* without a parser, if the stream is of a text */
    text_reader text;
    bool verbatim;
    xmlref_string piece; /* lines of `text` that can be read without those that follow */
    xmlref_buffer split, written;
    xmlref_writer *writer;
} stream;

/* A stream must not move. It is of a trace, or if that is NULL of the reference's reading of the
 * input. `kept_references` is as in assay_reader. */
void stream_open(stream *s, const long_text *trace, const asked_input *input, output_form form,
                 unsigned kept_references);

/* This one has only bytes, which are the text's own. */
void stream_open_verbatim(stream *s, long_text text);

void stream_close(stream *s);

/* Moves to the next event. At the end that is XMLREF_END_DOCUMENT, and so it is at a bad line, for
 * which assay_has_failed(&s->reader) holds. */
void stream_next(stream *s);

/* Brings at least so many bytes into view, or else all that are left and returns false. A stream is
 * read either by this or by stream_next. */
bool stream_view(stream *s, size_t least);

#endif
