/* A grammar as a whole: what no single line shows to be wrong, and what follows from the lines. */
#include "grammar.h"

#include <stdio.h>

enum { USUAL_TYPES = 160 };

#define NAME(type) (int)(type)->name.length, (type)->name.data

xmlref_string xmlref_html_default_grammar(void)
{
    static const char text[] = {
#include "default_grammar.inc"
    };
    return (xmlref_string){text, sizeof text};
}

bool xmlref_html_refuse(xmlref_html_grammar *grammar, grammar_line where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    grammar->mistake.text = where.text;
    grammar->mistake.line = where.line;
    vsnprintf(grammar->mistake.message, sizeof grammar->mistake.message, format, arguments);
    va_end(arguments);
    return false;
}

size_t xmlref_html_mention(xmlref_html_grammar *grammar, xmlref_string name)
{
    size_t found = xmlref_table_find(&grammar->names, name);
    if (found != XMLREF_ABSENT)
        return found;
    element_type type = {.number = grammar->names.count, .where = grammar->latest_line};
    return xmlref_buffer_append(&grammar->types, &type, sizeof type) &&
                   xmlref_table_add(&grammar->names, name, 0)
               ? type.number
               : XMLREF_ABSENT;
}

bool xmlref_html_branch(xmlref_html_grammar *grammar)
{
    const xmlref_allocator *allocator = grammar->types.allocator;
    xmlref_html_grammar *copy = xmlref_resize(allocator, NULL, sizeof *copy);
    if (!copy)
        return false;
    *copy = *grammar;
    copy->names = (xmlref_table){.allocator = allocator};
    copy->types = copy->listed = (xmlref_buffer){.allocator = allocator};
    grammar->with_doctype = copy;
    for (size_t i = 0; i < grammar->names.count; i++)
        if (!xmlref_table_add(&copy->names, xmlref_table_key(&grammar->names, i), 0))
            return false;
    return xmlref_buffer_append_string(&copy->types, xmlref_buffer_string(&grammar->types)) &&
           xmlref_buffer_append_string(&copy->listed, xmlref_buffer_string(&grammar->listed));
}

static bool add_unnamed_types(xmlref_html_grammar *grammar)
{
    if (xmlref_html_mention(grammar, xmlref_string_of("text or a phrase")) != TEXT_TYPE ||
        xmlref_html_mention(grammar, xmlref_string_of("(any other)")) != UNKNOWN_TYPE)
        return false;
    element_type *text = type_numbered(grammar, TEXT_TYPE),
                 *unknown = type_numbered(grammar, UNKNOWN_TYPE);
    text->groups = GROUP_TEXT | GROUP_INLINE;
    unknown->groups = GROUP_ANYWHERE;
    unknown->children.groups = GROUP_INLINE | GROUP_BLOCK | GROUP_ANYWHERE;
    text->defined = unknown->defined = true;
    return true;
}

static bool complete_types(xmlref_html_grammar *grammar)
{
    static const unsigned flags[] = {[READ_VOID] = XMLREF_HTML_VOID,
                                     [READ_CDATA] = XMLREF_HTML_RAW | XMLREF_HTML_KEEPS_SPACE,
                                     [READ_RCDATA] = XMLREF_HTML_KEEPS_SPACE};
    for (size_t i = 0; i < grammar->names.count; i++) {
        element_type *type = type_numbered(grammar, i);
        type->name = xmlref_table_key(&grammar->names, i);
        if (i == grammar->root && grammar->parts.count) {
            type->children = (type_set){0};
            type->reading = READ_MARKUP;
        } else if (!type->defined) {
            return xmlref_html_refuse(grammar, type->where,
                                      "expected a line that says what ELE_%.*s contains",
                                      NAME(type));
        }
        type->flags |= flags[type->reading];
        if (type->groups & (GROUP_INLINE | GROUP_ANYWHERE))
            type->flags |= XMLREF_HTML_INLINE;
    }
    return true;
}

/* Of two lines that disagree, the later is the one that has just been written. */
static grammar_line later(grammar_line a, grammar_line b)
{
    return a.text > b.text || (a.text == b.text && a.line > b.line) ? a : b;
}

/* The root and each of its parts are always there, once. */
static bool complete_frame(xmlref_html_grammar *grammar)
{
    if (!grammar->root)
        return xmlref_html_refuse(grammar, grammar->latest_line,
                                  "expected a line such as 'ELE_html is the root'");
    for (size_t i = 0; i <= grammar->parts.count; i++) {
        element_type *type =
            i ? listed_type(grammar, grammar->parts, i - 1) : type_numbered(grammar, grammar->root);
        if (type->flags & XMLREF_HTML_FRAME)
            return xmlref_html_refuse(
                grammar, grammar->root_line,
                type->part ? "expected ELE_%.*s only once among the root's parts"
                           : "ELE_%.*s would be supplied without end; expected another element",
                NAME(type));
        if (type->reading != READ_MARKUP)
            return xmlref_html_refuse(
                grammar, later(type->where, grammar->root_line),
                "expected ELE_%.*s to contain markup, as the root and its parts must", NAME(type));
        type->flags |= XMLREF_HTML_FRAME;
        type->part = i;
        type->final = !i || i == grammar->parts.count;
    }
    return true;
}

static element_type *supplied_type(const xmlref_html_grammar *grammar, size_t i)
{
    return type_numbered(grammar, grammar->supplies[i].type);
}

