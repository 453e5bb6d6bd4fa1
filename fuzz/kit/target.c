/* The entry points of a target for someone's own driver. */
#include <unistd.h>

#include "kit/comparison.h"
#include "support/memory.h"
#include "target.h"

extern const assay_driver xmlassay_driver;

/* A fuzzing service copies the files that lie beside a target, and sets no variables. */
static const char *find_file(const char *variable, const char *program, const char *extension)
{
    const char *named = getenv(variable), *beside = keep_format("%s.%s", program, extension);
    if (named)
        return *named ? named : NULL;
    return access(beside, F_OK) == 0 ? beside : NULL;
}

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    (void)count;
    enter_parser((entrant){.driver = &xmlassay_driver,
                           .profile = find_file("XMLASSAY_PROFILE", **arguments, "profile"),
                           .baseline = find_file("XMLASSAY_BASELINE", **arguments, "baseline")});
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *claim = compare_input((xmlref_string){size ? (const char *)data : "", size}, false);
    require(!claim, claim);
    return 0;
}
