/* One of the allocations that the parse makes fails, in strict or liberal mode. */
#include "input.h"
#include "properties.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input;
    read_input(&input, data, size);
    if (!input.setup.failing_allocation) {
        record sound = run_trial(&input.setup);
        input.setup.failing_allocation = 1 + hash_of(input.setup.document) % sound.allocations;
        free_record(&sound);
    }
    require(holds_for_failing_allocation(&input.setup), "a failed allocation is handled");
    return 0;
}
