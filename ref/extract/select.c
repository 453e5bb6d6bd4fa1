/* From events to rows. The tree has the open elements and their attributes. From the start of an
 * element that is a row, or whose content a predicate needs, it also holds whatever some path could
 * reach, until that element ends. */
#include "tree.h"
#include "words.h"

#define NOTHING SIZE_MAX

/* An open element. Its part of `wanted` has the steps, of all paths, that its children may match if
 * no predicate fails. */
typedef struct level {
    size_t number, wanted_start, wanted_end, values_start;
    bool named;      /* some step may match it */
    bool whole;      /* its string value, or an ancestor's, may be needed */
    bool text_nodes; /* some step may match its text nodes */
} level;

struct xmlref_selector {
    xmlref_query query;
    program compiled;
    tree held;
    xmlref_buffer levels, wanted, missed;
    xmlref_string *values;
    size_t *crowded;
    bool fields_need_content;

    uint64_t elements, rows;
    size_t skipped_depth;
    size_t holder;      /* the element whose content is being held, or NOTHING */
    bool holder_is_row; /* it has been visited, and matched */
    bool in_text;       /* the last node is text that may go on */
    xmlref_selection state;
};

static level *innermost(const xmlref_selector *selector)
{
    return (level *)(void *)(selector->levels.data + selector->levels.length) - 1;
}

typedef struct finding {
    size_t first, count;
} finding;

static bool find_two(void *user, size_t number)
{
    finding *found = user;
    found->first = found->count ? found->first : number;
    return ++found->count < 2;
}

static bool give_row(void *user, size_t number)
{
    xmlref_selector *selector = user;
    for (size_t i = 0; i < selector->query.field_count; i++) {
        finding found = {0};
        xmlref_follow(&selector->held, &selector->compiled.paths[i + 1], number, find_two, &found);
        selector->values[i] =
            found.count ? xmlref_string_value(&selector->held, found.first) : (xmlref_string){0};
        selector->crowded[i] += found.count > 1;
    }
    selector->rows++;
    if (!selector->held.frames.failed)
        selector->query.row(selector->query.user, selector->values);
    return true;
}

static void want_step(xmlref_selector *selector, level *open, step *next)
{
    if (next->listed_for == selector->elements || (next->kind == ATTRIBUTE && !next->any_depth))
        return;
    next->listed_for = selector->elements;
    open->text_nodes |= next->kind == TEXT;
    xmlref_buffer_append(&selector->wanted, &next, sizeof(step *));
    open->wanted_end = selector->wanted.length;
}

/* Notes what is needed of an element at which a path stands before the step `next`. */
static void want(xmlref_selector *selector, level *open, step *next)
{
    if (next)
        want_step(selector, open, next);
    else
        open->whole = true;
}

static void want_fields(xmlref_selector *selector, level *open)
{
    for (size_t i = 1; i <= selector->query.field_count; i++)
        want(selector, open, selector->compiled.paths[i].first);
}

static void weigh_step(xmlref_selector *selector, level *open, step *next, const node *element,
                       xmlref_string uri)
{
    if (next->any_depth)
        want_step(selector, open, next);
    if (!passes_test(next, element)) {
        if (next->kind == ELEMENT && next->local == element->local && next->uri == NO_NAMESPACE &&
            !next->missed_length) {
            next->missed_start = selector->missed.length;
            next->missed_length = xmlref_buffer_append_string(&selector->missed, uri) * uri.length;
        }
        return;
    }
    open->named = next->found = true;
    for (const predicate *test = next->predicates; test; test = test->next)
        if (!test->position)
            want(selector, open, test->left.first);
    if (next == selector->compiled.paths->last)
        want_fields(selector, open);
    else
        want(selector, open, next->next);
}

static size_t number_of(xmlref_selector *selector, xmlref_string name)
{
    return name.data ? xmlref_table_find(&selector->compiled.names, name) : NO_NAMESPACE;
}

static bool add_node(tree *held, node made)
{
    made.end = count_nodes(held) + 1;
    return xmlref_buffer_append(&held->nodes, &made, sizeof made);
}

