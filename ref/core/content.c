/* Elements and their content: sections 2.4, 3 and 3.1. Most of a parse is spent in this file. */
#include "grammar.h"

/* Section 3.3 and Namespaces, for a tag that needs more than its syntax checked. */
static APART bool complete_attributes(xmlref_parser *parser, const char *end)
{
    parser->tag_end = end;
    parser->qualified |= parser->may_repeat && parser->prefixed;
    if (unlikely(end > parser->watch) && !xmlref_check_token(parser, end))
        return false;
    if (parser->rebuilt)
        xmlref_place_values(parser);
    if (parser->qualified && !xmlref_check_qnames(parser))
        return false;
    if (parser->may_repeat && !xmlref_check_unique(parser, false))
        return false;
    if (parser->dtd && !xmlref_apply_definitions(parser))
        return false;
    return !parser->qualified || parser->options.no_namespaces ||
           (xmlref_declare_namespaces(parser) && xmlref_resolve_names(parser));
}

/* A short cut for a name with a colon: a prefix that is known makes it a QName if a name follows.
 * Any other is left to complete_attributes. */
static inline size_t known_uri(xmlref_parser *parser, const char *name, const char *local)
{
    size_t length = (size_t)(local - name), slot = prefix_slot(name, length);
    if (likely(parser->known_lengths[slot] == length &&
               same_name(name, parser->known[slot].text, length) && starts_name(local)))
        return parser->known[slot].uri;
    parser->qualified = true;
    return (size_t)NO_URI;
}

inline const char *xmlref_push_element(xmlref_parser *parser, const char *end)
{
    xmlref_event *event = &parser->event;
    xmlref_buffer *names = &parser->names;
    element *opened = starting_element(parser);
    opened->name_start = names->length;
    opened->name_length = event->name.length;
    opened->local_length = event->local.length;
    opened->start.at = parser->token;
    opened->marked = false;
    copy_name(names->data + names->length, event->name.data, event->name.length);
    names->length += event->name.length / BLOCK * BLOCK + BLOCK;
    parser->elements.length += sizeof(element);
    parser->depth++;
    event->uri = uri_of(parser, opened->uri);
    event->attributes = ITEMS(&parser->attributes, xmlref_attribute);
    event->attribute_count = COUNT(&parser->attributes, xmlref_attribute);
    return emit(parser, XMLREF_START_ELEMENT, end);
}

static APART const char *too_deep(xmlref_parser *parser, const char *end)
{
    return xmlref_stop(parser, (fault){RULE(LIMIT_DEPTH), .at = parser->token, .end = end},
                       "elements nest deeper than the limit of %zu", parser->depth);
}

INLINE const char *xmlref_open_element(xmlref_parser *parser, const char *end, bool empty)
{
    const xmlref_event *event = &parser->event;
    if (unlikely(parser->depth == parser->options.limits.depth))
        return too_deep(parser, end);
    if (!reserve(parser, &parser->elements, sizeof(element)) ||
        !reserve(parser, &parser->names, event->name.length + SCAN_PADDING))
        return NULL;
    starting_element(parser)->uri = event->local.data == event->name.data
                                        ? parser->default_uri
                                        : known_uri(parser, event->name.data, event->local.data);
    starting_element(parser)->prefix_count = parser->prefixes.count;
    parser->step = empty ? xmlref_end_element : xmlref_content;
    if ((parser->may_repeat || parser->rebuilt || parser->qualified ||
         (parser->dtd && parser->dtd->matters)) &&
        !complete_attributes(parser, end))
        return NULL;
    return xmlref_push_element(parser, end);
}

static APART const char *end_scope(xmlref_parser *parser, const char *end)
{
    xmlref_unbind(parser, starting_element(parser));
    return end;
}

