/* From the text of a content model to its tree, and whether it is deterministic: section 3.2. */
#include "model.h"

#include <stdlib.h>

static bool is_punctuation(char c)
{
    return c == '(' || c == ')' || c == '|' || c == ',' || c == '?' || c == '*' || c == '+';
}

static particle *add_particle(matcher *shared, model *content, uint32_t type)
{
    particle added = {.type = type, .begin = content->particle_count, .recent_type = NO_TYPE};
    if (content->particle_count == UINT32_MAX ||
        !xmlref_buffer_append(&shared->particles, &added, sizeof added))
        return NULL;
    return particles_of(shared, content) + content->particle_count++;
}

static particle *add_name(matcher *shared, model *content, xmlref_string name)
{
    /* Text is no child, so #PCDATA matches the empty sequence. */
    if (name.data[0] == '#') {
        particle *text = add_particle(shared, content, NO_TYPE);
        if (text)
            text->empty = true;
        return text;
    }
    size_t type = xmlref_table_find(shared->types, name);
    if (type == XMLREF_ABSENT) {
        type = shared->types->count;
        if (!xmlref_table_add(shared->types, name, XMLREF_ABSENT))
            return NULL;
    }
    uint64_t entry = (uint64_t)type << 32 | content->particle_count;
    content->name_count++;
    shared->credit += EARNED_CREDIT;
    return xmlref_buffer_append(&shared->index, &entry, sizeof entry)
               ? add_particle(shared, content, (uint32_t)type)
               : NULL;
}

typedef struct open_group {
    uint32_t begin;
    bool sequence;
} open_group;

/* Makes a group of the particles from `opened.begin` on, and visits its children last to first. */
static particle *add_group(matcher *shared, model *content, open_group opened)
{
    particle *group = add_particle(shared, content, NO_TYPE);
    if (!group)
        return NULL;
    particle *all = particles_of(shared, content);
    uint32_t self = group->begin, reach = self - 1;
    group->begin = opened.begin;
    group->empty = group->sequence = opened.sequence;
    for (uint32_t end = self; end > opened.begin; end = all[end - 1].begin) {
        particle *child = &all[end - 1];
        child->parent = self;
        child->closes = !group->sequence || group->empty;
        child->reach = group->sequence ? reach : end - 1;
        reach = child->empty ? reach : end - 1;
        group->empty =
            group->sequence ? group->empty && child->empty : group->empty || child->empty;
    }
    return group;
}

static bool read_particles(matcher *shared, model *content, xmlref_string text)
{
    xmlref_buffer *groups = &shared->scratch;
    particle *latest = add_particle(shared, content, NO_TYPE);
    groups->length = 0;
    for (const char *p = text.data, *end = p + text.length; latest && p < end;) {
        const char *start = p++;
        if (*start == '(') {
            open_group opened = {content->particle_count, false};
            if (!xmlref_buffer_append(groups, &opened, sizeof opened))
                return false;
        } else if (*start == ')') {
            groups->length -= sizeof(open_group);
            latest =
                add_group(shared, content, ITEMS(groups, open_group)[COUNT(groups, open_group)]);
        } else if (*start == ',') {
            ITEMS(groups, open_group)[COUNT(groups, open_group) - 1].sequence = true;
        } else if (is_punctuation(*start)) {
            latest->empty |= *start == '?' || *start == '*';
            latest->repeats |= *start == '+' || *start == '*';
        } else {
            while (!is_punctuation(*p))
                p++;
            latest = add_name(shared, content, (xmlref_string){start, (size_t)(p - start)});
        }
    }
    return latest && add_group(shared, content, (open_group){0, true});
}

/* What a particle inherits. Counting down meets each parent before its children. */
static void place_particles(particle *all, uint32_t count)
{
    all[count - 1].final = true;
    for (uint32_t self = count; self-- > 0;) {
        const particle *group = &all[self];
        uint32_t last_opener = self;
        for (uint32_t end = self; group->sequence && end > group->begin; end = all[end - 1].begin)
            last_opener = all[end - 1].empty ? last_opener : end - 1;
        for (uint32_t end = self; end > group->begin; end = all[end - 1].begin) {
            particle *child = &all[end - 1];
            child->depth = group->depth + 1;
            child->opens = end - 1 <= last_opener ? group->opens : child->depth;
            child->final = group->final && child->closes;
        }
    }
}

