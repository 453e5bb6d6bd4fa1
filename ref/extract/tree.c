#include "tree.h"

void *xmlref_memo_slots(tree *held, memo *kept, size_t size)
{
    if (kept->round != held->round) {
        if (!xmlref_buffer_reserve(&kept->slots, size)) {
            held->failed = true;
            return NULL;
        }
        memset(kept->slots.data, 0, size);
        kept->round = held->round;
    }
    return kept->slots.data;
}

/* Moves a value down to the end of what is kept of its buffer. */
static void keep_value(xmlref_buffer *store, size_t *kept, node *owner)
{
    size_t length = owner->stop - owner->start;
    if (length && owner->start != *kept)
        memmove(store->data + *kept, store->data + owner->start, length);
    owner->start = *kept;
    owner->stop = *kept += length;
}

typedef struct pruning {
    size_t text, values; /* the bytes kept so far */
    uint32_t within;     /* the nodes before this one lie in the latest text kept */
    size_t shift;        /* how far that has moved */
} pruning;

static void keep_text(tree *held, pruning *job, uint32_t number, bool needed)
{
    node *at = node_at(held, number);
    if (at->kind != ELEMENT && at->kind != TEXT) {
        keep_value(&held->values, &job->values, at);
    } else if (number < job->within) {
        at->start -= job->shift;
        at->stop -= job->shift;
    } else if (needed) {
        job->within = at->end;
        job->shift = at->start - job->text;
        keep_value(&held->text, &job->text, at);
    } else {
        at->start = at->stop = job->text;
    }
}

void xmlref_prune(tree *held, uint32_t cursor)
{
    uint32_t count = count_nodes(held), kept = 0, ancestors = 0;
    pruning job = {0};
    if (!xmlref_buffer_reserve(&held->new_numbers, ((size_t)count + 1) * sizeof count))
        return;
    uint32_t *new_numbers = ITEMS(&held->new_numbers, uint32_t);
    for (uint32_t number = 0; number < count;) {
        node *at = node_at(held, number);
        bool ahead = number >= cursor, around = !ahead && (at->open || at->end > cursor);
        ancestors += around && at->kind == ELEMENT;
        new_numbers[number] = kept;
        if (!ahead && !around && at->need >= ancestors) {
            number = at->end;
            continue;
        }
        keep_text(held, &job, number++, at->text_need < (ahead ? UNNEEDED : ancestors));
        *node_at(held, kept++) = *at;
    }
    new_numbers[count] = kept;
    for (node *at = node_at(held, 0); at < node_at(held, kept); at++) {
        at->parent = new_numbers[at->parent];
        at->end = new_numbers[at->end];
    }
    held->nodes.length = kept * sizeof(node);
    held->text.length = job.text;
    held->values.length = job.values;
}
