/* From the window to tokens: text and tags. Each is read in one go, or not at all until more of it
 * has come. */
#include "state.h"

static const char *plain_name_end(const char *p)
{
    while (in_range((uint8_t)*p, 'a', 'z') || is_digit((uint8_t)*p) || *p == '-')
        p++;
    return p;
}

static bool ends_name(char c)
{
    return (uint8_t)c <= ' ' || c == '>' || c == '/';
}

static const char *set_text(xmlref_html *parser, xmlref_string text, unsigned flags,
                            const char *end)
{
    token *found = &parser->token;
    found->kind = text.length ? TEXT : NO_TOKEN;
    found->type = type_numbered(parser->grammar, TEXT_TYPE);
    found->text = text;
    found->flags = flags;
    return end;
}

/* A tag that the input ends in is kept as text. */
static const char *unfinished(xmlref_html *parser, const char *p)
{
    const char *end = source_end(&parser->source);
    parser->reach = end;
    return more_may_come(parser) ? NULL : set_text(parser, span(p, end), 0, end);
}

/* Whether anything but white space, comments and end tags follows. What it finds is remembered, so
 * that a run of end tags is passed only once. Returns false if it cannot yet say. */
static bool look_for_content(xmlref_html *parser, const char *p, bool *found)
{
    source *from = &parser->source;
    const char *start = p;
    *found = !parser->content_ended;
    if (parser->content_ended || source_offset(from, p) <= parser->content_offset)
        return true;
    for (;;) {
        const char *next = p = skip_space(p);
        xmlref_string text;
        if (memcmp(p, "<!--", 4) == 0)
            next = xmlref_html_comment_end(p, &text);
        else if (p[0] == '<' && p[1] == '/' && is_letter((uint8_t)p[2]))
            next = *(parser->reach = scan_to(p, '>')) ? parser->reach + 1 : p;
        if (next == p)
            break;
        p = next;
    }
    parser->reach = p > parser->reach ? p : parser->reach;
    if (is_near_end(parser, parser->reach))
        return false;
    parser->work += (size_t)(parser->reach - start);
    parser->content_offset = source_offset(from, p);
    parser->content_ended = !*p;
    *found = *p;
    return true;
}

static bool is_end_tag_of(const xmlref_html *parser, const char *p, xmlref_string name)
{
    return p[0] == '<' && p[1] == '/' &&
           begins_with_name(span(p + 2, source_end(&parser->source)), name) &&
           ends_name(p[2 + name.length]);
}

/* Returns the end of the name, and says if it will need repair. */
static inline const char *name_end(const char *p, char stop, bool *odd)
{
    p = plain_name_end(p);
    if (ends_name(*p) || *p == stop)
        return p;
    *odd = true;
    while (!ends_name(*p) && *p != stop)
        p++;
    return p;
}

/* A quote that the rest of the input does not match is taken to close at a space or '>'. */
static inline const char *value(xmlref_html *parser, const char *p, xmlref_string *text, bool *odd)
{
    if (is_quote(*p)) {
        const char *end = scan_to_any(p + 1, *p, '&', '&');
        if (*end == '&') {
            *odd = true;
            end = scan_to(end, *p);
        }
        *text = span(p + 1, end);
        if (*end || more_may_come(parser))
            return end + (*end != '\0');
        parser->reach = end;
        p++;
    }
    const char *start = p;
    for (; (uint8_t)*p > ' ' && *p != '>'; p++)
        *odd |= *p == '&';
    *text = span(start, p);
    return p;
}

enum { ODD_NAME = 1, ODD_VALUE = 2 };

/* Returns the tag's '>', or the end of the window. Until they are repaired, the attributes' flags
 * say what is odd in them. Those past the limit are only counted. */
