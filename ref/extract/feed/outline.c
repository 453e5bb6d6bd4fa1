/* An element that was closed by its own end tag is read by its structure. One that was not is read
 * by the vocabulary: it ends where the next known field or item begins. */
#include "outline.h"

#include "link.h"
#include "seams.h"
#include "support/array.h"

/* Added to a term's number. A field comes from an extension only if the format itself gives none.
 */
enum { NOT_A_PAGE = MOST_TERMS, EXTENSION = 2 * MOST_TERMS, LAST_RESORT = 4 * MOST_TERMS };

/* What may be found inside an element. */
typedef enum role { FIELDS_AND_ITEMS, ONLY_ITEMS, IGNORED } role;

typedef struct frame {
    role role;
    uint32_t entry, base;
    bool unclosed;
} frame;

typedef struct walk {
    outline *made;
    vocabulary own;
    bool repaired, confirmed;
    xmlref_buffer frames;
    uint32_t field;        /* the part whose content is being passed */
    size_t field_depth;    /* of its frame */
    size_t closed_within;  /* the depth of the outermost whole element inside it, or 0 */
    bool has_title;        /* the latest item does */
    bool hollow;           /* a repair made the latest item empty, as it does <item a="b/> */
    bool aside_begins;     /* with the next part */
    uint32_t before_run;   /* the channel's last part before the latest item */
    uint32_t orphans_base; /* of what is left of an item's start tag, or 0 */
    size_t orphans_depth;
    bool in_asides[KINDS];
} walk;

static frame *top(const walk *on)
{
    return LAST(&on->frames, frame);
}

static entry *entry_numbered(const walk *on, uint32_t number)
{
    return ITEMS(&on->made->entries, entry) + number;
}

/* Where the number of the entry's next part goes. */
static uint32_t *link_after(const walk *on, entry *owner)
{
    return owner->last ? &part_numbered(on->made, owner->last)->next : &owner->first;
}

static const term *term_of(const walk *on, token tag)
{
    return xmlref_find_term(tag.vocabulary == OWN ? on->own : tag.vocabulary, tag.text);
}

/* Returns the number of the new item in the buffer, from 1, or 0. */
static uint32_t add_numbered(xmlref_buffer *array, const void *item, size_t size)
{
    array->failed |= array->length / size == UINT32_MAX;
    return !array->failed && xmlref_buffer_append(array, item, size)
               ? (uint32_t)(array->length / size)
               : 0;
}

static void add_base(walk *on, xmlref_string link, uint32_t *number)
{
    xml_base added = {link, top(on)->base};
    if (link.length)
        *number = add_numbered(&on->made->bases, &added, sizeof added);
}

static void change_base(walk *on, token tag)
{
    add_base(on, attribute_of(tag.start, "base"), &top(on)->base);
}

static void classify_link(part *link)
{
    static const char *const pages[] = {"", "text/html", "application/xhtml+xml", NULL};
    xmlref_string relation = relation_of(link->tag);
    if (is_word(relation, "enclosure"))
        link->meaning = ENCLOSURE;
    else if (relation.length && !is_word(relation, "alternate"))
        link->meaning = OTHER_LINK;
    else if (!is_one_of(attribute_of(link->tag, "type"), pages))
        link->rank += NOT_A_PAGE;
}

static part part_for(const walk *on, token tag, const term *found)
{
    uint8_t index = (uint8_t)(found - xmlref_terms);
    part added = {tag.start, tag.end, 0, top(on)->base, index, index, found->meaning, 0};
    if (found->vocabulary != on->own || found->traits & MAKESHIFT)
        added.rank += found->traits & (ON_ENTRY | MAKESHIFT) ? LAST_RESORT : EXTENSION;
    if (found->meaning == LINK)
        classify_link(&added);
    else if (found->meaning == CONTENT && attribute_of(tag.start, "src").length)
        added.meaning = OTHER_LINK;
    return added;
}

static uint32_t add_part(walk *on, token tag, const term *found)
{
    part added = part_for(on, tag, found);
    entry *owner = entry_numbered(on, top(on)->entry);
    added.seams = on->aside_begins ? BEGINS_ASIDE : 0;
    owner->damage |= on->aside_begins ? HAS_SEAM : 0;
    on->aside_begins = false;
    uint32_t number = add_numbered(&on->made->parts, &added, sizeof added);
    if (number) {
        *link_after(on, owner) = number;
        owner->last = number;
    }
    on->has_title |= found->meaning == TITLE;
    return number;
}

static void add_attributes(walk *on, token tag)
{
    for (const term *next = xmlref_terms; next->traits & ON_ENTRY; next++)
        if ((next->vocabulary != CDF || on->own == CDF) &&
            attribute_of(tag.start, next->name).length)
            add_part(on, tag, next);
}

