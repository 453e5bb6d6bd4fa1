/* A small document needs a dozen small blocks, and getting and freeing them would cost a fifth of
 * its parse. So the first blocks are cut from spare room after the parser itself. */
#ifndef XMLREF_ARENA_H
#define XMLREF_ARENA_H

#include "xmlref/buffer.h"

/* A sanitizer must see each block, and a test must be able to refuse each. */
#ifdef XMLREF_NO_ARENA
enum { ARENA_SIZE = 0 };
#else
enum { ARENA_SIZE = 8192 };
#endif

typedef struct arena {
    xmlref_allocator allocator;    /* the one to use */
    const xmlref_allocator *outer; /* for a block that does not fit, or grows */
    char *start;
    size_t used, size;
} arena;

/* `start` is aligned as malloc's blocks are, and `size` is a multiple of that. */
void xmlref_arena_init(arena *room, const xmlref_allocator *outer, void *start, size_t size);

#endif