static void add_attributes(xmlref_selector *selector, const xmlref_event *tag, size_t owner)
{
    tree *held = &selector->held;
    for (size_t i = 0; i < tag->attribute_count; i++) {
        const xmlref_attribute *given = &tag->attributes[i];
        node made = {ATTRIBUTE, number_of(selector, given->local), .parent = owner,
                     .start = held->values.length};
        if ((made.local == XMLREF_ABSENT && !selector->compiled.any_attribute) ||
            xmlref_string_is(given->uri, "http://www.w3.org/2000/xmlns/"))
            continue;
        made.uri = number_of(selector, given->uri);
        xmlref_buffer_append_string(&held->values, given->value);
        made.stop = held->values.length;
        add_node(held, made);
    }
    node_at(held, owner)->end = count_nodes(held);
}

static bool is_out_of_memory(const xmlref_selector *selector)
{
    const tree *held = &selector->held;
    return held->nodes.failed | held->text.failed | held->values.failed | held->frames.failed |
           selector->levels.failed | selector->wanted.failed | selector->missed.failed;
}

static void meet_element(xmlref_selector *selector, size_t number)
{
    tree *held = &selector->held;
    const path *loop = selector->compiled.paths;
    bool undecided = xmlref_visit_needs_content(held, loop, number);
    selector->holder_is_row = !undecided && xmlref_visit(held, loop, number);
    if (undecided || (selector->holder_is_row && selector->fields_need_content)) {
        selector->holder = number;
        return;
    }
    innermost(selector)->whole = false;
    if (selector->holder_is_row)
        give_row(selector, number);
    if (loop->last->kind == ATTRIBUTE)
        xmlref_visit_within(held, loop, give_row, selector);
}

static void start_element(xmlref_selector *selector, const xmlref_event *tag)
{
    tree *held = &selector->held;
    const level parent = *innermost(selector);
    level open = {count_nodes(held), parent.wanted_end, parent.wanted_end, held->values.length,
                  .whole = parent.whole};
    node element = {ELEMENT, number_of(selector, tag->local), number_of(selector, tag->uri),
                    .parent = parent.number, .start = held->text.length};
    selector->elements++;
    selector->wanted.length = parent.wanted_end;
    for (size_t i = parent.wanted_start; i < parent.wanted_end; i += sizeof(step *))
        weigh_step(selector, &open, *(step **)(void *)(selector->wanted.data + i), &element,
                   tag->uri);
    if (!open.named && !open.whole && open.wanted_end == open.wanted_start) {
        selector->skipped_depth = 1;
    } else if (xmlref_buffer_append(&selector->levels, &open, sizeof open) &&
               add_node(held, element)) {
        add_attributes(selector, tag, open.number);
        if (selector->holder == NOTHING && !is_out_of_memory(selector))
            meet_element(selector, open.number);
    }
}

/* Gives the rows at and within a node that is complete, and forgets it. */
static void release(xmlref_selector *selector, size_t number, bool known_row)
{
    tree *held = &selector->held;
    const path *loop = selector->compiled.paths;
    if (known_row || xmlref_visit(held, loop, number))
        give_row(selector, number);
    xmlref_visit_within(held, loop, give_row, selector);
    xmlref_leave(held, loop);
    selector->holder = NOTHING;
    held->nodes.length = number * sizeof(node);
    held->text.length = 0;
}

static void end_element(xmlref_selector *selector)
{
    tree *held = &selector->held;
    const level open = *innermost(selector);
    node *element = node_at(held, open.number);
    selector->levels.length -= sizeof open;
    element->end = count_nodes(held);
    element->stop = held->text.length;
    if (selector->holder == open.number)
        release(selector, open.number, selector->holder_is_row);
    else if (selector->holder == NOTHING)
        xmlref_leave(held, selector->compiled.paths);
    else if (open.named || element->end > open.number + 1)
        return;
    held->nodes.length = open.number * sizeof(node);
    held->values.length = open.values_start;
}

static void add_text(xmlref_selector *selector, xmlref_string text)
{
    tree *held = &selector->held;
    const level *open = innermost(selector);
    bool is_node = open->text_nodes &&
                   (selector->holder != NOTHING || selector->compiled.paths->last->kind == TEXT);
    if (is_node && !selector->in_text)
        selector->in_text =
            add_node(held, (node){TEXT, .parent = open->number, .start = held->text.length});
    if (is_node || open->whole)
        xmlref_buffer_append_string(&held->text, text);
}

static void end_text(xmlref_selector *selector)
{
    size_t number = count_nodes(&selector->held) - 1;
    selector->in_text = false;
    node_at(&selector->held, number)->stop = selector->held.text.length;
    if (selector->holder == NOTHING)
        release(selector, number, false);
}

