/* The invariants of liberal mode. */
#include "input.h"
#include "properties.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input;
    read_input(&input, data, size);
    input.setup.failing_allocation = 0;
    require(holds_for_liberal_mode(&input.setup), "liberal mode keeps its invariants");
    return 0;
}
