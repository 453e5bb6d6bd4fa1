/* The reference, expat and libxml2 give the same verdict and the same trace. With XMLASSAY_EXPLAIN
 * in the environment, it prints which known divergences each input meets. */
#include "differential/compare.h"
#include "input.h"
#include "target.h"

static void compare_with(const peer *other, const trial *setup)
{
    static comparison result;
    bool agreed = agrees(other, setup, &result);
    if (!agreed || getenv("XMLASSAY_EXPLAIN"))
        fprintf(stderr, "%s %s, known:%s\n", other->name, other->driver->version(),
                result.excused.data);
    if (!agreed)
        fprintf(stderr, "--- xmlref\n%.500s\n--- %s\n%.500s\n", result.ours.data, other->name,
                result.theirs.data);
    require(agreed, result.cause.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input;
    read_input(&input, data, size);
    compare_with(&expat_peer, &input.setup);
    compare_with(&libxml2_peer, &input.setup);
    return 0;
}
