#include "evaluate.h"

#include <stdlib.h>

#include "support/words.h"

#define TO_COME (NO_NODE - 1) /* as a doubt: after all the nodes that there are */

static const finding none = {NO_NODE, NO_NODE, NO_NODE};

/* An expression's context. Outside a predicate, only `number` is used. */
typedef struct focus {
    uint32_t number;
    const step *owner;
    const expression *predicate;
    counter *counters, *own;
} focus;

static uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static void add_node(finding *to, uint32_t number)
{
    if (number != to->first)
        to->second = least(to->second, number < to->first ? to->first : number);
    to->first = least(to->first, number);
}

static void merge(finding *to, finding more)
{
    add_node(to, more.first);
    add_node(to, more.second);
    to->doubt = least(to->doubt, more.doubt);
}

static bool is_open(evaluator *job, const node *at)
{
    job->met_open_node |= at->open;
    return at->open;
}

static bool may_hide_nodes(evaluator *job, uint32_t number)
{
    bool may = node_at(job->held, number)->kind == UNREAD_MARKUP;
    job->lacking = may ? number : job->lacking;
    return may;
}

/* Whether this child, or one after it, may be what the step looks for. Attributes come first. */
static bool in_reach(const tree *held, const step *test, const node *parent, uint32_t child)
{
    return child < parent->end &&
           (test->kind != ATTRIBUTE || node_at(held, child)->kind == ATTRIBUTE);
}

uint32_t xmlref_anchor_of(const tree *held, const path *route, uint32_t context)
{
    if (route->up == FROM_THE_TOP)
        return 0;
    for (size_t i = 0; i < route->up && context != NO_NODE; i++)
        context = context ? node_at(held, context)->parent : NO_NODE;
    return context;
}

bool xmlref_node_value(evaluator *job, uint32_t number, xmlref_string *value)
{
    const node *of = node_at(job->held, number);
    *value = string_value(job->held, of);
    job->lacking = of->lacks_text ? number : job->lacking;
    return !of->lacks_text && !is_open(job, of);
}

bool xmlref_first_value(evaluator *job, finding found, xmlref_string *value)
{
    *value = (xmlref_string){0};
    return found.first < found.doubt ? xmlref_node_value(job, found.first, value)
                                     : found.doubt == NO_NODE;
}

// NOLINTBEGIN(misc-no-recursion): the compiler bounds the steps of a path, and their nesting.
static truth truth_of(evaluator *job, expression *test, const focus *at);
static finding find_below(evaluator *job, step *next, uint32_t number);

/* As xmlref_admits, by the predicates before `until`. */
static truth admits(evaluator *job, const step *test, uint32_t child, counter *counters,
                    const expression *until)
{
    if (!passes_test(test, node_at(job->held, child)))
        return may_hide_nodes(job, child) ? MAYBE : NO;
    focus at = {child, test, .counters = counters, .own = counters};
    for (expression *predicate = test->predicates; predicate != until;
         predicate = predicate->next) {
        at.predicate = predicate;
        if (predicate->positional)
            at.own->position++;
        truth passes = truth_of(job, predicate, &at);
        if (passes != YES)
            return passes;
        at.own += predicate->positional;
    }
    return YES;
}

truth xmlref_admits(evaluator *job, const step *test, uint32_t child, counter *counters)
{
    return admits(job, test, child, counters, NULL);
}

/* For last(): counts the later siblings that would come as far as this predicate. */
static void find_size(evaluator *job, const focus *at)
{
    const tree *held = job->held;
    const node *self = node_at(held, at->number), *parent = node_at(held, self->parent);
    counter *own = at->own, ahead[MOST_COUNTERS];
    truth passes = NO;
    memcpy(ahead, at->counters, at->owner->counter_count * sizeof *ahead);
    own->size = own->position;
    for (uint32_t next = self->end; passes != MAYBE && in_reach(held, at->owner, parent, next);
         next = node_at(held, next)->end) {
        passes = admits(job, at->owner, next, ahead, at->predicate);
        own->size += passes == YES;
    }
    own->exact = passes != MAYBE && (at->owner->kind == ATTRIBUTE || !is_open(job, parent));
    own->round = held->round;
}

