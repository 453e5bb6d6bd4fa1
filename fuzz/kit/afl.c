/* The mutator, as a library for AFL_CUSTOM_MUTATOR_LIBRARY. */
#include "fuzz/grammar.h"
#include "fuzz/mutator.h"

typedef struct state {
    uint64_t random;
    xmlref_buffer input;
} state;

state *afl_custom_init(void *afl, unsigned seed);
size_t afl_custom_fuzz(state *s, uint8_t *data, size_t size, uint8_t **out, uint8_t *other,
                       size_t other_size, size_t room);
void afl_custom_deinit(state *s);

state *afl_custom_init(void *afl, unsigned seed)
{
    (void)afl;
    static state only;
    only.random = seed;
    return &only;
}

size_t afl_custom_fuzz(state *s, uint8_t *data, size_t size, uint8_t **out, uint8_t *other,
                       size_t other_size, size_t room)
{
    (void)other, (void)other_size;
    s->input.length = 0;
    xmlref_buffer_append(&s->input, data, size);
    for (size_t changes = 1 + pick(&s->random, 4); changes--;)
        mutate(&s->input, &s->random);
    *out = (uint8_t *)s->input.data;
    return s->input.length < room ? s->input.length : room;
}

void afl_custom_deinit(state *s)
{
    xmlref_buffer_free(&s->input);
}