static token next_tag(token from)
{
    do
        from = token_at(from.end);
    while (!from.marks);
    return from;
}

/* An item's end tag was dropped. The item has the channel's parts since the item before it. */
static void adopt_orphans(walk *on)
{
    part *before = part_numbered(on->made, on->before_run);
    uint32_t first = before ? before->next : entry_numbered(on, 0)->first;
    const entry orphan = {.damage = LACKS_START | HAS_SEAM};
    if (!first || (!on->hollow && !add_numbered(&on->made->entries, &orphan, sizeof orphan)))
        return;
    entry *channel = entry_numbered(on, 0), *item = LAST(&on->made->entries, entry);
    *link_after(on, item) = first;
    item->last = channel->last;
    on->hollow = false;
    channel->last = on->before_run;
    *link_after(on, channel) = 0;
}

static void note_dropped_end_tags(walk *on, token tag)
{
    entry *owner = entry_numbered(on, top(on)->entry);
    if (tag.marks & AFTER_STRAY && owner->last && !on->field && top(on)->role != IGNORED) {
        part_numbered(on->made, owner->last)->seams |= ENDS_ASIDE;
        owner->damage |= HAS_SEAM;
    }
    if (tag.marks & AFTER_ITEM && !top(on)->entry && !on->field) {
        adopt_orphans(on);
        on->orphans_base = 0;
    }
}

/* A start tag that lacks its '<' or '=' is text, and its base can still be read from that. */
static void salvage_base(walk *on, xmlref_string text)
{
    static const char name[] = "xml:base";
    static const char *const roots[] = {"feed", "rss", "channel", "rdf:RDF", NULL};
    const char *found = memmem(text.data, text.length, name, strlen(name));
    text = trimmed(text);
    advance(&text, begins_with(text, "<"));
    xmlref_string element = take_until(&text, " \t\n");
    if (!found || found < text.data || !(is_item_name(element) || is_one_of(element, roots)))
        return;
    advance(&text, (size_t)(found - text.data) + strlen(name));
    advance(&text, begins_with(text, "="));
    advance(&text, text.length > 0);
    xmlref_string link = take_until(&text, "\"'> ");
    on->orphans_depth = on->frames.length;
    add_base(on, link, is_item_name(element) ? &on->orphans_base : &top(on)->base);
}

/* An item never nests in an item: those that were left open end here. */
static void leave_unclosed_items(walk *on)
{
    frame *outer = top(on) - 1;
    while (outer->entry && outer->unclosed)
        outer--;
    for (frame *inner = outer + 1; inner < top(on); inner++)
        inner->entry = outer->entry, inner->unclosed = false;
}

/* An empty one is an end tag that lost its '/', or a line of RSS 1.0's table of contents. */
static void open_item(walk *on, token tag)
{
    leave_unclosed_items(on);
    on->aside_begins = false;
    on->before_run = entry_numbered(on, 0)->last;
    token next = next_tag(tag);
    const term *first = next.marks & OPENS ? term_of(on, next) : NULL;
    bool empty = !(next.marks & OPENS) ||
                 (first && (first->meaning == ITEM || is_word(next.text, "textInput")));
    top(on)->entry = top(on)[-1].entry;
    if (empty && on->own != CDF && (top(on)->unclosed || attribute_of(tag.start, "resource").data))
        return;
    entry added = {.damage = top(on)->unclosed ? LACKS_END : 0};
    uint32_t number = add_numbered(&on->made->entries, &added, sizeof added);
    *top(on) = (frame){FIELDS_AND_ITEMS, number - (number > 0), top(on)->base, top(on)->unclosed};
    on->confirmed |= on->own != RSS || on->repaired || tag.vocabulary == RSS;
    on->has_title = false;
    on->hollow = empty && tag.marks & AFTER_REPAIR;
    on->orphans_base = 0;
    add_attributes(on, tag);
}

static void open_channel(walk *on, token tag)
{
    on->confirmed |= tag.vocabulary == RSS || (on->repaired && on->own == RSS);
    if (on->own == CDF)
        top(on)->role = ONLY_ITEMS;
    else if (top(on)->role == FIELDS_AND_ITEMS)
        add_attributes(on, tag);
}

static bool add_stranded_link(walk *on, token tag, const term *found)
{
    token text = token_at(token_at(tag.end).end);
    uint32_t number =
        !text.marks && xmlref_is_web_link(trimmed(text.text)) ? add_part(on, tag, found) : 0;
    if (number)
        part_numbered(on->made, number)->end = text.end;
    return number;
}