static finding find_among_children(evaluator *job, step *next, uint32_t number)
{
    const tree *held = job->held;
    const node *parent = node_at(held, number);
    finding found = none;
    counter counters[MOST_COUNTERS];
    memset(counters, 0, next->counter_count * sizeof *counters);
    for (uint32_t child = number + 1;
         found.second == NO_NODE && in_reach(held, next, parent, child);
         child = node_at(held, child)->end) {
        truth passes = admits(job, next, child, counters, NULL);
        if (passes == YES && next->next)
            merge(&found, find_below(job, next->next, child));
        else if (passes == YES)
            add_node(&found, child);
        else if (passes == MAYBE)
            found.doubt = least(found.doubt, child);
        if (passes == MAYBE && next->counter_count) /* the later positions are unknown */
            break;
    }
    if (needs_content(next) && is_open(job, parent))
        found.doubt = least(found.doubt, TO_COME);
    return found;
}

/* Works out a step after "//" for all the elements within one, the innermost first. */
static void find_at_any_depth(evaluator *job, step *next, uint32_t top, finding *known)
{
    const tree *held = job->held;
    size_t height = job->stack.length;
    for (uint32_t number = top; number < node_at(held, top)->end;) {
        bool wanted = node_at(held, number)->kind == ELEMENT && !known[number].first;
        xmlref_buffer_append(&job->stack, &number, wanted ? sizeof number : 0);
        number = wanted ? number + 1 : node_at(held, number)->end;
    }
    while (job->stack.length > height) {
        uint32_t number = *LAST(&job->stack, uint32_t);
        finding found = find_among_children(job, next, number);
        for (uint32_t child = number + 1; child < node_at(held, number)->end;
             child = node_at(held, child)->end)
            if (node_at(held, child)->kind == ELEMENT)
                merge(&found, known[child]);
            else if (may_hide_nodes(job, child))
                found.doubt = least(found.doubt, child);
        known[number] = found;
        job->stack.length -= sizeof number;
    }
}

/* What this step and those after it match from a node. It is remembered where many contexts can ask
 * the same. No step matches the document, so a `first` of 0 means that nothing is known yet. */
static finding find_below(evaluator *job, step *next, uint32_t number)
{
    tree *held = job->held;
    if (node_at(held, number)->kind != ELEMENT)
        return none;
    if (!next->any_depth && (next->previous || !next->owner->up))
        return find_among_children(job, next, number);
    finding *known = xmlref_memo_slots(held, &next->findings, count_nodes(held) * sizeof *known);
    if (known && !known[number].first && next->any_depth)
        find_at_any_depth(job, next, number, known);
    else if (known && !known[number].first)
        known[number] = find_among_children(job, next, number);
    return known && !job->stack.failed ? known[number] : none;
}

finding xmlref_find(evaluator *job, path *route, uint32_t anchor)
{
    if (anchor == NO_NODE || !route->first)
        return (finding){anchor, NO_NODE, NO_NODE};
    return find_below(job, route->first, anchor);
}

/* Pushes the children that the step matches. Returns false if there may be others. */
static bool push_children(evaluator *job, const step *next, uint32_t number)
{
    const node *parent = node_at(job->held, number);
    counter counters[MOST_COUNTERS];
    memset(counters, 0, next->counter_count * sizeof *counters);
    for (uint32_t child = number + 1; in_reach(job->held, next, parent, child);
         child = node_at(job->held, child)->end) {
        truth passes = admits(job, next, child, counters, NULL);
        if (passes == MAYBE)
            return false;
        xmlref_buffer_append(&job->stack, &child, passes == YES ? sizeof child : 0);
    }
    return !needs_content(next) || !is_open(job, parent);
}

/* The same for each element within one, but for those below which the path comes to nothing. */
static bool push_at_any_depth(evaluator *job, step *next, uint32_t top)
{
    bool whole = true;
    for (uint32_t number = top; whole && number < node_at(job->held, top)->end;) {
        finding found = find_below(job, next, number);
        bool fruitful = found.first != NO_NODE;
        whole = found.doubt == NO_NODE && (!fruitful || push_children(job, next, number));
        number = fruitful ? number + 1 : node_at(job->held, number)->end;
    }
    return whole;
}

