/* Frames, of which the adapter protocol and the suite file are made: a name, a space, a decimal
 * byte count and a line feed, then that many bytes and another line feed. */
#ifndef ASSAY_FRAME_H
#define ASSAY_FRAME_H

#include "xmlref/buffer.h"

typedef struct assay_frame {
    xmlref_string name, content;
} assay_frame;

typedef enum assay_frame_status {
    ASSAY_FRAME_WHOLE,
    ASSAY_FRAME_SHORT,      /* a good start; `content.length` is the count, if that has come */
    ASSAY_FRAME_BAD_HEADER, /* not a name, a space, a count and a line feed */
    ASSAY_FRAME_BAD_END     /* no line feed where the count says that the content ends */
} assay_frame_status;

/* Reads the frame at the start of `input`, and moves `input` past it if it is whole. */
assay_frame_status assay_frame_read(xmlref_string *input, assay_frame *frame);

void assay_frame_write(xmlref_buffer *out, const char *name, xmlref_string content);

/* Writes no frame when `text` is NULL or empty. */
void assay_frame_write_text(xmlref_buffer *out, const char *name, const char *text);

/* The content of a whole frame in writable memory, as a C string: its line feed becomes a NUL. */
static inline const char *assay_frame_text(const assay_frame *frame)
{
    ((char *)frame->content.data)[frame->content.length] = '\0';
    return frame->content.data;
}

/* Takes the first word off a list that spaces or tabs separate. Returns false at the end, and for
 * a list that is NULL. */
bool assay_next_word(const char **list, xmlref_string *word);
bool assay_has_word(const char *list, const char *word);

#endif
