/* gzip, undone by zlib a piece at a time. gzread would wait on a pipe until its buffer was full,
 * and cannot take the pieces of a response. */
#ifndef XMLREF_GZIP_UNPACK_H
#define XMLREF_GZIP_UNPACK_H

#define ZLIB_CONST
#include <zlib.h>

#include "xmlref/buffer.h"

#define GZIP_MAGIC "\x1F\x8B"

typedef enum packing {
    PACKING_UNKNOWN, /* gzip if the bytes begin as that does, and otherwise none */
    PACKING_NONE,
    PACKING_WRAPPED, /* deflate in the wrapper of gzip or zlib */
    PACKING_BARE     /* deflate alone */
} packing;

typedef struct unpacker {
    /* Set these, and the rest to zeros. `take` gets no empty piece, and returns false to stop. */
    packing form;
    bool (*take)(void *user, xmlref_string bytes);
    void *user;

    const char *fault; /* what is wrong with the data, or NULL */
    z_stream stream;
    bool holds_first_byte, began, unfinished;
} unpacker;

/* These return false after a fault, or if `take` did. */
bool xmlref_unpack(unpacker *job, xmlref_string bytes);
bool xmlref_unpack_end(unpacker *job);

void xmlref_unpacker_free(unpacker *job);

#endif
