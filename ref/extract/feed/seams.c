#include "seams.h"

#include "support/array.h"

typedef struct mending {
    outline *made;
    const bool *in_asides;
    bool in_items[KINDS]; /* in whole ones */
    const entry *model;   /* the first of those, or NULL */
    uint32_t counts[KINDS];
} mending;

unsigned xmlref_kind_of(const part *field)
{
    if (xmlref_terms[field->term].meaning != LINK || field->meaning == LINK)
        return field->term;
    return is_word(relation_of(field->tag), "self") ? SELF_LINK : FURTHER_LINK;
}

static unsigned traits_of(const part *field)
{
    return xmlref_terms[field->term].traits;
}

static bool is_single(const part *field)
{
    return field->meaning < OTHER_LINK && !(traits_of(field) & (ASIDE | MEMBER | ON_ENTRY));
}

/* Extensions do repeat theirs, and Atom has a link for each language. */
static bool never_repeats(const part *field)
{
    return is_single(field) && field->rank < MOST_TERMS &&
           !(field->meaning == LINK && xmlref_terms[field->term].vocabulary == ATOM);
}

static bool is_only_for_channels(const mending *job, const part *field)
{
    return traits_of(field) & OF_CHANNELS && !job->in_items[xmlref_kind_of(field)];
}

static part *first_of(const mending *job, const entry *owner)
{
    return part_numbered(job->made, owner->first);
}

static part *after(const mending *job, const part *field)
{
    return part_numbered(job->made, field->next);
}

static uint32_t number_of(const mending *job, const part *field)
{
    return (uint32_t)(field - part_numbered(job->made, 1)) + 1;
}

static void count_kinds(mending *job, const entry *owner)
{
    memset(job->counts, 0, sizeof job->counts);
    for (const part *next = first_of(job, owner); next; next = after(job, next))
        job->counts[xmlref_kind_of(next)] += next->meaning != NOTHING;
}

/* The part of the same entry that is next to this one, in the direction of `step`, or NULL. */
static part *beside(const mending *job, part *field, int step)
{
    uint32_t number = number_of(job, field);
    if (step > 0)
        return field->next == number + 1 && !(field[1].seams & BEGINS_ASIDE) ? field + 1 : NULL;
    return number > 1 && field[-1].next == number && !(field[-1].seams & ENDS_ASIDE) ? field - 1
                                                                                     : NULL;
}

/* Going away from the tag that the aside does have, returns its farthest part. It is known to be an
 * aside only by a title or an id that the entry has too, and NULL is returned without one. */
static part *far_end_of_aside(const mending *job, part *from, int step)
{
    bool had[KINDS] = {0}, convinced = false, claimed = false;
    part *farthest = NULL;
    for (part *next = from, *other; next; next = beside(job, next, step)) {
        unsigned kind = xmlref_kind_of(next), alike = 1;
        if (had[kind] || traits_of(next) & OF_ITEMS || next->meaning == NOTHING)
            break;
        had[kind] = true;
        for (;
             !is_single(next) && (other = beside(job, next, step)) && xmlref_kind_of(other) == kind;
             alike++)
            next = other;
        bool twice = job->counts[kind] > alike;
        bool foreign = !job->in_items[kind] &&
                       (job->in_asides[kind] || traits_of(next) & OF_CHANNELS || kind == SELF_LINK);
        convinced |= twice && (next->meaning == TITLE || next->meaning == ID);
        if ((twice && is_single(next)) || (!claimed && (twice || foreign)))
            farthest = next;
        else
            claimed |= job->in_items[kind];
    }
    return convinced ? farthest : NULL;
}

static void void_aside(mending *job, part *from, int step)
{
    const part *last = far_end_of_aside(job, from, step);
    for (part *next = from; last; next += step) {
        if (!(traits_of(next) & MEMBER)) {
            job->counts[xmlref_kind_of(next)]--;
            next->meaning = NOTHING;
        }
        last = next == last ? NULL : last;
    }
}

static void void_asides(mending *job, const entry *owner)
{
    if (!(owner->damage & HAS_SEAM))
        return;
    count_kinds(job, owner);
    for (part *next = first_of(job, owner); next; next = after(job, next)) {
        if (next->seams & BEGINS_ASIDE)
            void_aside(job, next, 1);
        if (next->seams & ENDS_ASIDE)
            void_aside(job, next, -1);
    }
}