xmlref_selection xmlref_select(xmlref_selector *selector, const xmlref_event *event)
{
    const tree *held = &selector->held;
    bool start = event->type == XMLREF_START_ELEMENT, end = event->type == XMLREF_END_ELEMENT;
    if (selector->skipped_depth || selector->state) {
        selector->skipped_depth += (size_t)start - (size_t)end;
        return selector->state;
    }
    if (selector->in_text &&
        (start || end || event->type == XMLREF_COMMENT || event->type == XMLREF_PI))
        end_text(selector);
    if (start)
        start_element(selector, event);
    else if (end || (event->type == XMLREF_END_DOCUMENT && selector->holder == 0))
        end_element(selector);
    else if (event->type == XMLREF_TEXT)
        add_text(selector, event->text);
    if (is_out_of_memory(selector))
        selector->state = XMLREF_SELECTOR_OUT_OF_MEMORY;
    else if (held->nodes.length + held->text.length + held->values.length >
             selector->query.most_held)
        selector->state = XMLREF_HOLDS_TOO_MUCH;
    return selector->state;
}

size_t xmlref_selector_crowded(const xmlref_selector *selector, size_t field)
{
    return selector->crowded[field];
}

bool xmlref_selector_missed(const xmlref_selector *selector, xmlref_string *name,
                            xmlref_string *uri)
{
    for (size_t i = 0; i < selector->compiled.step_count; i++) {
        const step *next = &selector->compiled.steps[i];
        if (next->missed_length && (!next->found || !selector->rows)) {
            *name = xmlref_table_key(&selector->compiled.names, next->local);
            *uri = (xmlref_string){selector->missed.data + next->missed_start, next->missed_length};
            return true;
        }
    }
    return false;
}

static bool open_document(xmlref_selector *selector)
{
    const path *loop = selector->compiled.paths;
    size_t count = selector->query.field_count;
    const xmlref_allocator *allocator = selector->query.allocator;
    selector->values = xmlref_resize(allocator, NULL, (count + 1) * sizeof *selector->values);
    selector->crowded = xmlref_resize(allocator, NULL, (count + 1) * sizeof *selector->crowded);
    if (!selector->values || !selector->crowded)
        return false;
    for (size_t i = 0; i < count; i++) {
        selector->crowded[i] = 0;
        selector->fields_need_content |= needs_content(&selector->compiled.paths[i + 1]);
    }
    level document = {0};
    selector->holder = loop->first ? NOTHING : 0;
    selector->holder_is_row = !loop->first;
    if (loop->first)
        want_step(selector, &document, loop->first);
    else
        want_fields(selector, &document);
    xmlref_buffer_append(&selector->levels, &document, sizeof document);
    add_node(&selector->held, (node){.kind = ELEMENT});
    xmlref_begin_path(&selector->held, loop, 0);
    return !is_out_of_memory(selector);
}

xmlref_selector *xmlref_selector_new(const xmlref_query *query, xmlref_buffer *complaint)
{
    const xmlref_buffer empty = {.allocator = query->allocator};
    xmlref_selector *selector = xmlref_resize(query->allocator, NULL, sizeof *selector);
    if (!selector)
        return NULL;
    *selector =
        (xmlref_selector){.query = *query, .held = {empty, empty, empty, empty}, .elements = 1};
    selector->levels = selector->wanted = selector->missed = empty;
    selector->query.most_held = query->most_held ? query->most_held : (size_t)256 << 20;
    if (xmlref_compile_paths(&selector->compiled, query, complaint) && open_document(selector))
        return selector;
    xmlref_selector_free(selector);
    return NULL;
}

void xmlref_selector_free(xmlref_selector *selector)
{
    if (!selector)
        return;
    xmlref_free_program(&selector->compiled);
    xmlref_buffer_free(&selector->held.nodes);
    xmlref_buffer_free(&selector->held.text);
    xmlref_buffer_free(&selector->held.values);
    xmlref_buffer_free(&selector->held.frames);
    xmlref_buffer_free(&selector->levels);
    xmlref_buffer_free(&selector->wanted);
    xmlref_buffer_free(&selector->missed);
    xmlref_resize(selector->query.allocator, selector->values, 0);
    xmlref_resize(selector->query.allocator, selector->crowded, 0);
    xmlref_resize(selector->query.allocator, selector, 0);
}
