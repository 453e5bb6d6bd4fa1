/* Elements and their content: sections 3 and 3.1. Most of a parse is spent in this file. */
#include "grammar.h"

/* Section 3.3 and Namespaces, for a tag that needs more than its syntax checked. */
static bool complete_attributes(xmlref_parser *parser, element *opened)
{
    xmlref_event *event = &parser->event;
    bool namespaces = !parser->options.no_namespaces,
         prefixed = event->local.data != event->name.data;
    if (parser->rebuilt)
        xmlref_place_values(parser);
    if ((prefixed || parser->qualified) && !xmlref_check_qnames(parser))
        return false;
    if (parser->attributes.length > sizeof(xmlref_attribute) && !xmlref_check_unique(parser, false))
        return false;
    if (parser->dtd && !xmlref_apply_definitions(parser))
        return false;
    return !namespaces || !(prefixed || parser->qualified) || xmlref_resolve_names(parser, opened);
}

static inline const char *open_element(xmlref_parser *parser, const char *end, bool empty)
{
    xmlref_event *event = &parser->event;
    xmlref_buffer *names = &parser->names;
    if (!reached(parser, end))
        return NULL;
    if (unlikely(parser->depth == parser->options.limits.depth))
        return xmlref_stop(parser, RULE(LIMIT_DEPTH), parser->token,
                           "elements nest deeper than the limit of %zu", parser->depth);
    if (!reserve(parser, &parser->elements, sizeof(element)) ||
        !reserve(parser, names, event->name.length + SCAN_PADDING))
        return NULL;
    element *opened = (element *)(void *)(parser->elements.data + parser->elements.length);
    opened->uri = parser->default_uri;
    opened->prefix_count = parser->prefixes.count;
    if ((parser->attributes.length > sizeof(xmlref_attribute) || parser->rebuilt ||
         parser->qualified || event->local.data != event->name.data ||
         (parser->dtd && parser->dtd->matters)) &&
        !complete_attributes(parser, opened))
        return NULL;
    opened->name_start = names->length;
    opened->name_length = event->name.length;
    opened->local_length = event->local.length;
    opened->start.at = parser->token;
    opened->indexed = false;
    copy_name(names->data + names->length, event->name.data, event->name.length);
    names->length += event->name.length;
    parser->elements.length += sizeof(element);
    parser->close_to = parser->depth++;
    parser->step = empty ? xmlref_close_elements : xmlref_content;
    event->uri = uri_of(parser, opened->uri);
    event->attributes = ITEMS(&parser->attributes, xmlref_attribute);
    event->attribute_count = COUNT(&parser->attributes, xmlref_attribute);
    return emit(parser, XMLREF_START_ELEMENT, end);
}

const char *xmlref_open_element(xmlref_parser *parser, const char *end, bool empty)
{
    return open_element(parser, end, empty);
}

static inline const char *close_element(xmlref_parser *parser, const char *end)
{
    xmlref_event *event = &parser->event;
    const element *closed = innermost(parser);
    event->name = element_name(parser, closed);
    event->local = (xmlref_string){event->name.data + closed->name_length - closed->local_length,
                                   closed->local_length};
    event->uri = uri_of(parser, closed->uri);
    if (closed->prefix_count != parser->prefixes.count)
        xmlref_unbind(parser, closed);
    parser->names.length = closed->name_start;
    parser->elements.length -= sizeof(element);
    parser->depth--;
    return emit(parser, XMLREF_END_ELEMENT, end);
}

/* Ends one element a step, down to `close_to`. */
const char *xmlref_close_elements(xmlref_parser *parser, const char *p)
{
    if (unlikely(parser->depth == 1)) {
        if (parser->options.liberal && !xmlref_look_past_root(parser, p))
            return NULL;
        parser->step = xmlref_epilog;
        if (parser->root_ended)
            return p;
    } else if (parser->depth - 1 == parser->close_to) {
        parser->step = xmlref_content;
    }
    return close_element(parser, p);
}

const char *xmlref_close_to(xmlref_parser *parser, size_t depth, const char *p)
{
    parser->close_to = depth;
    parser->step = xmlref_close_elements;
    return p;
}

/* [41] Attribute ::= Name Eq AttValue
 * [10] AttValue ::= '"' ([^<&"] | Reference)* '"' | "'" ([^<&'] | Reference)* "'" */
