/* One strict parse with any options, external entities and failing allocation. It keeps no trace,
 * which makes it the quickest target. */
#include "input.h"
#include "strict/audit.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static xmlref_buffer open;
    fuzz_input input;
    read_input(&input, data, size);
    open.length = 0;
    audit a = {.setup = &input.setup, .open = &open};
    audit_verdict verdict = parse_audited(&a);
    size_t failing = input.setup.failing_allocation;
    require(verdict != ACCEPTED || (a.roots && !open.length), "an accepted document is whole");
    require((verdict == OUT_OF_MEMORY) == (failing && failing <= a.allocations),
            "a failed allocation is the error");
    require(!a.blocks, "every block is freed");
    return 0;
}