static void open_field(walk *on, token tag, const term *found)
{
    on->confirmed |= on->own != RSS;
    bool bare = !tag.text.data[tag.text.length + 1] && !tag.end[0] && tag.end[1] & CLOSES;
    /* A feed that has been through an HTML parser has <link/> and then the URL. */
    if (bare && found->meaning == LINK && add_stranded_link(on, tag, found))
        return;
    uint32_t number = found->meaning == NOTHING || bare ? 0 : add_part(on, tag, found);
    on->aside_begins |= found->traits & ASIDE && top(on)->unclosed;
    if (found->traits & WRAPS)
        return;
    if (!top(on)->unclosed)
        top(on)->role = IGNORED;
    on->field = number;
    on->field_depth = on->frames.length;
    on->closed_within = 0;
}

/* HTML that was not escaped has a <link>, a <source> and a <title> of its own. They are told by
 * their attributes, and by the entry's having a title already. */
static bool ends_field(const walk *on, token tag, const term *found)
{
    const term *open = &xmlref_terms[part_numbered(on->made, on->field)->term];
    bool html = open->meaning == DESCRIPTION || open->meaning == CONTENT;
    if (!found || (html && (found->traits & MAKESHIFT || found->vocabulary == XHTML)))
        return tag.vocabulary != OWN && tag.vocabulary != XHTML && tag.vocabulary != on->own;
    if (found->traits & MEMBER)
        return open->meaning != AUTHOR && open->meaning != IMAGE;
    if (!html || found->vocabulary != RSS)
        return !html || !is_word(tag.text, "a");
    return !attribute_of(tag.start, "href").data && !attribute_of(tag.start, "src").data &&
           !(found->meaning == TITLE && on->has_title);
}

static void close_field(walk *on, token tag)
{
    part_numbered(on->made, on->field)->end = tag.start;
    on->field = 0;
}

/* A field that was left open can be closed by the end tag of a later one, which lacks its start
 * tag. An item inside it gives that away. */
static void break_out_of_field(walk *on, token tag)
{
    const term *found = term_of(on, tag);
    if (!found || found->meaning != ITEM || found->vocabulary != on->own ||
        found->traits & MAKESHIFT || part_numbered(on->made, on->field)->meaning == CONTENT)
        return;
    close_field(on, tag);
    on->closed_within = 0;
    for (frame *inner = ITEMS(&on->frames, frame) + on->field_depth / sizeof(frame) - 1;
         inner <= top(on); inner++) {
        inner->role = FIELDS_AND_ITEMS;
        inner->unclosed |= inner < top(on);
    }
}

/* RDF gives several authors or subjects in one element. Each becomes a part in its place. */
static void add_member_of_list(walk *on, token tag)
{
    part *list = part_numbered(on->made, on->field);
    const term *found = &xmlref_terms[list->term];
    if ((found->meaning != AUTHOR && found->meaning != CATEGORY) || !*tag.end)
        return;
    list->meaning = NOTHING;
    uint32_t number = add_part(on, tag, found);
    if (number)
        part_numbered(on->made, number)->end = next_tag(tag).start;
}

static void note_field_of_aside(walk *on, token tag)
{
    const term *found = term_of(on, tag);
    if (found) {
        part field = part_for(on, tag, found);
        on->in_asides[xmlref_kind_of(&field)] = true;
    }
}

static void open_element(walk *on, token tag)
{
    frame *inner = top(on);
    if (on->field && on->repaired)
        break_out_of_field(on, tag);
    if (on->field && !on->closed_within && inner->role != IGNORED &&
        ends_field(on, tag, term_of(on, tag)))
        close_field(on, tag);
    change_base(on, tag);
    if (on->field) {
        part *field = part_numbered(on->made, on->field);
        if (on->frames.length == on->field_depth + sizeof(frame) && is_word(tag.text, "div"))
            field->base = inner->base;
        if (!on->closed_within && !inner->unclosed)
            on->closed_within = on->frames.length;
        if (tag.vocabulary == RDF && is_word(tag.text, "li"))
            add_member_of_list(on, tag);
        return;
    }
    if (inner->role == IGNORED && on->repaired)
        note_field_of_aside(on, tag);
    const term *found = inner->role == IGNORED ? NULL : term_of(on, tag);
    if (found && found->meaning == ITEM && found->vocabulary == on->own &&
        !(found->traits & MAKESHIFT && inner->entry && !inner[-1].unclosed))
        open_item(on, tag);
    else if (found && found->meaning == CHANNEL)
        open_channel(on, tag);
    else if (found && found->meaning != ITEM && inner->role == FIELDS_AND_ITEMS)
        open_field(on, tag, found);
    else if (!inner->unclosed && inner->role != IGNORED)
        inner->role = inner->entry ? IGNORED : ONLY_ITEMS;
    else
        on->aside_begins |= inner->role == FIELDS_AND_ITEMS;
}

