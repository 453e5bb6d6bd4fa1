#include "entries.h"

#include "date.h"
#include "link.h"

static slot *slot_of(const entry_store *store, size_t entry, int field)
{
    return (slot *)(void *)store->slots.data + entry * SLOTS + field;
}

static xmlref_string value_of(const entry_store *store, const slot *from)
{
    return (xmlref_string){from->length ? store->strings.data + from->start : NULL, from->length};
}

static void store_value(entry_store *store, slot *to, xmlref_string value)
{
    to->start = store->strings.length;
    to->length = xmlref_buffer_append_string(&store->strings, value) ? value.length : 0;
}

void xmlref_open_entries(entry_store *store, const xmlref_allocator *allocator)
{
    const xmlref_buffer empty = {.allocator = allocator};
    *store = (entry_store){empty, empty, empty, empty};
    xmlref_add_entry(store);
}

void xmlref_close_entries(entry_store *store)
{
    xmlref_buffer_free(&store->slots);
    xmlref_buffer_free(&store->strings);
    xmlref_buffer_free(&store->scratch);
    xmlref_buffer_free(&store->finished);
}

bool xmlref_entries_failed(const entry_store *store)
{
    return store->slots.failed || store->strings.failed || store->scratch.failed ||
           store->finished.failed;
}

size_t xmlref_add_entry(entry_store *store)
{
    static const slot empty[SLOTS];
    return xmlref_buffer_append(&store->slots, empty, sizeof empty)
               ? store->slots.length / sizeof empty - 1
               : 0;
}

bool xmlref_field_is_open(const entry_store *store, size_t entry, int field, unsigned rank)
{
    const slot *held = slot_of(store, entry, field);
    return !held->length || rank < held->rank;
}

void xmlref_offer_field(entry_store *store, size_t entry, int field, xmlref_string value,
                        unsigned rank, bool unusable)
{
    if (!value.length || !xmlref_field_is_open(store, entry, field, rank))
        return;
    slot *to = slot_of(store, entry, field);
    *to = (slot){.rank = rank, .unusable = unusable};
    store_value(store, to, value);
}

/* Puts what is in `scratch` in the slot if it is usable, and otherwise marks the slot. */
static void settle(entry_store *store, slot *to, bool usable)
{
    to->unusable = !usable;
    if (usable)
        store_value(store, to, xmlref_buffer_string(&store->scratch));
    store->scratch.length = 0;
}

static void finish_link(entry_store *store, slot *link, xmlref_string base)
{
    xmlref_string written = value_of(store, link);
    if (!written.data || link->unusable || xmlref_is_safe_link(written))
        return;
    bool resolved = xmlref_resolve_link(&store->scratch, base, written);
    settle(store, link, resolved && xmlref_is_safe_link(xmlref_buffer_string(&store->scratch)));
}

static void finish_date(entry_store *store, slot *date)
{
    if (date->length)
        settle(store, date, xmlref_convert_date(&store->scratch, value_of(store, date)));
}

/* The channel's link comes first, so it has been made absolute by the time the items need it. */
static xmlref_string stand_in_base(const entry_store *store)
{
    xmlref_string link = value_of(store, slot_of(store, 0, XMLREF_FEED_LINK));
    return xmlref_is_web_link(link) ? link : value_of(store, slot_of(store, 0, SELF_LINK));
}

void xmlref_finish_entries(entry_store *store, xmlref_string base, xmlref_channel *channel)
{
    size_t count = store->slots.length / sizeof(slot[SLOTS]);
    for (size_t i = 0; i < count; i++) {
        finish_link(store, slot_of(store, i, XMLREF_FEED_LINK),
                    base.data ? base : stand_in_base(store));
        finish_date(store, slot_of(store, i, XMLREF_FEED_PUBLISHED));
        finish_date(store, slot_of(store, i, XMLREF_FEED_UPDATED));
    }
    if (!xmlref_buffer_reserve(&store->finished, count * sizeof(xmlref_feed_entry)))
        return;
    xmlref_feed_entry *entries = (void *)store->finished.data;
    for (size_t i = 0; i < count; i++) {
        entries[i] = (xmlref_feed_entry){0};
        for (int field = 0; field < XMLREF_FEED_FIELDS; field++) {
            const slot *from = slot_of(store, i, field);
            (from->unusable ? entries[i].unusable : entries[i].fields)[field] =
                value_of(store, from);
        }
    }
    channel->about = entries[0];
    channel->items = entries + 1;
    channel->item_count = count - 1;
}
