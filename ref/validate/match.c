/* Children against a content model, one step for each: section 3.2.1.
 *
 * Models are matched on their syntax trees, with no automaton and no backtracking. A child costs
 * about the depth of its name in the model, times the number of names that the child before may
 * have matched, which is one in a deterministic model. After a child that the model does not allow,
 * matching goes on both as if the child were not there and as if something before it were missing,
 * so that one mistake gives one message. */
#include <stdlib.h>

#include "model.h"

/* One look for the names that can come next. They are collected in the matcher's `scratch`. */
typedef struct search {
    matcher *shared;
    const model *content;
    particle *all;
    uint32_t type; /* the one wanted, or NO_TYPE for up to `most` different ones */
    size_t most;
} search;

static search start_search(matcher *shared, const model *content, uint32_t type)
{
    shared->step++;
    shared->scratch.length = 0;
    return (search){shared, content, particles_of(shared, content), type, 0};
}

static void collect(const search *current, uint32_t name)
{
    if (current->all[name].matched != current->shared->step)
        xmlref_buffer_append(&current->shared->scratch, &name, sizeof name);
    current->all[name].matched = current->shared->step;
}

/* Collects the wanted type's names from `low` to `high` that can begin a particle at `depth`. */
static void search_index(const search *current, uint32_t low, uint32_t high, uint32_t depth)
{
    const uint64_t *index = ITEMS(&current->shared->index, uint64_t) + current->content->first_name;
    uint64_t type = (uint64_t)current->type << 32;
    size_t first = 0, count = current->content->name_count;
    for (size_t end = count; first < end;) {
        size_t middle = (first + end) / 2;
        if (index[middle] < (type | low))
            first = middle + 1;
        else
            end = middle;
    }
    for (; first < count && index[first] <= (type | high); first++, current->shared->credit--)
        if (current->all[(uint32_t)index[first]].opens <= depth)
            collect(current, (uint32_t)index[first]);
}

/* The same for one name of each type. */
static void search_particles(const search *current, uint32_t low, uint32_t high, uint32_t depth)
{
    const xmlref_buffer *found = &current->shared->scratch;
    const particle *all = current->all;
    for (uint32_t name = low; name <= high && COUNT(found, uint32_t) < current->most; name++) {
        bool wanted = all[name].type != NO_TYPE && all[name].opens <= depth;
        for (size_t i = 0; wanted && i < COUNT(found, uint32_t); i++)
            wanted = all[ITEMS(found, uint32_t)[i]].type != all[name].type;
        if (wanted)
            collect(current, name);
        /* What cannot begin its sequence is followed there only by more that cannot. */
        if (all[name].opens > depth && all[name].opens == all[name].depth)
            name = all[name].parent - 1;
        current->shared->credit--;
    }
}

/* After a particle can come itself again, if it repeats; its later siblings up to the first that
 * cannot be left out; and, if its parent can end with it, whatever can come after the parent. */
static void search_after(const search *current, uint32_t self)
{
    uint64_t step = current->shared->step;
    for (particle *own = &current->all[self]; own->parent; own = &current->all[self]) {
        particle *parent = &current->all[own->parent];
        uint32_t low = own->repeats ? own->begin : self + 1;
        /* The state is sorted, so what an earlier sibling has searched ends at `searched`. */
        if (parent->visited == step && low <= parent->searched)
            low = parent->searched + 1;
        if (low <= own->reach && current->type != NO_TYPE)
            search_index(current, low, own->reach, own->depth);
        else if (low <= own->reach)
            search_particles(current, low, own->reach, own->depth);
        current->shared->credit--;
        parent->visited = step;
        parent->searched = own->reach;
        if (!own->closes || parent->matched == step)
            return;
        parent->matched = step;
        self = own->parent;
    }
}

static void search_from(const search *current, size_t state)
{
    const xmlref_buffer *states = &current->shared->states;
    for (size_t i = state; i < COUNT(states, uint32_t) && current->shared->credit >= 0; i++)
        search_after(current, ITEMS(states, uint32_t)[i]);
}

static int compare_names(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* Makes what was collected, if anything, the state. */
static bool move_on(matcher *shared, size_t state)
{
    xmlref_buffer *found = &shared->scratch;
    if (!found->length)
        return false;
    if (COUNT(found, uint32_t) > 1)
        qsort(found->data, COUNT(found, uint32_t), sizeof(uint32_t), compare_names);
    shared->states.length = state * sizeof(uint32_t);
    return xmlref_buffer_append(&shared->states, found->data, found->length);
}

bool xmlref_model_step(matcher *shared, const model *content, size_t state, uint32_t type)
{
    uint32_t *names = ITEMS(&shared->states, uint32_t) + state;
    particle *latest = particles_of(shared, content) + *names;
    bool alone = COUNT(&shared->states, uint32_t) == state + 1;
    shared->credit += EARNED_CREDIT;
    if (type == NO_TYPE)
        return false;
    if (alone && latest->recent_type == type) {
        *names = latest->recent_next;
        return true;
    }
    search current = start_search(shared, content, type);
    search_from(&current, state);
    if (alone && COUNT(&shared->scratch, uint32_t) == 1) {
        latest->recent_type = type;
        latest->recent_next = *ITEMS(&shared->scratch, uint32_t);
    }
    return move_on(shared, state);
}

void xmlref_model_recover(matcher *shared, const model *content, size_t state, uint32_t type)
{
    search current = start_search(shared, content, type);
    search_index(&current, 0, UINT32_MAX, UINT32_MAX);
    for (size_t i = state; i < COUNT(&shared->states, uint32_t); i++)
        collect(&current, ITEMS(&shared->states, uint32_t)[i]);
    move_on(shared, state);
}

bool xmlref_model_may_end(const matcher *shared, const model *content, size_t state)
{
    const particle *all = particles_of(shared, content);
    for (size_t i = state; i < COUNT(&shared->states, uint32_t); i++)
        if (all[ITEMS(&shared->states, uint32_t)[i]].final)
            return true;
    return false;
}

size_t xmlref_model_expected(matcher *shared, const model *content, size_t state, uint32_t *types,
                             size_t most)
{
    search current = start_search(shared, content, NO_TYPE);
    current.most = most;
    search_from(&current, state);
    for (size_t i = 0; i < COUNT(&shared->scratch, uint32_t); i++)
        types[i] = current.all[ITEMS(&shared->scratch, uint32_t)[i]].type;
    return COUNT(&shared->scratch, uint32_t);
}
