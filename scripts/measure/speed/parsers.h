/* The parsers that the benchmark times, each doing the same work: every check on, namespaces on,
 * entities expanded, and every event delivered to a handler that adds up what it sees. */
#ifndef BENCH_PARSERS_H
#define BENCH_PARSERS_H

#include "xmlref/buffer.h"

/* The same for every parser that did the same work. */
typedef struct tally {
    size_t elements, text_bytes;
} tally;

typedef struct contender contender;

/* Parses the document in pieces of `chunk` bytes, or whole for 0. Returns false if it is refused.
 */
typedef bool parse_function(const contender *self, xmlref_string document, size_t chunk,
                            tally *seen);

struct contender {
    char name[32];
    parse_function *parse;
    void (*functions[8])(void); /* found in a peer's library */
    bool peer;                  /* it conforms, so the ratio is taken against it */
};

static inline xmlref_string take_piece(xmlref_string *rest, size_t chunk)
{
    xmlref_string piece = {rest->data, chunk && chunk < rest->length ? chunk : rest->length};
    rest->data += piece.length;
    rest->length -= piece.length;
    return piece;
}

/* The reference's, with the pull API first. The list ends with one that cannot parse. */
extern const contender interfaces[];

/* A peer is loaded at run time, so that several versions can be in one run. */
contender load_expat(const char *library);
contender load_libxml2(const char *library);

#endif
