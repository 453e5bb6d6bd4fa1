/* The reference, expat and libxml2 give the same verdict and the same trace. */
#include "peers.h"
#include "target.h"

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    (void)count, (void)arguments;
    enter_parser(PEER(expat));
    enter_parser(PEER(libxml2));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *claim = compare_input((xmlref_string){size ? (const char *)data : "", size}, false);
    require(!claim, claim);
    return 0;
}
