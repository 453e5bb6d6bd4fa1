/* A baseline is read the same however it was saved, and its ids survive being written again. */
#include "run/baseline.h"
#include "run/braces.h"
#include "saved.h"
#include "target.h"

static void require_ids_survive(const baseline *known)
{
    xmlref_buffer words = BUFFER, expanded = BUFFER;
    xmlref_table ids = TABLE;
    for (size_t i = 0; i < known->count; i++) {
        ++*table_slot(&ids, xmlref_string_of(known->entries[i].id));
        append_escaped_id(&words, known->entries[i].id);
        xmlref_buffer_append(&words, "", 1);
    }
    braces_compress(&words);
    for (size_t at = 0; at < words.length; at += strlen(words.data + at) + 1)
        require(!braces_expand(xmlref_string_of(words.data + at), &expanded),
                "written braces pair");
    size_t count = 0;
    for (size_t at = 0, length; at < expanded.length; at += length + 1, count++) {
        char *id = expanded.data + at;
        length = strlen(id);
        require(unescape_id(id) && (*table_slot(&ids, xmlref_string_of(id)))--,
                "written ids stand for no others");
    }
    require(count == known->count, "written ids stand for all of them");
    xmlref_buffer_free(&words);
    xmlref_buffer_free(&expanded);
    xmlref_table_free(&ids);
}

static void describe(xmlref_string text, xmlref_buffer *out)
{
    baseline known;
    if (baseline_read(&known, "baseline", text)) {
        xmlref_buffer_format(out, "%u %u\n", known.version, known.edition);
        for (size_t i = 0; i < known.count; i++) {
            const baseline_entry *entry = &known.entries[i];
            xmlref_buffer_format(out, "%s %d %d %x %s\n", entry->id, entry->kind, entry->observed,
                                 entry->fingerprint, known.blocks[entry->block].reason);
        }
        require_ids_survive(&known);
    }
    baseline_free(&known);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    require_same_however_saved(describe, (xmlref_string){(const char *)data, size});
    free_kept();
    return 0;
}