inline const char *xmlref_pop_element(xmlref_parser *parser, const char *end)
{
    xmlref_event *event = &parser->event;
    const element *closed = innermost(parser);
    event->name = element_name(parser, closed);
    event->local = (xmlref_string){event->name.data + closed->name_length - closed->local_length,
                                   closed->local_length};
    event->uri = uri_of(parser, closed->uri);
    parser->names.length = closed->name_start;
    parser->elements.length -= sizeof(element);
    parser->depth--;
    event->type = XMLREF_END_ELEMENT;
    return likely(closed->prefix_count == parser->prefixes.count) ? end : end_scope(parser, end);
}

/* After an end tag, or as the step after an empty-element tag. */
inline const char *xmlref_end_element(xmlref_parser *parser, const char *end)
{
    if (unlikely(parser->depth == 1))
        return parser->policy->end_root(parser, end); /* xmlref_end_root */
    parser->step = xmlref_content;
    return xmlref_pop_element(parser, end);
}

/* `from` is the end of the tag's name, or of its last whole attribute. */
static APART const char *expected_in_tag(xmlref_parser *parser, const char *from, xmlref_rule rule,
                                         const char *at, const char *wanted)
{
    return xmlref_unexpected(parser, (fault){rule, .at = at, .from = from}, wanted);
}

/* [41] Attribute ::= Name Eq AttValue
 * [25] Eq ::= S? '=' S? */
static inline const char *attribute(xmlref_parser *parser, const char *from, const char *p)
{
    const char *name = p, *local = p, *name_end = p = skip_name_chars(p, &local);
    if (unlikely(*p != '=') && *(p = skip_space(p)) != '=')
        return expected_in_tag(parser, from, RULE(EQ), p, "'=' after the attribute's name");
    if (unlikely(!is_quote(*++p)) && !is_quote(*(p = skip_space(p))))
        return expected_in_tag(parser, from, RULE(ATT_VALUE), p, "a quoted value");
    xmlref_attribute *added = add_attribute(parser, name, local, name_end);
    if (!added)
        return NULL;
    if (local != name) {
        parser->prefixed = true;
        added->uri = uri_of(parser, known_uri(parser, name, local));
    } else if (unlikely(is_xmlns(name, name_end)))
        parser->qualified = true;
    /* Most values need no normalising. With a constant quote, the scan need not wait for this one.
     */
    const char *end = *p == '"' ? scan_value(p + 1, '"') : scan_value(p + 1, '\'');
    if (unlikely(*end != *p))
        return xmlref_att_value(parser, p, &added->value);
    added->value = span(p + 1, end);
    return end + 1;
}

static APART const char *bad_start_tag(xmlref_parser *parser, const char *p, const char *next)
{
    if (*next == '/')
        return expected_in_tag(parser, p, RULE(EMPTY_ELEM_TAG), next + 1, "'>' after '/'");
    if (next == p && !parser->attributes.length)
        return expected_in_tag(parser, p, *p ? RULE(NAME_CHAR) : RULE(START_TAG), p,
                               "more of the name, white space, '>' or '/>'");
    return expected_in_tag(parser, p, RULE(START_TAG), next,
                           next == p ? "white space, '>' or '/>'" : "an attribute, '>' or '/>'");
}

/* [40] STag ::= '<' Name (S Attribute)* S? '>'
 * [44] EmptyElemTag ::= '<' Name (S Attribute)* S? '/>'
 * The caller has seen '<' NameStartChar. */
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
        if (unlikely(next == p || !starts_name(next)))
            return bad_start_tag(parser, p, next);
        if (!(p = attribute(parser, p, next)))
            return NULL;
    }
    return xmlref_open_element(parser, p + (*p == '/' ? 2 : 1), *p == '/');
}

/* [42] ETag ::= '</' Name S? '>'
 * WFC: Element Type Match. By section 4.3.2, an element ends in the entity in which it starts. */
