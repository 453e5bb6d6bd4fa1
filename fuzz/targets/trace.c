/* Whatever an adapter sends as a trace is refused with a reason, or has a normal form that
 * normalising leaves as it is. The last two bytes choose facets to leave out. */
#include "trace/trace.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    xmlref_string trace = {(const char *)data, size - 2};
    unsigned facets = ASSAY_ALL_FACETS & ~((unsigned)data[size - 2] << 7 | data[size - 1] >> 1);
    assay_reader reader = {0};
    xmlref_buffer first = {0}, second = {0};
    if (assay_normalise(&reader, trace, facets, XMLREF_TRACE, &first)) {
        require(
            assay_normalise(&reader, xmlref_buffer_string(&first), facets, XMLREF_TRACE, &second),
            "a normal form can be read");
        /* Two ill-formed names can become one, and then the second declaration no longer binds. */
        require(
            memmem(xmlref_buffer_string(&first).data, first.length, "\\ufffd", 6) ||
                xmlref_string_equal(xmlref_buffer_string(&first), xmlref_buffer_string(&second)),
            "a normal form is its own normal form");
        require(assay_normalise(&reader, trace, facets & ~ASSAY_PREFIXES, XMLREF_TRACE, &second) &&
                    assay_normalise(&reader, trace, facets, XMLREF_CANONICAL_NOTATIONS, &second) &&
                    assay_character_data(&reader, trace, &second),
                "a trace that can be read has every form");
    } else {
        require(reader.bad_line.data && *reader.mistake, "a refusal names a line and a reason");
    }
    assay_reader_free(&reader);
    xmlref_buffer_free(&first);
    xmlref_buffer_free(&second);
    return 0;
}
