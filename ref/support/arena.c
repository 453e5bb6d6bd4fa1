#include "arena.h"

enum { ALIGNMENT = _Alignof(max_align_t) };

static void *resize(void *user, void *block, size_t size)
{
    arena *room = user;
    size_t offset = (uintptr_t)block - (uintptr_t)room->start;
    if (block ? offset >= room->used : size > room->size - room->used)
        return xmlref_resize(room->outer, block, size);
    if (!block) {
        block = room->start + room->used;
        room->used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        return block;
    }
    /* The block's length is not kept, so some of those after it may be copied too. */
    size_t rest = room->used - offset;
    void *moved = size ? xmlref_resize(room->outer, NULL, size) : NULL;
    return moved ? memcpy(moved, block, size < rest ? size : rest) : NULL;
}

void xmlref_arena_init(arena *room, const xmlref_allocator *outer, void *start, size_t size)
{
    *room = (arena){{resize, room}, outer, start, 0, size};
}
