/* Finding each token a place. While it does not fit in the innermost open element, a start tag is
 * supplied or that element is ended. A tag for which neither would help is ignored. An open element
 * that is a scope for the tag hides all that is outside it.
 *
 * Whether it would help is known from the few types that are open, and never by walking the open
 * elements, so a token costs the same at any depth. */
#include "state.h"

static inline void set_element_event(xmlref_html *parser, xmlref_event_type type,
                                     xmlref_string name, unsigned flags)
{
    xmlref_event *event = &parser->event;
    event->type = type;
    event->flags = flags | parser->top->type->flags;
    event->name = event->local = name;
    event->uri = uri_numbered(parser, parser->default_uri);
    if (parser->top->namespaces)
        xmlref_html_qualify_element(parser);
}

static inline bool push(xmlref_html *parser, const element_type *type, xmlref_string name,
                        bool namespaces)
{
    if (parser->depth == parser->options.limits.depth)
        return xmlref_html_stop(parser, XMLREF_RULE_LIMIT_DEPTH,
                                "elements are nested deeper than the limit of %zu", parser->depth);
    if (!xmlref_buffer_reserve(&parser->elements, sizeof(open_element)) ||
        (type->number == UNKNOWN_TYPE &&
         !xmlref_table_add(&parser->unknown, name, parser->depth + 1)))
        return xmlref_html_out_of_memory(parser);
    parser->elements.length += sizeof(open_element);
    open_element *top = parser->top = ITEMS(&parser->elements, open_element) + parser->depth++;
    size_t outer = parser->innermost[type->number];
    *top =
        (open_element){type, type, outer, parser->depth, type->children.groups, namespaces, false};
    if (type->flags & XMLREF_HTML_INLINE && !(type->flags & XMLREF_HTML_FRAME) && !type->scope)
        top->block = top[-1].block;
    if (top->groups & GROUP_OF_PARENT && parser->depth > 1) {
        top->context = top[-1].context;
        top->groups |= top[-1].groups;
    }
    parser->open_types[parser->open_type_count] = type->number;
    parser->open_type_count += !outer;
    parser->innermost[type->number] = parser->depth;
    parser->foreign += type->foreign;
    parser->parts_begun += type->part != 0;
    parser->root_begun = true;
    return true;
}

static inline xmlref_string name_of_top(const xmlref_html *parser)
{
    const element_type *type = parser->top->type;
    return type->number == UNKNOWN_TYPE
               ? xmlref_table_key(&parser->unknown, parser->unknown.count - 1)
               : type->name;
}

static inline void end_element(xmlref_html *parser, unsigned flags)
{
    size_t number = parser->top->type->number;
    set_element_event(parser, XMLREF_END_ELEMENT, name_of_top(parser), flags);
    if (parser->top->namespaces)
        xmlref_html_leave_scope(parser);
    if (number == UNKNOWN_TYPE)
        xmlref_table_truncate(&parser->unknown, parser->unknown.count - 1);
    parser->open_type_count -= !(parser->innermost[number] = parser->top->outer);
    parser->foreign -= parser->top->type->foreign;
    parser->elements.length -= sizeof(open_element);
    parser->top = --parser->depth ? parser->top - 1 : NULL;
}

static void supply_end(xmlref_html *parser)
{
    end_element(parser, XMLREF_HTML_SUPPLIED);
}

static void supply_start(xmlref_html *parser, const element_type *type)
{
    bool namespaces =
        !parser->options.no_namespaces && memchr(type->name.data, ':', type->name.length);
    if (!push(parser, type, type->name, namespaces) ||
        (namespaces && !xmlref_html_enter_scope(parser, 0)))
        return;
    set_element_event(parser, XMLREF_START_ELEMENT, type->name, XMLREF_HTML_SUPPLIED);
    parser->event.attribute_count = 0;
    parser->top->supplied = true;
}

static void start_element(xmlref_html *parser)
{
    token *tag = &parser->token;
    if (!push(parser, tag->type, tag->name, tag->namespaces) ||
        (tag->namespaces && !xmlref_html_enter_scope(parser, tag->attribute_count)) ||
        (tag->attribute_count > 1 && !xmlref_html_drop_repeated_attributes(parser)))
        return;
    set_element_event(parser, XMLREF_START_ELEMENT, tag->name, tag->flags);
    parser->event.attributes = attributes_of(parser);
    parser->event.attribute_count = tag->attribute_count;
    tag->kind = tag->ending == STAYS_OPEN ? NO_TOKEN : END_TAG;
    tag->flags = tag->ending == END_IS_SUPPLIED ? XMLREF_HTML_SUPPLIED : 0;
    tag->premature = false;
}

