/* From events to the tree, which gets whatever some path could reach if no predicate failed. A
 * round comes each time that has doubled, so a row that has to wait is tried only a few times. */
#include "rows.h"
#include "xmlref/html_entities.h"
#include "xmlref/output.h"

enum { MOST_SLACK = 64 << 10, SMALL_TREE = 4 << 10 };

/* A step that an element's children may match, and how long a match would be needed. */
typedef struct want {
    step *next;
    uint32_t need;
} want;

/* An open element, or the document. */
typedef struct level {
    uint32_t number;
    size_t first_want, want_count;
    uint32_t whole_need;      /* of its string value, or an ancestor's */
    uint32_t text_nodes_need; /* of its text nodes */
    uint32_t children_need;   /* of any of its content */
} level;

struct xmlref_selector {
    xmlref_query query;
    program compiled;
    tree held;
    walk loop;
    xmlref_buffer levels, wants, missed;

    uint64_t elements;
    size_t skipped_depth;
    uint32_t open_text; /* the text node that may go on, or 0 */
    size_t kept, slack; /* bytes: after the latest round, and to allow on top before the next */
    uint32_t culprit;
    xmlref_selection state;
};

static void extend(uint32_t *need, uint32_t other)
{
    *need = other < *need ? other : *need;
}

static level *innermost(const xmlref_selector *selector)
{
    return LAST(&selector->levels, level);
}

static void want_step(xmlref_selector *selector, level *open, step *next, uint32_t need)
{
    if (!needs_content(next))
        return;
    extend(&open->children_need, need);
    if (next->kind == TEXT)
        extend(&open->text_nodes_need, need);
    if (next->listed_for == selector->elements) {
        extend(&ITEMS(&selector->wants, want)[next->listed_at].need, need);
    } else if (xmlref_buffer_append(&selector->wants, &(want){next, need}, sizeof(want))) {
        next->listed_for = selector->elements;
        next->listed_at = open->first_want + open->want_count++;
    }
}

/* For the paths that have this element as their anchor. What one that comes from below finds is
 * needed for as long as the loop is inside the element. */
static void want_starts(xmlref_selector *selector, level *open, node *element, const path *start,
                        uint32_t need)
{
    uint32_t depth = (uint32_t)COUNT(&selector->levels, level);
    for (; start; start = start->next_start) {
        uint32_t own_need = start->up && depth < need ? depth : need;
        /* Its context may be needed for longer than the loop is here, and its step is unknown. */
        if (start->in_upward && start->up)
            own_need = 0;
        if (start->first)
            want_step(selector, open, start->first, own_need);
        else if (start->valued)
            extend(&element->text_need, own_need);
    }
}

static void note_miss(xmlref_selector *selector, step *next, const node *element, xmlref_string uri)
{
    if (next->kind == ELEMENT && next->local == element->local && next->uri == NO_NAMESPACE &&
        !next->missed_length) {
        next->missed_start = selector->missed.length;
        next->missed_length = xmlref_buffer_append_string(&selector->missed, uri) * uri.length;
    }
}

static void weigh_step(xmlref_selector *selector, level *open, node *element, want wanted,
                       xmlref_string uri)
{
    step *next = wanted.next;
    if (next->any_depth)
        want_step(selector, open, next, wanted.need);
    if (next->kind == ATTRIBUTE)
        extend(&element->need, wanted.need);
    if (!passes_test(next, element)) {
        note_miss(selector, next, element, uri);
        return;
    }
    next->found = true;
    extend(&element->need, wanted.need);
    want_starts(selector, open, element, next->starts, wanted.need);
    if (next->next)
        want_step(selector, open, next->next, wanted.need);
    else if (next->owner->valued)
        extend(&element->text_need, wanted.need);
}

/* A namespace name may be long, and comes with every element, so it is compared and not hashed. */
static size_t number_of_uri(const program *compiled, xmlref_string uri)
{
    for (size_t i = 0; uri.data && i < compiled->uris.count; i++)
        if (xmlref_string_equal(xmlref_table_key(&compiled->uris, i), uri))
            return i;
    return uri.data ? XMLREF_ABSENT : NO_NAMESPACE;
}

/* Returns its number, or 0 when it cannot allocate. */
static uint32_t add_node(tree *held, node made)
{
    made.end = count_nodes(held) + 1;
    return xmlref_buffer_append(&held->nodes, &made, sizeof made) ? made.end - 1 : 0;
}

/* Its value is its place in the document, and then its name. */
static void add_unread(tree *held, node made, xmlref_position place, xmlref_string name)
{
    made.start = held->values.length;
    xmlref_buffer_append(&held->values, &place, sizeof place);
    xmlref_buffer_append_string(&held->values, name);
    made.stop = held->values.length;
    node *parent = node_at(held, made.parent);
    parent->lacks_text = true;
    parent->end = count_nodes(held) + 1;
    extend(&parent->need, made.need);
    add_node(held, made);
}

