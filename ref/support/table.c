/* The hash table. A small one is searched from its end; a larger one gains an index. */
#include "xmlref/table.h"

#include <unistd.h>

enum { SMALL_TABLE = 8, RECENT_SLOTS = 128 };
static const uint32_t NO_ENTRY = UINT32_MAX;

struct xmlref_table_index {
    uint64_t secret[2];
    size_t bucket_count;
    /* The entry last found for each value of a cheap digest. Documents repeat a few names, so most
     * searches end here, and input that defeats the digest only costs the real hash. */
    uint32_t recent[RECENT_SLOTS];
    /* The first entry of each chain, and then, for each entry, the one that it hides. A hidden
     * entry is on no chain, so a key added many times does not slow the search for another. */
    uint32_t buckets[];
};

static xmlref_table_entry *entries(const xmlref_table *table)
{
    return (xmlref_table_entry *)(void *)table->entries.data;
}

static uint64_t rotate(uint64_t word, int bits)
{
    return word << bits | word >> (64 - bits);
}

static inline void sip_round(uint64_t v[4])
{
    v[0] += v[1];
    v[2] += v[3];
    v[1] = rotate(v[1], 13) ^ v[0];
    v[3] = rotate(v[3], 16) ^ v[2];
    v[0] = rotate(v[0], 32) + v[3];
    v[2] += v[1];
    v[1] = rotate(v[1], 17) ^ v[2];
    v[3] = rotate(v[3], 21) ^ v[0];
    v[2] = rotate(v[2], 32);
}

/* SipHash-1-3, by Aumasson and Bernstein. */
static uint32_t hash(const uint64_t secret[2], xmlref_string key)
{
    uint64_t v[4] = {secret[0] ^ 0x736f6d6570736575, secret[1] ^ 0x646f72616e646f6d,
                     secret[0] ^ 0x6c7967656e657261, secret[1] ^ 0x7465646279746573};
    for (size_t done = 0; done <= key.length; done += 8) {
        uint64_t word = (uint64_t)key.length << 56;
        if (key.length - done >= 8)
            memcpy(&word, key.data + done, 8);
        else
            for (size_t i = 0; done + i < key.length; i++)
                word |= (uint64_t)(uint8_t)key.data[done + i] << 8 * i;
        v[3] ^= word;
        sip_round(v);
        v[0] ^= word;
    }
    v[2] ^= 0xFF;
    for (int i = 0; i < 3; i++)
        sip_round(v);
    return (uint32_t)(v[0] ^ v[1] ^ v[2] ^ v[3]);
}

static uint32_t *recent_slot(struct xmlref_table_index *index, xmlref_string key)
{
    const uint8_t *byte = (const uint8_t *)key.data;
    size_t length = key.length;
    size_t digest =
        length ? length * 11 + byte[0] * 5u + byte[length / 2] * 3u + byte[length - 1] : 0;
    return &index->recent[digest % RECENT_SLOTS];
}

static uint32_t *hidden_by(struct xmlref_table_index *index, size_t entry)
{
    return &index->buckets[index->bucket_count + entry];
}

static inline bool has_key(const xmlref_table *table, size_t entry, xmlref_string key)
{
    xmlref_string own = xmlref_table_key(table, entry);
    if (own.length != key.length)
        return false;
    if (key.length > 4)
        return memcmp(own.data, key.data, key.length) == 0;
    size_t same = 0;
    while (same < key.length && own.data[same] == key.data[same])
        same++;
    return same == key.length;
}

/* The link that leads to the entry with this key, or else the one that ends its chain. */
static inline uint32_t *link_to(xmlref_table *table, xmlref_string key, uint32_t key_hash)
{
    uint32_t *link = &table->index->buckets[key_hash & (table->index->bucket_count - 1)];
    while (*link != NO_ENTRY &&
           (entries(table)[*link].hash != key_hash || !has_key(table, *link, key)))
        link = &entries(table)[*link].next;
    return link;
}

static void link_entry(xmlref_table *table, size_t number)
{
    xmlref_table_entry *entry = &entries(table)[number];
    xmlref_string key = xmlref_table_key(table, number);
    entry->hash = hash(table->index->secret, key);
    uint32_t *link = link_to(table, key, entry->hash);
    *hidden_by(table->index, number) = *link;
    entry->next = *link == NO_ENTRY ? NO_ENTRY : entries(table)[*link].next;
    *link = *recent_slot(table->index, key) = (uint32_t)number;
}

static bool grow_index(xmlref_table *table)
{
    struct xmlref_table_index *old = table->index;
    size_t count = old ? old->bucket_count * 4 : 64;
    uint64_t secret[2];
    if (count > NO_ENTRY / 8 || getentropy(secret, sizeof secret) != 0)
        return false;
    size_t size = sizeof *old + 2 * count * sizeof *old->buckets;
    struct xmlref_table_index *index = xmlref_resize(table->allocator, old, size);
    if (!index)
        return false;
    memset(index, 0xFF, size);
    memcpy(index->secret, secret, sizeof secret);
    index->bucket_count = count;
    table->index = index;
    for (size_t i = 0; i < table->count; i++)
        link_entry(table, i);
    return true;
}

bool xmlref_table_add(xmlref_table *table, xmlref_string key, size_t value)
{
    xmlref_table_entry entry = {table->keys.length, key.length, value, 0, NO_ENTRY};
    table->entries.allocator = table->keys.allocator = table->allocator;
    bool full = table->count == (table->index ? table->index->bucket_count : SMALL_TABLE);
    if ((full && !grow_index(table)) || !xmlref_buffer_reserve(&table->entries, sizeof entry) ||
        !xmlref_buffer_append_string(&table->keys, key))
        return false;
    entries(table)[table->count++] = entry;
    table->entries.length += sizeof entry;
    if (table->index)
        link_entry(table, table->count - 1);
    return true;
}

size_t xmlref_table_find(xmlref_table *table, xmlref_string key)
{
    if (!table->index) {
        for (size_t i = table->count; i-- > 0;)
            if (has_key(table, i, key))
                return i;
        return XMLREF_ABSENT;
    }
    uint32_t *recent = recent_slot(table->index, key);
    if (*recent < table->count && has_key(table, *recent, key))
        return *recent;
    uint32_t found = *link_to(table, key, hash(table->index->secret, key));
    return found == NO_ENTRY ? XMLREF_ABSENT : (*recent = found);
}

void xmlref_table_truncate(xmlref_table *table, size_t count)
{
    while (table->count > count) {
        size_t last = --table->count;
        const xmlref_table_entry *entry = &entries(table)[last];
        if (table->index)
            *link_to(table, xmlref_table_key(table, last), entry->hash) =
                *hidden_by(table->index, last);
        table->keys.length = entry->key_start;
        table->entries.length -= sizeof *entry;
    }
}

void xmlref_table_free(xmlref_table *table)
{
    if (!table->entries.data)
        return;
    xmlref_buffer_free(&table->entries);
    xmlref_buffer_free(&table->keys);
    table->index = xmlref_resize(table->allocator, table->index, 0);
    table->count = 0;
}