static void ignore_tag(xmlref_html *parser)
{
    parser->token.kind = NO_TOKEN;
    xmlref_html_set_comment(parser, parser->token.text, XMLREF_HTML_IGNORED);
}

static bool parts_remain(const xmlref_html *parser)
{
    return parser->parts_begun < parser->grammar->parts.count;
}

/* One step towards the root's next part, or its end. */
static void move_on(xmlref_html *parser)
{
    const xmlref_html_grammar *grammar = parser->grammar;
    if (!parser->top)
        supply_start(parser, type_numbered(grammar, grammar->root));
    else if (parser->depth == 1 && parts_remain(parser))
        supply_start(parser, listed_type(grammar, grammar->parts, parser->parts_begun));
    else
        supply_end(parser);
}

/* A type that is in no group passes only through a transparent element that its parent names. So a
 * <div> in a <dl> holds a <dt>, but a <font> that has strayed into a row holds no cell. */
static bool fits_through(const xmlref_html_grammar *grammar, const open_element *top,
                         const element_type *type)
{
    type_set named = top->context->children;
    named.groups = 0;
    return holds(grammar, top->context, type) &&
           (type->groups || set_has(grammar, named, top->type));
}

static inline bool fits(const xmlref_html *parser, const element_type *type)
{
    const open_element *top = parser->top;
    if (!top || (top->type->refuses_unknown && type->number == UNKNOWN_TYPE))
        return false;
    return top->groups & type->groups || holds(parser->grammar, top->type, type) ||
           (top->context != top->type && fits_through(parser->grammar, top, type));
}

/* The depth of the innermost element that the token cannot end, or 0. Text must not be lost, so
 * nothing is a scope for it. */
static size_t depth_of_scope(xmlref_html *parser)
{
    const xmlref_html_grammar *grammar = parser->grammar;
    size_t deepest = 0;
    for (size_t i = 0; parser->token.kind != TEXT && i < parser->open_type_count; i++) {
        size_t number = parser->open_types[i];
        if (is_scope_for(grammar, type_numbered(grammar, number), parser->token.type) &&
            parser->innermost[number] > deepest)
            deepest = parser->innermost[number];
        parser->work++;
    }
    return deepest;
}

static bool an_open_element_can_reach(xmlref_html *parser, supply_set allowed, size_t least_depth)
{
    const xmlref_html_grammar *grammar = parser->grammar;
    for (size_t i = parser->open_type_count; i-- > 0; parser->work++)
        if (parser->innermost[parser->open_types[i]] >= least_depth &&
            can_reach(grammar, type_numbered(grammar, parser->open_types[i]), parser->token.type,
                      allowed))
            return true;
    return false;
}

static bool a_later_part_can_reach(const xmlref_html *parser)
{
    const xmlref_html_grammar *grammar = parser->grammar;
    for (size_t i = parser->parts_begun; i < grammar->parts.count; i++)
        if (can_reach(grammar, listed_type(grammar, grammar->parts, i), parser->token.type,
                      UINT64_MAX))
            return true;
    return false;
}

/* The token, which is text or a start tag, does not fit where it is. */
static void make_room(xmlref_html *parser)
{
    const xmlref_html_grammar *grammar = parser->grammar;
    token *waiting = &parser->token;
    supply_set usual = ~grammar->last_resorts;
    supply_set ways = parser->top ? parser->top->type->inside & waiting->type->towards : 0;
    size_t floor = ways & usual ? 0 : depth_of_scope(parser);
    if (ways & usual)
        ways &= usual;
    else if (ways && !waiting->supplying && an_open_element_can_reach(parser, 0, floor))
        ways = 0;
    if (ways) {
        const supply *latest = &grammar->supplies[63 - __builtin_clzll(ways)];
        waiting->supplying = true;
        supply_start(parser, type_numbered(grammar, latest->type));
    } else if (parser->top && an_open_element_can_reach(parser, UINT64_MAX, floor)) {
        supply_end(parser);
    } else if (!parser->root_begun || (!floor && a_later_part_can_reach(parser))) {
        move_on(parser);
    } else {
        ignore_tag(parser);
    }
}