static bool is_declaration(const xmlref_attribute *attribute)
{
    return xmlref_string_is(attribute->uri, "http://www.w3.org/2000/xmlns/");
}

/* The name of an entity that the attribute lacks and that counts as unread, or an absent string. */
static xmlref_string unread_in(const xmlref_query *query, const xmlref_attribute *attribute,
                               xmlref_position *place)
{
    xmlref_event tag = {XMLREF_START_ELEMENT, .attributes = attribute, .attribute_count = 1};
    xmlref_string name = xmlref_unread_entity(&tag);
    return query->is_unread(query->user, name, place) ? name : (xmlref_string){0};
}

static void add_attributes(xmlref_selector *selector, const xmlref_event *tag, uint32_t owner)
{
    program *compiled = &selector->compiled;
    tree *held = &selector->held;
    for (size_t i = 0; i < tag->attribute_count; i++) {
        const xmlref_attribute *given = &tag->attributes[i];
        node made = {xmlref_table_find(&compiled->names, given->local), .kind = ATTRIBUTE,
                     .parent = owner, .start = held->values.length};
        if ((made.local == XMLREF_ABSENT && !compiled->any_attribute) || is_declaration(given))
            continue;
        made.uri = number_of_uri(compiled, given->uri);
        xmlref_buffer_append_string(&held->values, given->value);
        made.stop = held->values.length;
        uint32_t number = add_node(held, made);
        xmlref_position place;
        xmlref_string name = {0};
        if (given->unread && selector->query.is_unread)
            name = unread_in(&selector->query, given, &place);
        if (name.data && number)
            add_unread(held, (node){.kind = UNREAD_TEXT, .parent = number}, place, name);
    }
}

static void add_text(xmlref_selector *selector, xmlref_string text)
{
    tree *held = &selector->held;
    const level *open = innermost(selector);
    uint32_t need = open->text_nodes_need;
    if (need != UNNEEDED && !selector->open_text) {
        extend(&node_at(held, open->number)->need, need);
        selector->open_text = add_node(held, (node){.kind = TEXT,
                                                    .parent = open->number,
                                                    .start = held->text.length,
                                                    .need = need,
                                                    .text_need = need,
                                                    .open = true});
    }
    if (need != UNNEEDED || open->whole_need != UNNEEDED)
        xmlref_buffer_append_string(&held->text, text);
}

/* Makes a node reach as far as the tree does. */
static node *bring_up_to_date(tree *held, uint32_t number)
{
    node *at = node_at(held, number);
    at->end = count_nodes(held);
    at->stop = held->text.length;
    return at;
}

static void end_text(xmlref_selector *selector)
{
    if (selector->open_text)
        bring_up_to_date(&selector->held, selector->open_text)->open = false;
    selector->open_text = 0;
}

static void add_unread_content(xmlref_selector *selector, xmlref_position place, xmlref_string name,
                               bool may_be_markup)
{
    tree *held = &selector->held;
    const level *open = innermost(selector);
    node made = {.kind = UNREAD_TEXT, .parent = open->number, .need = open->whole_need};
    add_text(selector, xmlref_string_of(""));
    if (selector->open_text)
        add_unread(held,
                   (node){.kind = UNREAD_TEXT,
                          .parent = selector->open_text,
                          .need = open->text_nodes_need},
                   place, name);
    if (may_be_markup) {
        end_text(selector);
        made.kind = UNREAD_MARKUP;
        extend(&made.need, open->children_need);
    } else if (selector->open_text) { /* which stays open, and holds the entity for both */
        node_at(held, open->number)->lacks_text = true;
        extend(&node_at(held, selector->open_text)->need, made.need);
        extend(&node_at(held, count_nodes(held) - 1)->need, made.need);
        extend(&node_at(held, open->number)->need, made.need);
        return;
    }
    if (made.need != UNNEEDED)
        add_unread(held, made, place, name);
}

/* An entity that has the name of one of HTML's characters is taken to be text. */
static void meet_skipped_entity(xmlref_selector *selector, const xmlref_event *event)
{
    const xmlref_query *query = &selector->query;
    xmlref_position place;
    if (!(event->flags & XMLREF_PARAMETER) && query->is_unread &&
        query->is_unread(query->user, event->name, &place))
        add_unread_content(selector, place, event->name,
                           !(event->flags & XMLREF_UNDECLARED) ||
                               !xmlref_html_entity(event->name).data);
}

/* Where a namespace name is unknown, so are the names of the element and all in it. */
static void check_declarations(xmlref_selector *selector, const xmlref_event *tag)
{
    for (size_t i = 0; i < tag->attribute_count && selector->query.is_unread; i++) {
        xmlref_position place;
        xmlref_string name = {0};
        if (tag->attributes[i].unread && is_declaration(&tag->attributes[i]))
            name = unread_in(&selector->query, &tag->attributes[i], &place);
        if (name.data)
            add_unread_content(selector, place, name, true);
    }
}

