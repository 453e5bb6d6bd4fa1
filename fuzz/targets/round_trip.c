/* Written output parses to the same content. */
#include "input.h"
#include "properties.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input;
    read_input(&input, data, size);
    input.setup.failing_allocation = 0;
    require(holds_for_round_trip(&input.setup), "the output reads back");
    return 0;
}
