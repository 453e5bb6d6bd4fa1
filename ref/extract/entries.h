/* The fields of a channel and its items, as they are gathered. */
#ifndef XMLREF_ENTRIES_H
#define XMLREF_ENTRIES_H

#include "xmlref/feed.h"

/* After the public fields: where the feed says that it is itself to be found. */
enum { SELF_LINK = XMLREF_FEED_FIELDS, SLOTS };

typedef struct slot {
    size_t start, length; /* in `strings` */
    unsigned rank;
    bool unusable;
} slot;

typedef struct entry_store {
    xmlref_buffer slots; /* SLOTS for each entry; the first entry is the channel */
    xmlref_buffer strings, scratch;
    xmlref_buffer finished; /* of xmlref_feed_entry */
} entry_store;

void xmlref_open_entries(entry_store *store, const xmlref_allocator *allocator);
void xmlref_close_entries(entry_store *store);
bool xmlref_entries_failed(const entry_store *store);

/* Returns the new entry's number. */
size_t xmlref_add_entry(entry_store *store);

/* Whether a value of this rank would be kept: the first of the lowest rank is. */
bool xmlref_field_is_open(const entry_store *store, size_t entry, int field, unsigned rank);
/* Keeps the value if so, unless it is empty. */
void xmlref_offer_field(entry_store *store, size_t entry, int field, xmlref_string value,
                        unsigned rank, bool unusable);

/* Makes links absolute, converts dates, and fills in all of the channel but its format. `base` may
 * be absent. */
void xmlref_finish_entries(entry_store *store, xmlref_string base, xmlref_channel *channel);

#endif
