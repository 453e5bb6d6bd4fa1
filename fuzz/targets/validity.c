/* The validator gives libxml2's verdict, finds the same problems in any pieces, and never passes a
 * document for want of memory. */
#include "input.h"
#include "peers.h"
#include "target.h"

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    (void)count, (void)arguments;
    enter_parser(PEER(libxml2));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input;
    read_input(&input, data, size);
    trial setup = input.setup;
    setup.validate = true;
    setup.chunk = setup.failing_allocation = 0;
    record whole = run_trial(&setup);

    setup.chunk = input.setup.chunk ? input.setup.chunk : 1 + hash_of(input.setup.document) % 16;
    record cut = run_trial(&setup);
    require(whole.valid == cut.valid && strcmp(whole.reports.data, cut.reports.data) == 0,
            "validity errors are the same for any pieces");

    setup.failing_allocation = 1 + hash_of(input.setup.document) % cut.allocations;
    record starved = run_trial(&setup);
    require(!whole.leaked && !starved.leaked, "the validator frees all that it allocates");
    require(whole.valid || !starved.valid, "a failed allocation makes no document valid");

    if (whole.rule == XMLREF_RULE_COUNT) {
        const char *claim = compare_input((xmlref_string){(const char *)data, size}, true);
        require(!claim, claim);
    }
    free_record(&whole);
    free_record(&cut);
    free_record(&starved);
    return 0;
}
