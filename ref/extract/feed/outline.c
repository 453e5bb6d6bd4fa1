/* An element that was closed by its own end tag is read by its structure. One that was not is read
 * by the vocabulary: it ends where the next known field or item begins. */
#include "outline.h"

#include "support/array.h"

/* Added to a term's number. A field comes from an extension only if the format itself gives none.
 */
enum { NOT_A_PAGE = MOST_TERMS, EXTENSION = 2 * MOST_TERMS, LAST_RESORT = 4 * MOST_TERMS };

/* What may be found inside an element. */
typedef enum role { FIELDS_AND_ITEMS, ONLY_ITEMS, IGNORED } role;

typedef struct frame {
    role role;
    uint32_t entry, base;
    bool unclosed, weak;
} frame;

/* The channel's parts since the last item. They may end with an item that has no start tag. */
typedef struct run {
    uint32_t before;    /* the channel's last part before them */
    uint32_t first;     /* the first of them */
    uint32_t misplaced; /* the first that the channel has had already, or cannot have */
    bool convincing;    /* one of those is a title, link, description or id */
    bool has_member;    /* then what lacks its start tag is an image or the like */
} run;

typedef struct walk {
    outline *made;
    vocabulary own;
    bool repaired, confirmed;
    xmlref_buffer frames;
    uint32_t field;             /* the part whose content is being passed */
    size_t field_depth;         /* of its frame */
    size_t closed_within;       /* the depth of the outermost whole element inside it, or 0 */
    bool has_title, has_doubts; /* the latest item does */
    bool hollow; /* a repair made the latest item empty, as it does of <item a="b/> */
    run run;
    bool in_channel[MOST_TERMS];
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

static void change_base(walk *on, token tag)
{
    xml_base added = {attribute_of(tag.start, "base"), top(on)->base};
    if (added.link.length)
        top(on)->base = add_numbered(&on->made->bases, &added, sizeof added);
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

static void extend_run(walk *on, uint32_t number, const term *found)
{
    uint8_t index = (uint8_t)(found - xmlref_terms);
    bool single =
        found->meaning < OTHER_LINK && !(found->vocabulary == ATOM && found->meaning == LINK);
    if (!on->run.first)
        on->run = (run){entry_numbered(on, 0)->last, number, 0, false, on->run.has_member};
    if (!top(on)->weak && !top(on)->unclosed &&
        ((found->traits & OF_ITEMS) || (single && on->in_channel[index]))) {
        on->run.misplaced = on->run.misplaced ? on->run.misplaced : number;
        on->run.convincing |= found->meaning <= ID && found->vocabulary == on->own;
    }
    on->in_channel[index] = true;
}

static uint32_t add_part(walk *on, token tag, const term *found)
{
    uint8_t index = (uint8_t)(found - xmlref_terms);
    part added = {tag.start,      tag.end,      0, top(on)->base, index, index,
                  found->meaning, top(on)->weak};
    if (found->vocabulary != on->own)
        added.rank += found->traits & ON_ENTRY ? LAST_RESORT : EXTENSION;
    if (found->meaning == LINK)
        classify_link(&added);
    else if (found->meaning == CONTENT && attribute_of(tag.start, "src").length)
        added.meaning = OTHER_LINK;
    uint32_t number = add_numbered(&on->made->parts, &added, sizeof added);
    entry *owner = entry_numbered(on, top(on)->entry);
    if (number && !top(on)->entry)
        extend_run(on, number, found);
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

/* The parser has dropped something before `tag`, which ends the run. If that was an item's end tag,
 * the item began after the one before it, or else where the fields stopped being the channel's. */
static void adopt_orphans(walk *on, token tag)
{
    run orphans = on->run;
    if (!(tag.marks & AFTER_REPAIR) || !orphans.convincing || orphans.has_member)
        return;
    uint32_t first = on->made->entries.length > sizeof(entry) ? orphans.first : orphans.misplaced;
    const term *leading = tag.marks & OPENS ? term_of(on, next_tag(tag)) : NULL;
    if (first > orphans.first &&
        leading == &xmlref_terms[part_numbered(on->made, first - 1)->term] &&
        leading != &xmlref_terms[part_numbered(on->made, first)->term])
        first--;
    if (!on->hollow && !add_numbered(&on->made->entries, &(entry){0}, sizeof(entry)))
        return;
    entry *channel = entry_numbered(on, 0), *item = LAST(&on->made->entries, entry);
    *link_after(on, item) = first;
    item->last = channel->last;
    on->hollow = false;
    channel->last = first == orphans.first ? orphans.before : first - 1;
    *link_after(on, channel) = 0;
}

static void end_run(walk *on, token tag)
{
    adopt_orphans(on, tag);
    on->run = (run){0};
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
    end_run(on, tag);
    token next = next_tag(tag);
    const term *first = next.marks & OPENS ? term_of(on, next) : NULL;
    bool empty = !(next.marks & OPENS) ||
                 (first && (first->meaning == ITEM || is_word(next.text, "textInput")));
    top(on)->entry = top(on)[-1].entry;
    if (empty && on->own != CDF && (top(on)->unclosed || attribute_of(tag.start, "resource").data))
        return;
    uint32_t number = add_numbered(&on->made->entries, &(entry){0}, sizeof(entry));
    *top(on) =
        (frame){FIELDS_AND_ITEMS, number - (number > 0), top(on)->base, top(on)->unclosed, false};
    on->confirmed |= on->own != RSS || on->repaired || tag.vocabulary == RSS;
    on->has_title = on->has_doubts = false;
    on->hollow = empty && tag.marks & AFTER_REPAIR;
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

static void open_field(walk *on, token tag, const term *found)
{
    on->confirmed |= on->own != RSS;
    on->run.has_member |= found->traits & MEMBER && !top(on)->entry;
    top(on)->weak |= (found->traits & ASIDE) != 0;
    bool bare = !tag.text.data[tag.text.length + 1] && !tag.end[0] && tag.end[1] & CLOSES;
    uint32_t number = found->meaning == NOTHING || bare ? 0 : add_part(on, tag, found);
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
    if (!found)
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
        part_numbered(on->made, on->field)->meaning == CONTENT)
        return;
    close_field(on, tag);
    on->closed_within = 0;
    for (frame *inner = ITEMS(&on->frames, frame) + on->field_depth / sizeof(frame) - 1;
         inner <= top(on); inner++) {
        inner->role = FIELDS_AND_ITEMS;
        inner->unclosed |= inner < top(on);
    }
}

/* The parser has dropped something in an entry. If that was the end tag of a <source>, the fields
 * so far may have been the source's. */
static void doubt_earlier_fields(walk *on)
{
    on->has_doubts = true;
    for (part *next = part_numbered(on->made, entry_numbered(on, top(on)->entry)->first); next;
         next = part_numbered(on->made, next->next))
        next->weak |= next->meaning != LINK;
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
        return;
    }
    if (tag.marks & AFTER_REPAIR && on->own == ATOM && inner->entry && !on->has_doubts)
        doubt_earlier_fields(on);
    if (tag.marks & AFTER_REPAIR && !inner->entry && COUNT(&on->made->entries, entry) > 1)
        end_run(on, tag);
    const term *found = inner->role == IGNORED ? NULL : term_of(on, tag);
    if (found && found->meaning == ITEM && found->vocabulary == on->own)
        open_item(on, tag);
    else if (found && found->meaning == CHANNEL)
        open_channel(on, tag);
    else if (found && found->meaning != ITEM && inner->role == FIELDS_AND_ITEMS)
        open_field(on, tag, found);
    else if (!inner->unclosed && inner->role != IGNORED)
        inner->role = inner->entry ? IGNORED : ONLY_ITEMS;
}

static void close_element(walk *on, token tag)
{
    static const char *const holders[] = {"channel", "feed", "rdf", "items", "entries", NULL};
    if (on->field && on->frames.length == on->field_depth)
        close_field(on, tag);
    else if (on->frames.length == on->closed_within)
        on->closed_within = 0;
    else if (!on->field && !top(on)->entry && tag.marks & AFTER_REPAIR &&
             is_one_of(tag.text, holders))
        end_run(on, tag);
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
    if (tag.marks & CLOSES) {
        close_element(on, tag);
        return;
    }
    frame inner = *top(on);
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
        tag = next_tag(tag);
    }
    bool whole = !has_failed(&on);
    if (whole)
        end_run(&on, tag);
    whole = !has_failed(&on);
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
