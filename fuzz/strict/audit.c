#include "strict/audit.h"

#include "target.h"

void audit_string(xmlref_string text)
{
    for (size_t at = 0; at < text.length;) {
        uint64_t word = 0, ones = 0x0101010101010101;
        if (text.length - at >= sizeof word)
            memcpy(&word, text.data + at, sizeof word);
        if (!((word | (word - ones)) & ones << 7)) { /* eight bytes from 1 to 127 */
            at += sizeof word;
            continue;
        }
        uint32_t c = (uint8_t)text.data[at];
        int length = c < 0x80 ? 1 : xmlref_utf8_read(text.data + at, text.length - at, &c);
        require(length > 0 && c, "a string is UTF-8 with no NUL");
        at += (size_t)length;
    }
}

void audit_start(audit *a, xmlref_string name)
{
    audit_string(name);
    a->roots += !a->open->length;
    require(name.length && a->roots == 1, "an element has a name and is within the one root");
    xmlref_buffer_append_string(a->open, name);
    xmlref_buffer_append(a->open, &name.length, sizeof name.length);
}

void audit_end(audit *a, xmlref_string name)
{
    xmlref_string started;
    require(a->open->length, "an element that ends has started");
    a->open->length -= sizeof started.length;
    memcpy(&started.length, a->open->data + a->open->length, sizeof started.length);
    a->open->length -= started.length;
    started.data = a->open->data + a->open->length;
    require(xmlref_string_equal(started, name), "an element ends under the name it started with");
}

void audit_text(const audit *a, xmlref_string text)
{
    audit_string(text);
    require(text.length && a->open->length, "text is not empty and is within the root");
}

void *audit_resize(void *user, void *block, size_t size)
{
    audit *a = user;
    if (!size) {
        a->blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (++a->allocations == a->setup->failing_allocation)
        return NULL;
    a->blocks += !block;
    return realloc(block, size);
}

xmlref_string audit_entity(const audit *a, const char *system_id)
{
    return a->setup->entities[(uint8_t)*system_id % TRIAL_ENTITIES];
}