static void close_element(walk *on, token tag)
{
    if (on->field && on->frames.length == on->field_depth)
        close_field(on, tag);
    else if (on->frames.length == on->closed_within)
        on->closed_within = 0;
    if (on->frames.length > sizeof(frame))
        on->frames.length -= sizeof(frame);
}

static bool has_element(token from, const char *const *names)
{
    for (; !(from.marks & LAST_TAG); from = next_tag(from))
        if (from.marks & OPENS && from.vocabulary == OWN && is_one_of(from.text, names))
            return true;
    return false;
}

/* <rdf:RDF>, and <feed> or <channel> in no namespace, are feeds only if their content confirms it.
 */
static bool is_root(walk *on, token tag, bool outermost)
{
    static const char *const of_rss[] = {"link", "description", "guid", NULL};
    bool bare = tag.vocabulary == OWN, atom = tag.vocabulary == ATOM;
    bool channel = bare && is_word(tag.text, "channel"), rss = is_word(tag.text, "rss");
    bool rdf = tag.vocabulary == RDF && is_word(tag.text, "rdf");
    if (rss || rdf || (channel && has_element(tag, of_rss))) {
        on->made->format = rdf ? "rdf" : "rss";
        on->own = RSS;
    } else if (channel) {
        on->made->format = "cdf";
        on->own = CDF;
    } else if ((atom && is_word(tag.text, "entry")) ||
               ((atom || (bare && outermost)) && is_word(tag.text, "feed"))) {
        on->made->format = "atom";
        on->own = ATOM;
    }
    on->confirmed = on->made->format && (atom || (on->own == RSS && !rdf));
    return on->made->format;
}

/* Junk before a feed can leave it inside another element. An Atom feed that has lost its start tag
 * is known by an entry and an id. Returns the last tag if there is no feed. */
static token find_root(walk *on, const char *start)
{
    static const char *const entries[] = {"entry", NULL}, *const ids[] = {"id", NULL};
    token first = token_at(start), tag = first;
    for (; !(tag.marks & LAST_TAG); tag = next_tag(tag))
        if (tag.marks & OPENS && (on->repaired || tag.start == start) &&
            is_root(on, tag, tag.start == start))
            return tag;
    bool rootless = is_word(first.text, "document") || xmlref_find_term(ATOM, first.text);
    if (!on->repaired || !rootless || !has_element(first, entries) || !has_element(first, ids))
        return tag;
    on->made->format = "atom";
    on->own = ATOM;
    return first;
}

static bool has_failed(const walk *on)
{
    const outline *made = on->made;
    return on->frames.failed || made->entries.failed || made->parts.failed || made->bases.failed;
}

static void take_tag(walk *on, token tag, bool root)
{
    if (tag.marks & (AFTER_STRAY | AFTER_ITEM))
        note_dropped_end_tags(on, tag);
    if (tag.marks & CLOSES) {
        close_element(on, tag);
        return;
    }
    frame inner = *top(on);
    inner.base =
        on->orphans_base && on->frames.length == on->orphans_depth ? on->orphans_base : inner.base;
    inner.unclosed = tag.marks & UNCLOSED || (root && on->repaired);
    if (!xmlref_buffer_append(&on->frames, &inner, sizeof inner))
        return;
    const term *found = root ? term_of(on, tag) : NULL;
    if (!root || (found && found->meaning != CHANNEL)) {
        open_element(on, tag);
        return;
    }
    change_base(on, tag);
    add_attributes(on, tag);
}

bool xmlref_make_outline(outline *made, const tape *kept)
{
    const xmlref_buffer empty = {.allocator = kept->bytes.allocator};
    *made = (outline){NULL, empty, empty, empty};
    walk on = {made, .repaired = kept->repaired, .frames = empty};
    xmlref_buffer_append(&made->entries, &(entry){0}, sizeof(entry));
    xmlref_buffer_append(&on.frames, &(frame){0}, sizeof(frame));
    token tag = find_root(&on, kept->bytes.data);
    for (bool root = true; !(tag.marks & LAST_TAG) && !has_failed(&on); root = false) {
        take_tag(&on, tag, root);
        token next = token_at(tag.end);
        if (on.repaired && !next.marks && !on.field && !top(&on)->entry &&
            top(&on)->role == FIELDS_AND_ITEMS)
            salvage_base(&on, next.text);
        tag = next.marks ? next : token_at(next.end);
    }
    if (!has_failed(&on))
        note_dropped_end_tags(&on, tag);
    bool whole = !has_failed(&on);
    if (whole && on.repaired)
        xmlref_mend_seams(made, on.in_asides);
    made->format = on.confirmed && whole ? made->format : NULL;
    xmlref_buffer_free(&on.frames);
    return whole;
}

void xmlref_free_outline(outline *made)
{
    xmlref_buffer_free(&made->entries);
    xmlref_buffer_free(&made->parts);
    xmlref_buffer_free(&made->bases);
}
