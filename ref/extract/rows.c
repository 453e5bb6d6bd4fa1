#include "rows.h"

/* After it come the loop's counters for the element's children. Then, for each field that goes up
 * to this element, comes the number of rows given: whether it had several matches is known last. */
typedef struct frame {
    uint64_t steps; /* a bit for each of the loop's that the children may match */
    uint32_t number;
} frame;

static frame *frame_above(const walk *loop, size_t up)
{
    return (void *)(loop->frames.data + loop->frames.length - up * loop->frame_size);
}

static counter *counters_of(frame *of)
{
    return (void *)(of + 1);
}

static uint64_t *owed_by(const walk *loop, frame *of)
{
    return (void *)(counters_of(of) + loop->counter_count);
}

static bool push_frame(walk *loop, uint64_t steps, uint32_t number)
{
    if (!xmlref_buffer_reserve(&loop->frames, loop->frame_size))
        return false;
    loop->frames.length += loop->frame_size;
    *(frame *)memset(frame_above(loop, 1), 0, loop->frame_size) = (frame){steps, number};
    return true;
}

static void pop_frame(walk *loop)
{
    frame *left = frame_above(loop, 1);
    const uint64_t *owed = owed_by(loop, left);
    for (size_t i = 0; i < loop->owed_count; i++)
        if (owed[i] &&
            xmlref_find(&loop->judge, &loop->compiled->fields[i]->route, left->number).second !=
                NO_NODE)
            loop->columns[i].crowded += owed[i];
    loop->frames.length -= loop->frame_size;
}

static bool takes_all(const walk *loop, size_t field)
{
    return loop->query->all_matches && loop->query->all_matches[field];
}

static bool read_matches(walk *loop, path *route, uint32_t anchor, column *into,
                         xmlref_string *first)
{
    evaluator *judge = &loop->judge;
    listing list = xmlref_list(judge, route, anchor);
    into->matches.length = 0;
    *first = (xmlref_string){0};
    for (size_t i = 0; i < list.count && list.whole; i++) {
        xmlref_string value;
        list.whole = xmlref_node_value(judge, listed_node(list, i), &value);
        judge->held->failed |= !xmlref_buffer_append(&into->matches, &value, sizeof value);
        *first = i ? *first : value;
    }
    judge->stack.length = 0;
    return list.whole;
}

/* Returns false if it is not known yet. */
static bool read_field(walk *loop, size_t field, uint32_t row)
{
    evaluator *judge = &loop->judge;
    expression *of = loop->compiled->fields[field];
    column *into = &loop->columns[field];
    if (of->does != NODES)
        return xmlref_string_result(judge, of, row, &loop->values[field]);
    uint32_t anchor = xmlref_anchor_of(judge->held, &of->route, row);
    if (takes_all(loop, field))
        return read_matches(loop, &of->route, anchor, into, &loop->values[field]);
    finding found = xmlref_find(judge, &of->route, anchor);
    into->is_crowded = found.second != NO_NODE;
    bool may_crowd = anchor == row && found.doubt != NO_NODE && node_at(judge->held, row)->open;
    return xmlref_first_value(judge, found, &loop->values[field]) &&
           (into->is_crowded || !may_crowd);
}

static void count_field(walk *loop, size_t field)
{
    const path *route = &loop->compiled->fields[field]->route;
    column *into = &loop->columns[field];
    size_t depth = loop->frames.length / loop->frame_size;
    size_t up = route->up == FROM_THE_TOP ? depth : route->up;
    into->bare += !loop->values[field].data && route->last && route->last->kind == ATTRIBUTE;
    if (!up || !route->first || takes_all(loop, field))
        into->crowded += into->is_crowded;
    else if (up <= depth)
        owed_by(loop, frame_above(loop, up))[field]++;
}

static bool give_row(walk *loop, uint32_t row)
{
    for (size_t i = 0; i < loop->query->field_count; i++)
        if (!read_field(loop, i, row))
            return false;
    if (xmlref_walk_failed(loop))
        return false;
    for (size_t i = 0; i < loop->query->field_count; i++)
        count_field(loop, i);
    loop->rows++;
    loop->query->row(loop->query->user, loop->values);
    return true;
}

/* Tries the loop's steps on the cursor's node, with a copy of its parent's counters. Sets the steps
 * that are open to its children. */
static truth try_steps(walk *loop, uint64_t open, uint64_t *below)
{
    bool hides_nodes = node_at(loop->judge.held, loop->cursor)->kind == UNREAD_MARKUP;
    truth is_row = NO;
    uint64_t bit = 1;
    for (const step *next = loop->compiled->loop.first; next && bit <= open;
         next = next->next, bit <<= 1) {
        if (!(open & bit) || (hides_nodes && !needs_content(next)))
            continue;
        truth passes =
            xmlref_admits(&loop->judge, next, loop->cursor, loop->trial + next->first_counter);
        if (passes == MAYBE)
            return MAYBE;
        *below |= (next->any_depth ? bit : 0) | (passes == YES && next->next ? bit << 1 : 0);
        is_row = passes == YES && !next->next ? YES : is_row;
    }
    return is_row;
}

