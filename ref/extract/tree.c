#include "tree.h"

#include "words.h"

enum { STEPS, NODE, COUNTERS };

static size_t frame_size(const path *route)
{
    return (COUNTERS + route->counters) * sizeof(uint64_t);
}

/* It moves when a predicate's path pushes frames of its own. */
static uint64_t *top_frame(const tree *held, const path *route)
{
    return (void *)(held->frames.data + held->frames.length - frame_size(route));
}

static void push_frame(tree *held, const path *route, uint64_t steps, size_t number)
{
    if (!xmlref_buffer_reserve(&held->frames, frame_size(route)))
        return;
    held->frames.length += frame_size(route);
    uint64_t *frame = top_frame(held, route);
    frame[STEPS] = steps;
    frame[NODE] = number;
    for (size_t i = 0; i < route->counters; i++)
        frame[COUNTERS + i] = 0;
}

void xmlref_begin_path(tree *held, const path *route, size_t number)
{
    push_frame(held, route, route->first != NULL, number);
}

void xmlref_leave(tree *held, const path *route)
{
    if (!held->frames.failed)
        held->frames.length -= frame_size(route);
}

xmlref_string xmlref_string_value(const tree *held, size_t number)
{
    const node *of = node_at(held, number);
    const char *all =
        xmlref_buffer_string(of->kind == ATTRIBUTE ? &held->values : &held->text).data;
    return from_to(all + of->start, all + of->stop);
}

/* The digits of XPath's Number, less the zeros that change nothing; absent for any other text.
 * Numbers are compared by these, so that long identifiers are not rounded. */
static xmlref_string significant_digits(xmlref_string text, bool *negative)
{
    text = trimmed(text);
    *negative = begins_with(text, "-");
    const char *start = text.data + *negative, *end = text.data + text.length;
    size_t points = 0, digits = 0;
    for (const char *p = start; p < end; p++) {
        points += *p == '.';
        digits += is_digit((uint8_t)*p);
    }
    if (!digits || points > 1 || start + digits + points != end)
        return (xmlref_string){0};
    while (start < end && *start == '0')
        start++;
    while (points && end[-1] == '0')
        end--;
    end -= points && end[-1] == '.';
    *negative &= start < end;
    return from_to(start, end);
}

typedef struct comparison {
    const tree *held;
    const predicate *test;
    bool equal;
} comparison;

static bool compare(void *user, size_t number)
{
    comparison *job = user;
    xmlref_string left = xmlref_string_value(job->held, number), right = job->test->right;
    bool left_negative = false, right_negative = false;
    if (job->test->numeric) {
        left = significant_digits(left, &left_negative);
        right = significant_digits(right, &right_negative);
    }
    job->equal = left.data && left_negative == right_negative && xmlref_string_equal(left, right);
    return !job->equal;
}

// NOLINTBEGIN(misc-no-recursion): the compiler of paths bounds the nesting of predicates.
static bool passes_predicates(tree *held, const path *route, const step *owner, size_t number)
{
    for (const predicate *test = owner->predicates; test; test = test->next) {
        comparison job = {held, test, false};
        if (test->position)
            job.equal = ++top_frame(held, route)[COUNTERS + test->counter] == test->position;
        else
            xmlref_follow(held, &test->left, number, compare, &job);
        if (!job.equal)
            return false;
    }
    return true;
}

bool xmlref_visit(tree *held, const path *route, size_t number)
{
    uint64_t open = top_frame(held, route)[STEPS], below = 0, bit = 1;
    bool matched = false;
    for (const step *next = route->first; next && bit <= open; next = next->next, bit <<= 1) {
        if (!(open & bit))
            continue;
        below |= next->any_depth ? bit : 0;
        if (passes_test(next, node_at(held, number)) &&
            passes_predicates(held, route, next, number)) {
            below |= next->next ? bit << 1 : 0;
            matched = !next->next;
        }
    }
    push_frame(held, route, below, number);
    return matched && !held->frames.failed;
}

void xmlref_visit_within(tree *held, const path *route, match_function *match, void *user)
{
    if (held->frames.failed || !top_frame(held, route)[STEPS])
        return;
    size_t height = held->frames.length, root = top_frame(held, route)[NODE];
    for (size_t number = root + 1; number < node_at(held, root)->end;) {
        while (top_frame(held, route)[NODE] != node_at(held, number)->parent)
            xmlref_leave(held, route);
        if ((xmlref_visit(held, route, number) && !match(user, number)) || held->frames.failed)
            break;
        number = top_frame(held, route)[STEPS] ? number + 1 : node_at(held, number)->end;
    }
    held->frames.length = height;
}

void xmlref_follow(tree *held, const path *route, size_t from, match_function *match, void *user)
{
    for (size_t i = 0; i < route->up; i++)
        from = node_at(held, from)->parent;
    if (!route->first) {
        match(user, from);
        return;
    }
    size_t height = held->frames.length, end = node_at(held, from)->end, last = from + 1;
    /* An ancestor's other children are no business of a step to an attribute, and may be many. */
    while (!needs_content(route) && last < end && node_at(held, last)->kind == ATTRIBUTE)
        last++;
    node_at(held, from)->end = needs_content(route) ? end : last;
    xmlref_begin_path(held, route, from);
    xmlref_visit_within(held, route, match, user);
    node_at(held, from)->end = end;
    held->frames.length = height;
}
// NOLINTEND(misc-no-recursion)

bool xmlref_visit_needs_content(const tree *held, const path *route, size_t number)
{
    uint64_t open = top_frame(held, route)[STEPS];
    for (const step *next = route->first; next && open; next = next->next, open >>= 1)
        if (open & 1 && passes_test(next, node_at(held, number)))
            for (const predicate *test = next->predicates; test; test = test->next)
                if (!test->position && needs_content(&test->left))
                    return true;
    return false;
}
