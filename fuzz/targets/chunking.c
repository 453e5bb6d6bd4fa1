/* Any cut gives the same trace and the same first error. */
#include "input.h"
#include "properties.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input;
    read_input(&input, data, size);
    input.setup.failing_allocation = 0;
    if (!input.setup.chunk) {
        uint32_t hash = input_hash(&input);
        input.setup.chunk = 1 + hash % 11;
        input.setup.flush = hash % 2; /* or else the parser joins small pieces */
    }
    require(holds_for_pieces(&input.setup), "the cuts make no difference");
    return 0;
}