/* Where each start tag may be supplied. Raw text begins at a written tag, so never for that. */
static void find_parents(xmlref_html_grammar *grammar)
{
    for (size_t i = 0; i < grammar->supply_count; i++) {
        const supply *line = &grammar->supplies[i];
        const element_type *child = supplied_type(grammar, i);
        if (child->reading != READ_MARKUP || (child->flags & XMLREF_HTML_FRAME))
            continue;
        grammar->last_resorts |= (supply_set)line->last_resort << i;
        for (size_t number = 0; number < grammar->names.count; number++) {
            element_type *parent = type_numbered(grammar, number);
            if (holds(grammar, parent, child) &&
                (!line->parents.count || set_has(grammar, line->parents, parent)))
                parent->inside |= (supply_set)1 << i;
        }
    }
}

/* For now, `towards` gets every start tag that may be supplied before the type. */
static void find_candidates(xmlref_html_grammar *grammar)
{
    for (size_t i = 0; i < grammar->supply_count; i++) {
        type_set before = grammar->supplies[i].before;
        for (size_t k = 0; k < before.count; k++)
            listed_type(grammar, before, k)->towards |= (supply_set)1 << i;
        for (size_t number = 0; before.groups && number < grammar->names.count; number++)
            if (type_numbered(grammar, number)->groups & before.groups)
                type_numbered(grammar, number)->towards |= (supply_set)1 << i;
    }
}

/* Settles each start tag that may be supplied before the token, once all that it could be followed
 * by is settled. Any that are left follow each other in a circle. */
static bool find_ways_to(xmlref_html_grammar *grammar, element_type *token)
{
    supply_set unsettled = token->towards, before;
    token->towards = 0;
    do {
        before = unsettled;
        for (supply_set rest = unsettled; rest; rest &= rest - 1) {
            supply_set bit = rest & -rest;
            const element_type *type = supplied_type(grammar, (size_t)__builtin_ctzll(rest));
            if ((type->inside & unsettled) && !holds(grammar, type, token))
                continue;
            unsettled &= ~bit;
            if (can_reach(grammar, type, token, UINT64_MAX))
                token->towards |= bit;
        }
    } while (unsettled != before);
    if (!unsettled)
        return true;
    size_t last = 0;
    for (int step = 0; step <= MOST_SUPPLIES; step++) {
        supply_set next = step ? supplied_type(grammar, last)->inside & unsettled : unsettled;
        last = (size_t)(63 - __builtin_clzll(next));
    }
    const element_type *type = supplied_type(grammar, last);
    return xmlref_html_refuse(grammar, later(grammar->supplies[last].where, type->where),
                              "ELE_%.*s would be supplied without end before %s%.*s; expected it "
                              "to contain that, or to lead to an element that does",
                              NAME(type), token->number == TEXT_TYPE ? "" : "ELE_", NAME(token));
}

static bool complete(xmlref_html_grammar *grammar)
{
    if (!complete_types(grammar) || !complete_frame(grammar))
        return false;
    find_parents(grammar);
    find_candidates(grammar);
    for (size_t i = 0; i < grammar->names.count; i++)
        if (!find_ways_to(grammar, type_numbered(grammar, i)))
            return false;
    size_t parts = grammar->parts.count;
    const element_type *last = parts ? listed_type(grammar, grammar->parts, parts - 1)
                                     : type_numbered(grammar, grammar->root);
    return can_reach(grammar, last, type_numbered(grammar, TEXT_TYPE), UINT64_MAX) ||
           xmlref_html_refuse(grammar, grammar->latest_line,
                              "text would be lost; expected ELE_%.*s to contain it, or an element "
                              "to be supplied there before it",
                              NAME(last));
}

static bool complete_both(xmlref_html_grammar *grammar)
{
    xmlref_html_grammar *other = grammar->with_doctype;
    if (!complete(grammar))
        return false;
    if (!other)
        return true;
    other->latest_line = grammar->latest_line;
    return complete(other) ||
           xmlref_html_refuse(grammar, (grammar_line){other->mistake.text, other->mistake.line},
                              "with a DOCTYPE, %.230s", other->mistake.message);
}

xmlref_html_grammar *xmlref_html_grammar_new(const xmlref_string *texts, size_t count,
                                             const xmlref_allocator *allocator,
                                             xmlref_html_mistake *mistake)
{
    static const xmlref_html_mistake no_memory = {.message = "out of memory"};
    xmlref_html_grammar *grammar = xmlref_resize(allocator, NULL, sizeof *grammar);
    if (grammar) {
        *grammar = (xmlref_html_grammar){.mistake = no_memory};
        grammar->names.allocator = grammar->types.allocator = grammar->listed.allocator = allocator;
    }
    bool good = grammar &&
                xmlref_buffer_reserve(&grammar->types, USUAL_TYPES * sizeof(element_type)) &&
                add_unnamed_types(grammar) &&
                (count || xmlref_html_read_statements(grammar, xmlref_html_default_grammar()));
    for (size_t i = 0; good && i < count; i++) {
        grammar->latest_line.text = i;
        good = xmlref_html_read_statements(grammar, texts[i]);
    }
    if (good && complete_both(grammar))
        return grammar;
    if (mistake)
        *mistake = grammar ? grammar->mistake : no_memory;
    xmlref_html_grammar_free(grammar);
    return NULL;
}

static void free_one(xmlref_html_grammar *grammar)
{
    if (!grammar)
        return;
    xmlref_table_free(&grammar->names);
    xmlref_buffer_free(&grammar->types);
    xmlref_buffer_free(&grammar->listed);
    xmlref_resize(grammar->types.allocator, grammar, 0);
}

void xmlref_html_grammar_free(xmlref_html_grammar *grammar)
{
    free_one(grammar ? grammar->with_doctype : NULL);
    free_one(grammar);
}
