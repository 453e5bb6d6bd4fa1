/* Any options, external entities and failing allocation. */
#include "input.h"
#include "properties.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input;
    read_input(&input, data, size);
    require(holds_for_failing_allocation(&input.setup), "a failed allocation is handled");
    return 0;
}