static inline const char *attribute(xmlref_parser *parser, const char *p)
{
    const char *name = p, *local = p, *name_end = p = skip_name_chars(p, &local);
    if (unlikely(*p != '=') && *(p = skip_space(p)) != '=')
        return reject(parser, RULE(EQ), p, "'=' after the attribute's name");
    if (unlikely(!is_quote(*++p)) && !is_quote(*(p = skip_space(p))))
        return reject(parser, RULE(ATT_VALUE), p, "a quoted value");
    xmlref_attribute *added = new_attribute(parser, name, local, name_end);
    if (!added)
        return NULL;
    /* With a constant quote, the scan need not wait for this one to be loaded. */
    const char *end = *p == '"' ? scan_value(p + 1, '"') : scan_value(p + 1, '\'');
    if (unlikely(*end != *p))
        return xmlref_att_value(parser, p + 1, *p, NULL, &added->value);
    added->value = span(p + 1, end);
    return end + 1;
}

static const char *bad_start_tag(xmlref_parser *parser, const char *p, const char *next)
{
    if (*next == '/')
        return reject(parser, RULE(EMPTY_ELEM_TAG), next + 1, "'>' after '/'");
    if (next == p && !parser->attributes.length)
        return reject(parser, *p ? RULE(NAME_CHAR) : RULE(START_TAG), p,
                      "more of the name, white space, '>' or '/>'");
    return reject(parser, RULE(START_TAG), next,
                  next == p ? "white space, '>' or '/>'" : "an attribute, '>' or '/>'");
}

/* [40] STag ::= '<' Name (S Attribute)* S? '>'
 * [44] EmptyElemTag ::= '<' Name (S Attribute)* S? '/>' */
const char *xmlref_start_tag(xmlref_parser *parser, const char *p)
{
    const char *name = p + 1, *local = name;
    p = skip_name_chars(name, &local);
    parser->event.name = span(name, p);
    parser->event.local = span(local, p);
    clear_attributes(parser);
    while (*p != '>') {
        const char *next = skip_space(p);
        if (*next == '>' || looking_at(next, "/>")) {
            p = next;
            break;
        }
        next = likely(next > p && starts_name(next)) ? attribute(parser, next)
                                                     : bad_start_tag(parser, p, next);
        if (unlikely(!next))
            return must_repair(parser) ? xmlref_repair_start_tag(parser, p) : NULL;
        p = next;
    }
    return open_element(parser, p + (*p == '/' ? 2 : 1), *p == '/');
}

/* WFC: Element Type Match. Returns the end of a tag that has it, and NULL for any other. */
static __attribute__((noinline)) const char *check_end_tag(xmlref_parser *parser, const char *p)
{
    xmlref_string name = name_at(p + 2), wanted = element_name(parser, innermost(parser));
    const char *end = skip_space(name.data + name.length);
    if (!starts_name(p + 2))
        return reject(parser, RULE(END_TAG), p + 2, "the element's name");
    if (*end != '>')
        return reject(parser, RULE(END_TAG), end, "'>'");
    if (!reached(parser, end + 1))
        return NULL;
    if (parser->depth <= parser->frame.depth)
        return abandon(parser,
                       xmlref_fault(parser, RULE(ENTITY_CONTENT), p,
                                    "'</%.*s>' has no start tag in the same entity", SHOWN(name)));
    if (xmlref_string_equal(name, wanted))
        return end + 1;
    bool repair = xmlref_fault(parser, RULE(WFC_ELEMENT_TYPE_MATCH), p,
                               "expected '</%.*s>', found '</%.*s>'", SHOWN(wanted), SHOWN(name));
    xmlref_began_at(parser, RULE(WFC_ELEMENT_TYPE_MATCH), &innermost(parser)->start);
    return abandon(parser, repair);
}

/* [42] ETag ::= '</' Name S? '>' */
static inline const char *end_tag(xmlref_parser *parser, const char *p)
{
    xmlref_string name = element_name(parser, innermost(parser));
    size_t length = name.length + 3;
    const char *end;
    if (likely(parser->watch - p >= (ptrdiff_t)length && p[length - 1] == '>' &&
               same_name(p + 2, name.data, name.length) && parser->depth > parser->frame.depth))
        end = p + length;
    else if (!(end = check_end_tag(parser, p)))
        return must_repair(parser) ? xmlref_repair_end_tag(parser, p) : NULL;
    return likely(parser->depth > 1) ? close_element(parser, end)
                                     : xmlref_close_elements(parser, end);
}