static int compare_entries(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

bool xmlref_model_compile(matcher *shared, model *content, xmlref_string text)
{
    *content = (model){.first_particle = COUNT(&shared->particles, particle),
                       .first_name = COUNT(&shared->index, uint64_t)};
    if (!xmlref_buffer_reserve(&shared->index, 0) || !read_particles(shared, content, text))
        return false;
    place_particles(particles_of(shared, content), content->particle_count);
    qsort(ITEMS(&shared->index, uint64_t) + content->first_name, content->name_count,
          sizeof(uint64_t), compare_entries);
    return true;
}

uint32_t xmlref_model_repeated(const matcher *shared, const model *content, size_t *cursor)
{
    const uint64_t *index = ITEMS(&shared->index, uint64_t) + content->first_name;
    while (*cursor < content->name_count) {
        size_t first = *cursor;
        while (*cursor < content->name_count && index[*cursor] >> 32 == index[first] >> 32)
            ++*cursor;
        if (*cursor - first > 1)
            return (uint32_t)(index[first] >> 32);
    }
    return NO_TYPE;
}

/* The names that can follow a particle are the entries of a table from `floor` up: as far as
 * `outside` without its own repetition, and as far as `inside` with it. */
typedef struct follow_set {
    size_t floor, outside, inside;
    uint32_t latest_child;
} follow_set;

/* Adds the names with which a particle can begin, and looks for one whose type is there already. */
static bool add_openers(matcher *shared, const particle *all, uint32_t self, xmlref_table *names,
                        size_t floor, uint32_t *clash)
{
    shared->credit -= self - all[self].begin + 1;
    for (uint32_t i = all[self].begin; i <= self; i++) {
        if (all[i].type == NO_TYPE || all[i].opens > all[self].depth)
            continue;
        xmlref_string key = {(const char *)&all[i].type, sizeof all[i].type};
        size_t found = xmlref_table_find(names, key);
        if (found == XMLREF_ABSENT || found < floor) {
            if (!xmlref_table_add(names, key, i))
                return false;
        } else if (*xmlref_table_value(names, found) != i) {
            *clash = all[i].type;
        }
    }
    return true;
}

/* Appendix E: no follow set has two names of one type. Each set is made from that of the parent or
 * of the next sibling, so counting down keeps them all on one stack. */
bool xmlref_model_ambiguity(matcher *shared, const model *content, uint32_t *type)
{
    *type = NO_TYPE;
    if (xmlref_model_repeated(shared, content, &(size_t){0}) == NO_TYPE)
        return true;
    shared->scratch.length = 0;
    if (!xmlref_buffer_reserve(&shared->scratch, content->particle_count * sizeof(follow_set)))
        return false;
    const particle *all = particles_of(shared, content);
    follow_set *sets = ITEMS(&shared->scratch, follow_set);
    xmlref_table names = {.allocator = shared->scratch.allocator};
    uint32_t self = content->particle_count - 1;
    bool allocated = true;
    sets[self] = (follow_set){0};
    while (self-- > 0 && allocated && *type == NO_TYPE && shared->credit >= 0) {
        follow_set *parent = &sets[all[self].parent], *own = &sets[self];
        uint32_t next = all[all[self].parent].sequence ? parent->latest_child : 0;
        xmlref_table_truncate(&names, next ? sets[next].outside : parent->inside);
        *own = (follow_set){.floor = !next             ? parent->floor
                                     : all[next].empty ? sets[next].floor
                                                       : names.count};
        allocated = !next || add_openers(shared, all, next, &names, own->floor, type);
        own->outside = names.count;
        allocated &= !all[self].repeats || add_openers(shared, all, self, &names, own->floor, type);
        own->inside = names.count;
        parent->latest_child = self;
    }
    xmlref_table_free(&names);
    return allocated;
}