static void open_level(xmlref_selector *selector, level *open, node element)
{
    want_starts(selector, open, &element, selector->compiled.any_starts, UNTIL_PASSED);
    extend(&open->whole_need, element.text_need);
    open->number = add_node(&selector->held, element);
    xmlref_buffer_append(&selector->levels, open, sizeof *open);
}

static void start_element(xmlref_selector *selector, const xmlref_event *tag)
{
    tree *held = &selector->held;
    const level parent = *innermost(selector);
    level open = {.first_want = parent.first_want + parent.want_count,
                  .whole_need = parent.whole_need,
                  .text_nodes_need = UNNEEDED,
                  .children_need = UNNEEDED};
    node element = {.parent = parent.number,
                    .start = held->text.length,
                    .need = UNNEEDED,
                    .text_need = UNNEEDED,
                    .open = true};
    if (parent.want_count) {
        element.local = xmlref_table_find(&selector->compiled.names, tag->local);
        element.uri = number_of_uri(&selector->compiled, tag->uri);
        check_declarations(selector, tag);
    } else {
        element.local = element.uri = XMLREF_ABSENT;
    }
    selector->elements++;
    selector->wants.length = open.first_want * sizeof(want);
    for (size_t i = parent.first_want; i < open.first_want; i++)
        weigh_step(selector, &open, &element, ITEMS(&selector->wants, want)[i], tag->uri);
    if (element.need == UNNEEDED && open.whole_need == UNNEEDED && !open.want_count) {
        selector->skipped_depth = 1;
        return;
    }
    open_level(selector, &open, element);
    if ((element.need != UNNEEDED || open.want_count) && open.number)
        add_attributes(selector, tag, open.number);
}

static void end_element(xmlref_selector *selector)
{
    tree *held = &selector->held;
    uint32_t number = innermost(selector)->number;
    node *element = bring_up_to_date(held, number), *parent = node_at(held, element->parent);
    selector->levels.length -= sizeof(level);
    element->open = false;
    extend(&parent->need, element->need);
    parent->lacks_text |= element->lacks_text;
    if (element->need == UNNEEDED && number && number >= selector->loop.cursor)
        held->nodes.length = number * sizeof(node);
}

static size_t size_of(const tree *held)
{
    return held->nodes.length + held->text.length + held->values.length;
}

static bool is_out_of_memory(const xmlref_selector *selector)
{
    const tree *held = &selector->held;
    return held->nodes.failed | held->text.failed | held->values.failed | selector->levels.failed |
           selector->wants.failed | selector->missed.failed;
}

static xmlref_selection run_round(xmlref_selector *selector)
{
    tree *held = &selector->held;
    level *levels = ITEMS(&selector->levels, level);
    size_t depth = COUNT(&selector->levels, level);
    for (size_t i = 0; i < depth; i++)
        bring_up_to_date(held, levels[i].number);
    if (selector->open_text)
        bring_up_to_date(held, selector->open_text);
    selector->culprit = xmlref_walk_on(&selector->loop);
    if (xmlref_walk_failed(&selector->loop))
        return XMLREF_SELECTOR_OUT_OF_MEMORY;
    if (selector->culprit)
        return XMLREF_LACKS_ENTITY;
    for (size_t i = 0; i < depth; i++)
        levels[i].number = renumbered(held, levels[i].number);
    selector->open_text = renumbered(held, selector->open_text);
    selector->kept = size_of(held);
    selector->slack =
        selector->slack < MOST_SLACK ? 2 * selector->slack + sizeof(node) : MOST_SLACK;
    return selector->kept > selector->query.most_held ? XMLREF_HOLDS_TOO_MUCH : XMLREF_SELECTING;
}

static bool round_is_due(const xmlref_selector *selector, xmlref_event_type type)
{
    size_t size = size_of(&selector->held), most = selector->query.most_held;
    return size > 2 * selector->kept + selector->slack || (size > most && size - most > most / 8) ||
           type == XMLREF_END_DOCUMENT || type == XMLREF_ERROR ||
           (type == XMLREF_NEED_INPUT && selector->kept < SMALL_TREE);
}

static void take_event(xmlref_selector *selector, const xmlref_event *event)
{
    xmlref_event_type type = event->type;
    bool ends = type == XMLREF_END_ELEMENT || type == XMLREF_END_DOCUMENT;
    if (ends || type == XMLREF_START_ELEMENT || type == XMLREF_COMMENT || type == XMLREF_PI)
        end_text(selector);
    if (type == XMLREF_START_ELEMENT)
        start_element(selector, event);
    else if (ends)
        end_element(selector);
    else if (type == XMLREF_TEXT)
        add_text(selector, event->text);
    else if (type == XMLREF_SKIPPED_ENTITY)
        meet_skipped_entity(selector, event);
}

