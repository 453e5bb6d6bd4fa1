/* The mutator, as libFuzzer calls it. Half of the time libFuzzer's own mutations are used. */
#include "fuzz/grammar.h"
#include "fuzz/mutator.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    static xmlref_buffer input;
    uint64_t random = seed;
    input.length = 0;
    if (pick(&random, 2) && xmlref_buffer_append(&input, data, size))
        mutate(&input, &random);
    if (!input.length || input.length > room)
        return LLVMFuzzerMutate(data, size, room);
    memcpy(data, input.data, input.length);
    return input.length;
}