static const char *attributes(xmlref_html *parser, const char *p, bool *odd)
{
    token *tag = &parser->token;
    for (;;) {
        for (; is_space(*p) || *p == '/'; p++)
            tag->ending = p[0] == '/' && p[1] == '>' ? ENDS : STAYS_OPEN;
        if (*p == '>' || !*p)
            return p;
        bool odd_name = !in_range((uint8_t)*p, 'a', 'z'), odd_value = false;
        xmlref_string name = span(p, name_end(p + 1, '=', &odd_name)), text = {p, 0};
        p = skip_space(p + name.length);
        if (*p == '=')
            p = value(parser, skip_space(p + 1), &text, &odd_value);
        odd_name |= name.length == 5 && *name.data == 'x';
        *odd |= odd_name | odd_value;
        if (tag->attribute_count++ >= parser->options.limits.attributes)
            continue;
        if (!xmlref_buffer_reserve(&parser->attributes, sizeof(xmlref_attribute)))
            return xmlref_html_out_of_memory(parser);
        parser->attributes.length += sizeof(xmlref_attribute);
        attributes_of(parser)[tag->attribute_count - 1] =
            (xmlref_attribute){.name = name,
                               .local = name,
                               .value = text,
                               .flags = (odd_name ? ODD_NAME : 0) | (odd_value ? ODD_VALUE : 0)};
    }
}

/* No name or value grows to more than twice its length, so the scratch buffer stays in place. */
static bool repair_tag_name(xmlref_html *parser)
{
    token *tag = &parser->token;
    parser->scratch.length = 0;
    if (!xmlref_buffer_reserve(&parser->scratch, 2 * tag->text.length + SCAN_PADDING))
        return xmlref_html_out_of_memory(parser);
    tag->name = xmlref_html_repair_name(parser, tag->name, parser->foreign);
    return true;
}

static void repair_attributes(xmlref_html *parser)
{
    token *tag = &parser->token;
    bool keep_case = parser->foreign || tag->type->foreign;
    for (size_t i = 0; i < tag->attribute_count; i++) {
        xmlref_attribute *one = &attributes_of(parser)[i];
        if (one->flags & ODD_NAME)
            one->name = one->local = xmlref_html_repair_name(parser, one->name, keep_case);
        if (one->flags & ODD_VALUE)
            one->value = xmlref_html_expand(parser, one->value);
        tag->namespaces |= xmlref_string_is(one->name, "xmlns") && !parser->options.no_namespaces;
        one->flags = 0;
    }
}

/* SVG has a <style>, a <script> and a <title> of its own, which hold markup like any other. */
static bool is_in_foreign_element(const xmlref_html *parser)
{
    return parser->foreign && parser->top &&
           (parser->top->type->foreign || parser->top->type->number == UNKNOWN_TYPE);
}

static bool finish_tag(xmlref_html *parser, xmlref_string text, bool odd)
{
    token *tag = &parser->token;
    tag->text = text;
    if (!is_within_limit(parser, text.data + text.length))
        return false;
    if (tag->attribute_count > parser->options.limits.attributes)
        return xmlref_html_stop(parser, XMLREF_RULE_LIMIT_ATTRIBUTES,
                                "this tag has more than the limit of %zu attributes",
                                parser->options.limits.attributes);
    if (odd && !repair_tag_name(parser))
        return false;
    size_t number = xmlref_table_find(&parser->grammar->names, tag->name);
    tag->type = type_numbered(parser->grammar, number == XMLREF_ABSENT ? UNKNOWN_TYPE : number);
    if (tag->type->reading >= READ_CDATA && is_in_foreign_element(parser))
        tag->type = type_numbered(parser->grammar, UNKNOWN_TYPE);
    if (odd)
        repair_attributes(parser);
    return true;
}

/* Decides whether the element ends with its start tag. Returns false if it cannot yet say. */
static bool decide_ending(xmlref_html *parser, const char *p)
{
    token *tag = &parser->token;
    if (tag->type->reading == READ_VOID) {
        tag->ending = ENDS;
    } else if (tag->type->reading == READ_EMPTY && tag->ending == STAYS_OPEN) {
        p = skip_space(p);
        bool ends = is_end_tag_of(parser, p, tag->type->name);
        const char *seen = ends ? scan_to(p, '>') : p;
        parser->reach = seen > parser->reach ? seen : parser->reach;
        tag->ending = ends && *seen ? STAYS_OPEN : END_IS_SUPPLIED;
        return !is_near_end(parser, seen);
    } else if (tag->type->final && tag->ending == ENDS) {
        bool content;
        if (!look_for_content(parser, p, &content))
            return false;
        tag->ending = content ? STAYS_OPEN : ENDS;
    }
    return true;
}