xmlref_selection xmlref_select(xmlref_selector *selector, const xmlref_event *event)
{
    xmlref_event_type type = event->type;
    if (selector->state || !selector->levels.length)
        return selector->state;
    if (selector->skipped_depth && type > XMLREF_ERROR) {
        selector->skipped_depth +=
            (size_t)(type == XMLREF_START_ELEMENT) - (type == XMLREF_END_ELEMENT);
        return XMLREF_SELECTING;
    }
    take_event(selector, event);
    if (is_out_of_memory(selector))
        return selector->state = XMLREF_SELECTOR_OUT_OF_MEMORY;
    if (round_is_due(selector, type))
        selector->state = run_round(selector);
    /* Nothing is open now, so what is left waits for an entity, which one more round will name. */
    if (!selector->state && type == XMLREF_END_DOCUMENT &&
        selector->loop.cursor < count_nodes(&selector->held))
        selector->state = run_round(selector);
    return selector->state;
}

const xmlref_string *xmlref_selector_matches(const xmlref_selector *selector, size_t field,
                                             size_t *count)
{
    const xmlref_buffer *matches = &selector->loop.columns[field].matches;
    *count = COUNT(matches, xmlref_string);
    return ITEMS(matches, xmlref_string);
}

xmlref_string xmlref_selector_lacking(const xmlref_selector *selector, xmlref_position *place)
{
    xmlref_string value =
        string_value(&selector->held, node_at(&selector->held, selector->culprit));
    memcpy(place, value.data, sizeof *place);
    return (xmlref_string){value.data + sizeof *place, value.length - sizeof *place};
}

size_t xmlref_selector_crowded(const xmlref_selector *selector, size_t field)
{
    return selector->loop.columns[field].crowded;
}

size_t xmlref_selector_bare(const xmlref_selector *selector, size_t field)
{
    return selector->loop.columns[field].bare;
}

bool xmlref_selector_missed(const xmlref_selector *selector, xmlref_string *name,
                            xmlref_string *uri)
{
    for (const step *next = selector->compiled.steps; next; next = next->next_in_program) {
        if (next->missed_length && (!next->found || !selector->loop.rows)) {
            *name = xmlref_table_key(&selector->compiled.names, next->local);
            *uri = (xmlref_string){selector->missed.data + next->missed_start, next->missed_length};
            return true;
        }
    }
    return false;
}

static bool open_document(xmlref_selector *selector)
{
    program *compiled = &selector->compiled;
    level open = {.whole_need = UNNEEDED, .text_nodes_need = UNNEEDED, .children_need = UNNEEDED};
    node document = {.text_need = UNNEEDED, .open = true};
    if (compiled->loop.first)
        want_step(selector, &open, compiled->loop.first, UNTIL_PASSED);
    want_starts(selector, &open, &document, compiled->document_starts, UNTIL_PASSED);
    open_level(selector, &open, document);
    return !is_out_of_memory(selector);
}

xmlref_selector *xmlref_selector_new(const xmlref_query *query, xmlref_buffer *complaint)
{
    const size_t most_numbered = (size_t)1 << 30;
    const xmlref_buffer empty = {.allocator = query->allocator};
    xmlref_selector *selector = xmlref_resize(query->allocator, NULL, sizeof *selector);
    if (!selector)
        return NULL;
    *selector = (xmlref_selector){
        .query = *query, .held = {empty, empty, empty, .new_numbers = empty}, .elements = 1};
    selector->levels = selector->wants = selector->missed = selector->loop.frames = empty;
    size_t *most_held = &selector->query.most_held;
    *most_held = *most_held ? *most_held : (size_t)256 << 20;
    if (*most_held / sizeof(node) > most_numbered)
        *most_held = most_numbered * sizeof(node);
    if (xmlref_compile_paths(&selector->compiled, query, complaint) &&
        xmlref_begin_walk(&selector->loop, &selector->query, &selector->compiled,
                          &selector->held) &&
        open_document(selector))
        return selector;
    xmlref_selector_free(selector);
    return NULL;
}

void xmlref_selector_free(xmlref_selector *selector)
{
    if (!selector)
        return;
    tree *held = &selector->held;
    xmlref_buffer *buffers[] = {
        &held->nodes,      &held->text,      &held->values,     &held->new_numbers,
        &selector->levels, &selector->wants, &selector->missed, NULL};
    for (xmlref_buffer **each = buffers; *each; each++)
        xmlref_buffer_free(*each);
    xmlref_free_walk(&selector->loop);
    xmlref_free_program(&selector->compiled);
    xmlref_resize(selector->query.allocator, selector, 0);
}