static int compare_nodes(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* Replaces the list, which is on top of the stack, with what the step matches from its nodes. */
static void take_step(evaluator *job, step *next, listing *list)
{
    uint32_t covered = 0;
    for (size_t i = 0; i < list->count && list->whole; i++) {
        uint32_t number = listed_node(*list, i);
        if (number < covered || node_at(job->held, number)->kind != ELEMENT)
            continue;
        list->whole = (next->any_depth ? push_at_any_depth(job, next, number)
                                       : push_children(job, next, number));
        covered = next->any_depth ? node_at(job->held, number)->end : 0;
    }
    uint32_t *nodes = ITEMS(&job->stack, uint32_t) + list->start;
    size_t count = list->whole ? COUNT(&job->stack, uint32_t) - list->start - list->count : 0;
    memmove(nodes, nodes + list->count, count * sizeof *nodes);
    if (count > 1)
        qsort(nodes, count, sizeof *nodes, compare_nodes);
    list->count = count;
    job->stack.length = (list->start + count) * sizeof *nodes;
}

listing xmlref_list(evaluator *job, path *route, uint32_t anchor)
{
    tree *held = job->held;
    listing list = {&job->stack, COUNT(&job->stack, uint32_t), .whole = true};
    listing *known =
        route->up && route->first && anchor != NO_NODE
            ? xmlref_memo_slots(held, &route->listings, count_nodes(held) * sizeof list)
            : NULL;
    if (known && known[anchor].store)
        return known[anchor];
    if (anchor == NO_NODE || !xmlref_buffer_append(&job->stack, &anchor, sizeof anchor))
        return list;
    list.count = 1;
    for (step *next = route->first; next; next = next->next)
        take_step(job, next, &list);
    size_t start = COUNT(&job->remembered, uint32_t);
    if (known && xmlref_buffer_append(&job->remembered, ITEMS(&job->stack, uint32_t) + list.start,
                                      list.count * sizeof anchor))
        known[anchor] = (listing){&job->remembered, start, list.count, list.whole};
    return list;
}

static finding find_from(evaluator *job, expression *nodes, const focus *at)
{
    return xmlref_find(job, &nodes->route, xmlref_anchor_of(job->held, &nodes->route, at->number));
}

/* Returns false for MAYBE. A result that is made here may be cut short past `enough` bytes. */
static bool string_of(evaluator *job, expression *of, const focus *at, size_t enough,
                      xmlref_string *value)
{
    xmlref_buffer *room = &of->room->slots;
    *value = of->text;
    if (of->does == NODES && !xmlref_first_value(job, find_from(job, of, at), value))
        return false;
    if (of->does == NORMALIZE_SPACE) {
        if (!string_of(job, of->operands, at, SIZE_MAX, value))
            return false;
        room->length = 0;
        xmlref_normalise_space(&job->scan, room, *value, enough);
        job->held->failed |= room->failed;
        *value = xmlref_buffer_string(room);
    }
    value->data = value->data ? value->data : "";
    return true;
}

/* For where space makes no difference. */
static expression *unnormalised(expression *of)
{
    while (of->does == NORMALIZE_SPACE)
        of = of->operands;
    return of;
}

static truth find_part(evaluator *job, expression *call, const focus *at)
{
    expression *within = call->operands;
    xmlref_string text, part;
    if (!string_of(job, within->next, at, SIZE_MAX, &part))
        return MAYBE;
    memo *places = within->next->does == STRING ? call->room : NULL;
    xmlref_string rest = part;
    if (within->does == NORMALIZE_SPACE && take_until(&rest, " \t\r\n").length == part.length)
        within = call->does == CONTAINS ? unnormalised(within) : within;
    if (!string_of(job, within, at, call->does == CONTAINS ? SIZE_MAX : part.length, &text))
        return MAYBE;
    if (call->does == CONTAINS)
        return xmlref_contains(&job->scan, text, part, places) ? YES : NO;
    return text.length >= part.length && memcmp(text.data, part.data, part.length) == 0 ? YES : NO;
}

/* One side of a comparison: some nodes, or one value. */
typedef struct side {
    listing nodes;
    xmlref_string value; /* absent for nodes */
    bool may_be_more;    /* it is last(), with siblings still unknown */
    char digits[24];
} side;

static void write_position(side *to, uint64_t position, uint32_t less)
{
    char *end = to->digits + sizeof to->digits, *p = end;
    uint64_t size = position < less ? less - position : position - less;
    do
        *--p = (char)('0' + size % 10);
    while (size /= 10);
    if (position < less)
        *--p = '-';
    to->value = span(p, end);
}

static void read_side(evaluator *job, const expression *comparison, expression *of, const focus *at,
                      side *read)
{
    const expression *other = of == comparison->operands ? of->next : comparison->operands;
    *read = (side){.nodes = {.count = 1, .whole = true}};
    if (of->does == NODES && !of->route.first && !of->route.up) {
        read->nodes.whole = xmlref_node_value(job, at->number, &read->value);
        read->nodes.count = read->nodes.whole;
    } else if (of->does == NODES) {
        read->nodes =
            xmlref_list(job, &of->route, xmlref_anchor_of(job->held, &of->route, at->number));
    } else if (of->does == POSITION) {
        write_position(read, at->own->position, 0);
    } else if (of->does == LAST_POSITION) {
        if (at->own->round != job->held->round)
            find_size(job, at);
        write_position(read, at->own->size, of->less);
        read->may_be_more = !at->own->exact;
    } else if (!string_of(job, comparison->numeric ? unnormalised(of) : of, at,
                          other->does == STRING ? other->text.length : SIZE_MAX, &read->value)) {
        read->nodes = (listing){0};
    }
}

static bool value_of(evaluator *job, const side *from, size_t index, xmlref_string *value)
{
    *value = from->value;
    return value->data || xmlref_node_value(job, listed_node(from->nodes, index), value);
}

/* The orders in which one value of each side may stand. */
static unsigned order_pair(evaluator *job, bool numeric, const side *sides, size_t i, size_t j)
{
    xmlref_string left, right;
    if (!value_of(job, &sides[0], i, &left) || !value_of(job, &sides[1], j, &right))
        return LESS | EQUAL | GREATER | UNORDERED;
    if (!numeric)
        return xmlref_string_equal(left, right) ? EQUAL : UNORDERED;
    unsigned orders = xmlref_compare_numbers(&job->scan, left, right);
    if (sides[0].may_be_more && orders & (LESS | EQUAL))
        orders |= EQUAL | GREATER;
    if (sides[1].may_be_more && orders & (GREATER | EQUAL))
        orders |= EQUAL | LESS;
    return orders;
}

/* Section 3.4: it is true if it holds for some pair of values. */
static truth compare(evaluator *job, expression *test, const focus *at)
{
    size_t height = job->stack.length;
    side sides[2];
    read_side(job, test, test->operands, at, &sides[0]);
    read_side(job, test, test->operands->next, at, &sides[1]);
    truth result = sides[0].nodes.whole && sides[1].nodes.whole ? NO : MAYBE;
    for (size_t i = 0; i < sides[0].nodes.count && result != YES; i++) {
        for (size_t j = 0; j < sides[1].nodes.count && result != YES; j++) {
            unsigned orders = order_pair(job, test->numeric, sides, i, j);
            result = !(orders & ~test->orders) ? YES : orders & test->orders ? MAYBE : result;
        }
    }
    job->stack.length = height;
    return result;
}

/* `decisive` is the value of an operand that settles it: YES for "or", and NO for "and". */
static truth combine(evaluator *job, expression *operand, const focus *at, truth decisive)
{
    truth result = decisive == YES ? NO : YES;
    for (; operand && result != decisive; operand = operand->next) {
        truth one = truth_of(job, operand, at);
        result = one == decisive || one == MAYBE ? one : result;
    }
    return result;
}

static truth truth_of(evaluator *job, expression *test, const focus *at)
{
    xmlref_string value;
    finding found;
    truth inner;
    switch (test->does) {
    case OR:
    case AND:
        return combine(job, test->operands, at, test->does == OR ? YES : NO);
    case NOT:
        inner = truth_of(job, test->operands, at);
        return inner == MAYBE ? MAYBE : inner == YES ? NO : YES;
    case COMPARISON:
        return compare(job, test, at);
    case CONTAINS:
    case STARTS_WITH:
        return find_part(job, test, at);
    case NODES:
        found = find_from(job, test, at);
        return found.first != NO_NODE ? YES : found.doubt != NO_NODE ? MAYBE : NO;
    default:
        return !string_of(job, test, at, 0, &value) ? MAYBE : value.length ? YES : NO;
    }
}
// NOLINTEND(misc-no-recursion)

bool xmlref_string_result(evaluator *job, expression *of, uint32_t context, xmlref_string *value)
{
    counter unused = {.round = job->held->round}; /* a field has no position() or last() */
    focus at = {.number = context, .own = &unused};
    if (!gives_truth(of))
        return string_of(job, of, &at, SIZE_MAX, value);
    truth result = truth_of(job, of, &at);
    *value = xmlref_string_of(result == YES ? "true" : "false");
    return result != MAYBE;
}