static APART const char *end_tag(xmlref_parser *parser, const char *p)
{
    xmlref_string name = name_at(p + 2), wanted = element_name(parser, innermost(parser));
    const char *close = skip_space(name.data + name.length), *end = close + 1;
    if (!starts_name(name.data))
        return xmlref_expected(parser, RULE(END_TAG), name.data, "the element's name");
    if (*close != '>')
        return xmlref_expected(parser, RULE(END_TAG), close, "'>'");
    if (parser->depth <= parser->frame.depth)
        return xmlref_fault(parser, (fault){RULE(ENTITY_CONTENT), .at = p, .end = end},
                            "'</%.*s>' has no start tag in the same entity", SHOWN(name));
    if (!xmlref_string_equal(name, wanted))
        return xmlref_fault(parser,
                            (fault){RULE(WFC_ELEMENT_TYPE_MATCH), .at = p, .end = end,
                                    .began = innermost(parser)->start},
                            "expected '</%.*s>', found '</%.*s>'", SHOWN(wanted), SHOWN(name));
    return xmlref_end_element(parser, end);
}

/* Nearly every end tag is just '</', the name that is due, and '>'. */
static APART const char *likely_end_tag(xmlref_parser *parser, const char *p)
{
    xmlref_string name = element_name(parser, innermost(parser));
    if (likely(same_name(p + 2, name.data, name.length) && p[name.length + 2] == '>' &&
               parser->depth > parser->frame.depth))
        return xmlref_end_element(parser, p + name.length + 3);
    return end_tag(parser, p);
}

/* [39] element ::= EmptyElemTag | STag content ETag
 * [78] extParsedEnt ::= TextDecl? content */
static APART const char *end_of_text(xmlref_parser *parser, const char *p)
{
    const entity *current = parser->frame.entity;
    const element *open = innermost(parser);
    if (current && parser->depth <= parser->frame.depth)
        return xmlref_leave_entity(parser);
    return xmlref_fault(parser,
                        (fault){current ? RULE(ENTITY_CONTENT) : RULE(ELEMENT), .at = p,
                                .depends = p, .began = open->start},
                        "expected '</%.*s>', found the end of the %s",
                        SHOWN(element_name(parser, open)), current ? "entity" : "input");
}

/* [14] CharData ::= [^<&]* - ([^<&]* ']]>' [^<&]*) */
static APART const char *char_data(xmlref_parser *parser, const char *p)
{
    const char *end = scan_text(p);
    while (*end == ']' && !looking_at(end, "]]>"))
        end = scan_text(end + 1);
    if (end == p)
        return xmlref_fault(parser, (fault){RULE(CHAR_DATA), .at = p},
                            "']]>' is not allowed in text; write ']]&gt;'");
    return emit_text(parser, span(p, end), 0, end);
}

/* Most character data is short, and has no ']'. */
static inline const char *likely_char_data(xmlref_parser *parser, const char *p)
{
    const char *end = scan_short_text(p);
    return end && *end != ']' ? emit_text(parser, span(p, end), 0, end) : char_data(parser, p);
}

static APART const char *other_markup(xmlref_parser *parser, const char *p)
{
    if (looking_at(p, "<?"))
        return xmlref_pi(parser, p);
    if (looking_at(p, "<!-"))
        return xmlref_comment(parser, p);
    if (looking_at(p, "<!["))
        return xmlref_cd_start(parser, p);
    if (looking_at(p, "<!"))
        return xmlref_bad_keyword(parser, RULE(CONTENT), p,
                                  "in an element, '<!' begins only '<!--' or '<![CDATA['");
    return xmlref_expected(parser, RULE(NAME_START_CHAR), p + 1,
                           "an element's name after '<' (a literal one is written '&lt;')");
}

/* [43] content ::= CharData? ((element | Reference | CDSect | PI | Comment) CharData?)* */
const char *xmlref_content(xmlref_parser *parser, const char *p)
{
    if (*p == '<') {
        if (p[1] == '/')
            return likely_end_tag(parser, p);
        return likely(starts_name(p + 1)) ? xmlref_start_tag(parser, p) : other_markup(parser, p);
    }
    if (*p == '&')
        return xmlref_reference(parser, p, IN_CONTENT);
    return likely(*p) ? likely_char_data(parser, p) : end_of_text(parser, p);
}
