/* A baseline is read the same however it was saved, and excuses each id that it lists. */
#include "run/baseline.h"
#include "contain.h"
#include "target.h"

static void describe(xmlref_string text, xmlref_buffer *out)
{
    baseline known = baseline_read("baseline", text);
    for (const baseline_entry *entry = known.entries; entry < known.entries + known.count;
         entry++) {
        xmlref_buffer_format(out, "%s %d %s\n", entry->pattern, entry->observed, entry->reason);
        require(baseline_excuse(&known, entry->pattern, entry->observed) == entry,
                "an entry excuses its own id");
    }
    require(!baseline_excuse(&known, "an id", ASSAY_OUTCOME_COUNT),
            "an outcome that is not listed is not excused");
    baseline_free(&known);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    require_same_however_saved(describe, (xmlref_string){(const char *)data, size});
    return 0;
}