/* [14] CharData ::= [^<&]* - ([^<&]* ']]>' [^<&]*), from a ']' or the end of the window on */
static __attribute__((noinline)) const char *char_data(xmlref_parser *parser, const char *p,
                                                       const char *end)
{
    while (*end == ']' && !looking_at(end, "]]>"))
        end = scan_to_any(end + 1, '<', '&', ']');
    if (!*end)
        end = hold_brackets(parser, p, end);
    if (end > p)
        return xmlref_text(parser, p, end);
    if (!looking_at(p, "]]>") ||
        !xmlref_fault(parser, RULE(CHAR_DATA), p, "']]>' is not allowed in text; write ']]&gt;'"))
        return NULL;
    return xmlref_text(parser, p, p + 3);
}

/* Section 4.4: a reference in content is included, or reported as skipped. */
static __attribute__((noinline)) const char *reference_in_content(xmlref_parser *parser,
                                                                  const char *p)
{
    xmlref_event *event = &parser->event;
    reference found;
    const char *end = xmlref_reference(parser, p, &found, false);
    if (!end || !reached(parser, end))
        return NULL;
    event->flags = found.text.data ? XMLREF_REFERENCE : 0;
    if (found.entity && found.entity->plain && !parser->options.validity_facts) {
        found.text = found.entity->text;
        if (!xmlref_count_expansion(parser, found.text.length, p))
            return NULL;
    }
    if (found.text.data) {
        event->text = found.text;
        return found.text.length ? emit(parser, XMLREF_TEXT, end) : end;
    }
    if (found.entity && !(end = xmlref_enter_entity(parser, found.entity, p, end)))
        return NULL;
    event->name = found.name;
    event->flags = found.entity ? 0 : XMLREF_UNDECLARED;
    if (!found.entity || found.entity->declined)
        return emit(parser, XMLREF_SKIPPED_ENTITY, end);
    return parser->options.validity_facts ? emit(parser, XMLREF_ENTERED_ENTITY, end) : end;
}

/* [39] element ::= EmptyElemTag | STag content ETag
 * [78] extParsedEnt ::= TextDecl? content */
static __attribute__((noinline)) const char *end_of_text(xmlref_parser *parser, const char *p)
{
    const entity *current = parser->frame.entity;
    xmlref_rule rule = current ? RULE(ENTITY_CONTENT) : RULE(ELEMENT);
    xmlref_string name = element_name(parser, innermost(parser));
    if (xmlref_more_may_come(parser))
        return NULL;
    if (parser->depth > (current ? parser->frame.depth : parser->root_ended) &&
        !xmlref_fault(parser, rule, p, "expected '</%.*s>', found the end of the %s", SHOWN(name),
                      current ? "entity" : "input"))
        return xmlref_began_at(parser, rule, &innermost(parser)->start);
    return current ? xmlref_leave_entity(parser) : xmlref_close_to(parser, 0, p);
}

static __attribute__((noinline)) const char *other_markup(xmlref_parser *parser, const char *p)
{
    if (p[1] == '?')
        return xmlref_pi(parser, p);
    if (looking_at(p, "<!-"))
        return xmlref_comment(parser, p);
    if (looking_at(p, "<!["))
        return xmlref_cdata_start(parser, p);
    if (xmlref_starved(parser, p))
        return NULL;
    if (!(p[1] == '!'
              ? xmlref_bad_keyword(parser, RULE(CONTENT), p,
                                   "in an element, '<!' begins only '<!--' or '<![CDATA['")
              : xmlref_expected(parser, RULE(NAME_START_CHAR), p + 1,
                                "an element's name after '<' (a literal one is written '&lt;')")))
        return NULL;
    return looking_at(p, "<!DOCTYPE") ? xmlref_repair_declaration(parser, p + 1, false)
                                      : xmlref_text(parser, p, p + 1);
}

/* [43] content ::= CharData? ((element | Reference | CDSect | PI | Comment) CharData?)* */
const char *xmlref_content(xmlref_parser *parser, const char *p)
{
    if (*p == '<') {
        if (p[1] == '/')
            return end_tag(parser, p);
        return likely(starts_name(p + 1)) ? xmlref_start_tag(parser, p) : other_markup(parser, p);
    }
    const char *end = scan_to_any(p, '<', '&', ']');
    if (unlikely(end == p || *end == ']' || end >= parser->watch)) {
        if (*p == '&')
            return reference_in_content(parser, p);
        return *p ? char_data(parser, p, end) : end_of_text(parser, p);
    }
    parser->event.text = span(p, end);
    parser->event.flags = 0;
    return emit(parser, XMLREF_TEXT, end);
}
