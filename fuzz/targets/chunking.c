/* Any cut gives the same trace and the same first error. */
#include "input.h"
#include "properties.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input;
    read_input(&input, data, size);
    input.setup.failing_allocation = 0;
    if (!input.setup.chunk)
        input.setup.chunk = 1 + input_hash(&input) % 7;
    require(holds_for_pieces(&input.setup), "the cuts make no difference");
    return 0;
}