/* The parts from `first` to `last` go to the channel, after its part number `place`. */
static void give_to_channel(const mending *job, uint32_t place, const part *first, part *last)
{
    entry *channel = ITEMS(&job->made->entries, entry);
    uint32_t *link = place ? &part_numbered(job->made, place)->next : &channel->first;
    last->next = *link;
    *link = number_of(job, first);
    channel->last = last->next ? channel->last : number_of(job, last);
}

/* The earliest of the parts from `first` on that can be one item's: it has nothing twice. */
static part *earliest_start(const part *first, part *last, bool had[KINDS])
{
    for (; last >= first && !(never_repeats(last) && had[xmlref_kind_of(last)]); last--)
        had[xmlref_kind_of(last)] = true;
    return last + 1;
}

/* The nearest part of the model before `place` that is of this kind, or NULL. */
static const part *find_in_model(const mending *job, const part *place, unsigned kind)
{
    for (const part *first = first_of(job, job->model); place > first;)
        if (xmlref_kind_of(--place) == kind)
            return place;
    return NULL;
}

/* The first item lacks its start tag, and has been given all the channel's parts before it. It
 * begins no later than the first that the channel has had or cannot have, and before that it has
 * what comes earlier in a whole item. */
static void find_start(mending *job, entry *item)
{
    bool had[KINDS] = {0}, in_channel[KINDS] = {0};
    part *first = first_of(job, item), *last = part_numbered(job->made, item->last);
    part *earliest = earliest_start(first, last, had), *start = first;
    for (; start <= last; start++) {
        unsigned kind = xmlref_kind_of(start);
        if (start >= earliest &&
            (traits_of(start) & OF_ITEMS || (is_single(start) && in_channel[kind])))
            break;
        in_channel[kind] = true;
    }
    const part *end = job->model ? part_numbered(job->made, job->model->last) + 1 : NULL;
    const part *place = end && start <= last ? find_in_model(job, end, xmlref_kind_of(start)) : end;
    for (; place && start > earliest; start--)
        if (!(start <= last && start->meaning == CATEGORY && start[-1].term == start->term) &&
            !(place = find_in_model(job, place, xmlref_kind_of(start - 1))))
            break;
    if (start == first)
        return;
    give_to_channel(job, number_of(job, first) - 1, first, start - 1);
    item->first = start <= last ? number_of(job, start) : 0;
    item->last = item->first ? item->last : 0;
}

/* The last item lacks its end tag, and has been given any of the channel's parts after it. They
 * begin with one that the channel lacks, and that the item has had or should not have. */
static void find_end(mending *job, entry *item)
{
    bool had[KINDS] = {0};
    entry *channel = ITEMS(&job->made->entries, entry);
    part *before = NULL, *start = NULL, *previous = NULL;
    count_kinds(job, channel);
    for (part *next = first_of(job, item); next; previous = next, next = after(job, next)) {
        unsigned kind = xmlref_kind_of(next);
        bool again = never_repeats(next) && had[kind] && previous && previous->term != next->term;
        if (traits_of(next) & OF_ITEMS || (never_repeats(next) && job->counts[kind]))
            start = NULL;
        else if (!start && (again || is_only_for_channels(job, next)))
            before = previous, start = next;
        had[kind] |= next->meaning != NOTHING;
    }
    if (!start)
        return;
    give_to_channel(job, channel->last, start, previous);
    if (before)
        before->next = 0;
    else
        job->made->entries.length -= sizeof *item; /* It was an end tag that lost its '/'. */
}

void xmlref_mend_seams(outline *made, const bool in_asides[KINDS])
{
    mending job = {made, in_asides, .model = NULL};
    entry *channel = ITEMS(&made->entries, entry), *last = LAST(&made->entries, entry);
    for (const entry *item = last; item > channel; item--) {
        if (item->damage || !item->first)
            continue;
        job.model = item;
        for (const part *next = first_of(&job, item); next; next = after(&job, next))
            job.in_items[xmlref_kind_of(next)] = true;
    }
    if (last > channel && channel[1].damage & LACKS_START)
        find_start(&job, channel + 1);
    for (const entry *next = channel; next <= last; next++)
        void_asides(&job, next);
    if (last > channel && last->damage & LACKS_END)
        find_end(&job, last);
}
