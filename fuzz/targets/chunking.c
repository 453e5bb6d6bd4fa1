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
        uint32_t hash = hash_of(input.setup.document);
        input.setup.chunk = 1 + hash % 11;
        /* Without a flush the parser joins small pieces. */
        input.setup.flush = hash % 2 && input.setup.document.length <= LONGEST_FLUSHED;
    }
    require(holds_for_pieces(&input.setup), "the cuts make no difference");
    return 0;
}