/* A page that begins with an unknown tag would otherwise be all in a head that nobody wrote. */
static bool belongs_in_a_later_part(const xmlref_html *parser, const element_type *type)
{
    return type->number == UNKNOWN_TYPE && parser->depth == 2 && parser->top->supplied &&
           a_later_part_can_reach(parser);
}

/* The root and its parts do not count, since only their own tags may end them. */
static size_t depth_of_innermost(const xmlref_html *parser, type_set among)
{
    size_t deepest = 0;
    for (size_t i = 0; i < among.count; i++) {
        const element_type *type = listed_type(parser->grammar, among, i);
        size_t depth = type->flags & XMLREF_HTML_FRAME ? 0 : parser->innermost[type->number];
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

/* A link ends the link before it, unless that would end a block too. An item ends the item before
 * it, unless that would end a scope. */
static bool ends_its_like(xmlref_html *parser, const element_type *type)
{
    if (type->never_nests && parser->top && parser->innermost[type->number] > parser->top->block)
        return true;
    size_t depth = parser->token.supplying ? 0 : depth_of_innermost(parser, type->rivals);
    return depth && (depth == parser->depth || depth >= depth_of_scope(parser));
}

static void place_start_tag(xmlref_html *parser)
{
    const element_type *type = parser->token.type;
    if (!(type->flags & XMLREF_HTML_FRAME)) {
        if (belongs_in_a_later_part(parser, type))
            move_on(parser);
        else if (ends_its_like(parser, type))
            supply_end(parser);
        else if (fits(parser, type))
            start_element(parser);
        else
            make_room(parser);
    } else if (parser->root_begun && type->part <= parser->parts_begun) {
        ignore_tag(parser);
    } else if (!type->part || (parser->depth == 1 && type->part == parser->parts_begun + 1)) {
        start_element(parser);
    } else {
        move_on(parser);
    }
}

/* The depth of the element that the end tag ends, or 0. */
static size_t depth_of_match(xmlref_html *parser)
{
    const token *tag = &parser->token;
    size_t depth = parser->innermost[tag->type->number];
    if (tag->type->number == UNKNOWN_TYPE) {
        size_t entry = xmlref_table_find(&parser->unknown, tag->name);
        depth = entry == XMLREF_ABSENT ? 0 : *xmlref_table_value(&parser->unknown, entry);
    }
    if (tag->type->alike.count && depth != parser->depth && !(tag->type->flags & XMLREF_HTML_FRAME))
        depth = depth_of_innermost(parser, tag->type->alike);
    bool within_reach =
        !depth || depth == parser->depth || tag->type->final || depth >= depth_of_scope(parser);
    return within_reach ? depth : 0;
}

static void place_stray_end_tag(xmlref_html *parser)
{
    token *tag = &parser->token;
    if (tag->type->answers_stray_end && !(tag->type->flags & XMLREF_HTML_FRAME) &&
        fits(parser, tag->type))
        supply_start(parser, tag->type);
    else
        ignore_tag(parser);
}

static void place_end_tag(xmlref_html *parser)
{
    token *tag = &parser->token;
    size_t depth = tag->premature ? 0 : depth_of_match(parser);
    if (!depth) {
        place_stray_end_tag(parser);
    } else if (depth < parser->depth || (depth == 1 && parts_remain(parser))) {
        move_on(parser);
    } else {
        tag->kind = NO_TOKEN;
        end_element(parser, tag->flags);
    }
}

/* White space goes anywhere inside the root, and is nothing outside it. */
static void place_text(xmlref_html *parser)
{
    token *run = &parser->token;
    size_t length = run->text.length;
    if (!holds_text(parser)) {
        for (length = 0; length < run->text.length && is_space(run->text.data[length]);)
            length++;
        if (!length) {
            make_room(parser);
            return;
        }
    }
    if (parser->top) {
        parser->event.type = XMLREF_TEXT;
        parser->event.flags = run->flags;
        parser->event.text = (xmlref_string){run->text.data, length};
    }
    advance(&run->text, length);
    if (!run->text.length)
        run->kind = NO_TOKEN;
    else
        parser->start = run->text.data;
}

void xmlref_html_place_token(xmlref_html *parser)
{
    if (parser->token.kind == TEXT)
        place_text(parser);
    else if (parser->token.kind == START_TAG)
        place_start_tag(parser);
    else if (parser->token.kind == END_TAG)
        place_end_tag(parser);
    else if (parser->top || !parser->root_begun)
        move_on(parser);
    else
        parser->event.type = XMLREF_END_DOCUMENT;
}