static const char *start_tag(xmlref_html *parser, const char *p)
{
    token *tag = &parser->token;
    bool odd = false;
    tag->ending = STAYS_OPEN;
    tag->namespaces = false;
    tag->attribute_count = parser->attributes.length = 0;
    tag->name = span(p + 1, name_end(p + 1, '>', &odd));
    const char *end = attributes(parser, p + 1 + tag->name.length, &odd);
    if (!end || !*end)
        return end ? unfinished(parser, p) : NULL;
    if (!finish_tag(parser, span(p, ++end), odd) || !decide_ending(parser, end))
        return NULL;
    tag->flags = 0;
    if (tag->type->drops_line_break && tag->ending == STAYS_OPEN) {
        if (!*end && more_may_come(parser))
            return NULL;
        tag->flags = *end == '\n' ? XMLREF_HTML_LINE_DROPPED : 0;
        end += *end == '\n';
    }
    tag->kind = START_TAG;
    return end;
}

static const char *end_tag(xmlref_html *parser, const char *p)
{
    token *tag = &parser->token;
    bool odd = false;
    tag->flags = 0;
    tag->premature = false;
    tag->attribute_count = 0;
    tag->name = span(p + 2, name_end(p + 2, '>', &odd));
    const char *end = scan_to(p + 2, '>');
    if (!*end)
        return unfinished(parser, p);
    if (!finish_tag(parser, span(p, ++end), odd) ||
        (tag->type->final && !look_for_content(parser, end, &tag->premature)))
        return NULL;
    tag->kind = END_TAG;
    return end;
}

static const char *reference(xmlref_html *parser, const char *p)
{
    xmlref_string text;
    if (is_near_end(parser, p))
        return NULL;
    const char *end = xmlref_html_references(parser, p, holds_text(parser), &text);
    return end ? set_text(parser, text, 0, end) : NULL;
}

static const char *raw_text_stop(const char *p, reading how)
{
    return how == READ_CDATA ? scan_to_pair(p, '<', '/') : scan_to_any(p, '<', '&', '&');
}

/* Inside a raw-text element the only markup is its own end tag. */
static const char *raw_text(xmlref_html *parser, const char *p, const element_type *type)
{
    const char *end = p;
    for (; *(end = raw_text_stop(end, type->reading)) == '<'; end++)
        if (is_near_end(parser, end) || is_end_tag_of(parser, end, type->name))
            break;
    if (!*end && end[-1] == '<' && more_may_come(parser))
        end--;
    if (end > p)
        return set_text(parser, span(p, end), type->flags & XMLREF_HTML_RAW, end);
    if (*p == '&')
        return reference(parser, p);
    if (is_near_end(parser, p))
        return NULL;
    end = end_tag(parser, p);
    if (parser->token.kind == TEXT)
        parser->token.flags = type->flags & XMLREF_HTML_RAW;
    return end;
}

static const char *markup(xmlref_html *parser, const char *p)
{
    if (is_letter((uint8_t)p[1]))
        return start_tag(parser, p);
    if (p[1] == '/' && is_letter((uint8_t)p[2]))
        return end_tag(parser, p);
    if (is_near_end(parser, p))
        return NULL;
    if (memcmp(p, "<![CDATA[", 9) == 0) {
        const char *end = p + 9;
        while (*(end = scan_to_pair(end, ']', ']')) && end[2] != '>')
            end++;
        if (!*end && more_may_come(parser))
            return NULL;
        parser->reach = end;
        return set_text(parser, span(p + 9, end), 0, *end ? end + 3 : end);
    }
    if (p[1] == '!' || p[1] == '?')
        return xmlref_html_read_declaration(parser, p);
    return set_text(parser, span(p, p + 1), 0, p + 1);
}

const char *xmlref_html_read_token(xmlref_html *parser, const char *p)
{
    parser->token.supplying = false;
    if (!*p) {
        parser->token.kind = more_may_come(parser) ? NO_TOKEN : END_OF_INPUT;
        return more_may_come(parser) ? NULL : p;
    }
    if (parser->top && parser->top->type->reading >= READ_CDATA)
        return raw_text(parser, p, parser->top->type);
    if (*p == '<')
        return markup(parser, p);
    if (*p == '&')
        return reference(parser, p);
    const char *end = scan_to_any(p, '<', '&', '&');
    return set_text(parser, span(p, end), 0, end);
}
