/* A response's Content-Encoding. libcurl's own decoding takes a stream that stops short for a whole
 * one, and undoes layer within layer with no regard for the timeout. */
#ifndef XMLREF_FETCH_DECOMPRESS_H
#define XMLREF_FETCH_DECOMPRESS_H

#define ZLIB_CONST
#include <zlib.h>

#include "transfer.h"

/* A decompression of zeros has seen no bytes. */
typedef struct decompression {
    z_stream stream;
    bool began, compressed, unfinished;
} decompression;

/* Gives a piece of the body, which is not empty, to the exchange. Returns false if that wants no
 * more, or the request has failed. */
bool xmlref_decompress(decompression *job, exchange *hop, xmlref_string bytes);

/* Frees it. If the body is said to be `whole` and its stream is not, the request fails. */
void xmlref_decompression_end(decompression *job, exchange *hop, bool whole);

#endif