/* Returns false, having changed nothing, if the cursor's node cannot be decided yet. */
static bool visit(walk *loop)
{
    const node *at = node_at(loop->judge.held, loop->cursor);
    frame *parent = frame_above(loop, 1);
    size_t counted = loop->counter_count * sizeof(counter);
    uint64_t below = 0;
    if (counted)
        memcpy(loop->trial, counters_of(parent), counted);
    truth is_row = try_steps(loop, parent->steps, &below);
    if (is_row == MAYBE || (is_row == YES && !give_row(loop, loop->cursor)))
        return false;
    if (counted)
        memcpy(counters_of(parent), loop->trial, counted);
    bool enters = at->kind == ELEMENT && (below || at->open);
    if (enters && !push_frame(loop, below, loop->cursor))
        return false;
    loop->cursor = enters ? loop->cursor + 1 : at->end;
    return true;
}

static bool visit_document(walk *loop)
{
    bool has_steps = loop->compiled->loop.first;
    loop->cursor = (has_steps || give_row(loop, 0)) && push_frame(loop, has_steps, 0);
    return loop->cursor;
}

static void leave_finished_elements(walk *loop)
{
    while (loop->frames.length) {
        const node *at = node_at(loop->judge.held, frame_above(loop, 1)->number);
        if (at->open || at->end > loop->cursor)
            return;
        pop_frame(loop);
    }
}

/* The node itself, or the first unread entity that belongs in its value. */
static uint32_t entity_lacked_by(const tree *held, uint32_t lacking)
{
    uint32_t number = lacking;
    for (const node *at; (at = node_at(held, number))->kind < UNREAD_TEXT;)
        number = at->kind == ATTRIBUTE && number != lacking ? at->end : number + 1;
    return number;
}

uint32_t xmlref_walk_on(walk *loop)
{
    evaluator *judge = &loop->judge;
    tree *held = judge->held;
    uint32_t start = loop->cursor;
    held->round++;
    judge->remembered.length = 0;
    judge->lacking = NO_NODE;
    judge->met_open_node = false;
    bool moving = loop->cursor || visit_document(loop);
    for (; moving; moving = loop->cursor < count_nodes(held) && visit(loop))
        leave_finished_elements(loop);
    bool stuck =
        loop->cursor < count_nodes(held) && !judge->met_open_node && judge->lacking != NO_NODE;
    /* What is remembered from earlier nodes hides what this one has met, so it gets a new round. */
    if (stuck && loop->cursor == start)
        return entity_lacked_by(held, judge->lacking);
    xmlref_prune(held, loop->cursor);
    if (xmlref_walk_failed(loop))
        return 0;
    loop->cursor = renumbered(held, loop->cursor);
    for (size_t up = loop->frames.length / loop->frame_size; up; up--)
        frame_above(loop, up)->number = renumbered(held, frame_above(loop, up)->number);
    return 0;
}

bool xmlref_walk_failed(const walk *loop)
{
    const evaluator *judge = &loop->judge;
    return judge->held->failed | judge->held->new_numbers.failed | judge->stack.failed |
           judge->remembered.failed | loop->frames.failed;
}

bool xmlref_begin_walk(walk *loop, const xmlref_query *query, program *compiled, tree *held)
{
    const xmlref_allocator *allocator = query->allocator;
    const xmlref_buffer empty = {.allocator = allocator};
    const step *last = compiled->loop.last;
    size_t count = query->field_count;
    *loop = (walk){query,
                   compiled,
                   {held, {.held = held}, .stack = empty, .remembered = empty},
                   .frames = empty,
                   .counter_count = last ? last->first_counter + last->counter_count : 0};
    for (run_kind run = 0; run < RUN_KINDS; run++)
        loop->judge.scan.runs[run][0].slots = loop->judge.scan.runs[run][1].slots = empty;
    loop->columns = xmlref_resize(allocator, NULL, (count + 1) * sizeof *loop->columns);
    for (size_t i = 0; loop->columns && i < count; i++) {
        loop->columns[i] = (column){.matches = empty};
        loop->owed_count = compiled->fields[i]->route.up ? count : loop->owed_count;
    }
    loop->frame_size =
        sizeof(frame) + loop->counter_count * sizeof(counter) + loop->owed_count * sizeof(uint64_t);
    loop->values = xmlref_resize(allocator, NULL, (count + 1) * sizeof *loop->values);
    loop->trial = xmlref_resize(allocator, NULL, (loop->counter_count + 1) * sizeof *loop->trial);
    return loop->columns && loop->values && loop->trial;
}

void xmlref_free_walk(walk *loop)
{
    const xmlref_allocator *allocator = loop->frames.allocator;
    for (size_t i = 0; loop->columns && i < loop->query->field_count; i++)
        xmlref_buffer_free(&loop->columns[i].matches);
    for (run_kind run = 0; run < RUN_KINDS; run++) {
        xmlref_buffer_free(&loop->judge.scan.runs[run][0].slots);
        xmlref_buffer_free(&loop->judge.scan.runs[run][1].slots);
    }
    xmlref_buffer_free(&loop->judge.stack);
    xmlref_buffer_free(&loop->judge.remembered);
    xmlref_buffer_free(&loop->frames);
    xmlref_resize(allocator, loop->columns, 0);
    xmlref_resize(allocator, loop->values, 0);
    xmlref_resize(allocator, loop->trial, 0);
}
