/* What begins with '<!' or '<?'. These go anywhere, so they are events at once, and not tokens. */
#include "state.h"

const char *xmlref_html_comment_end(const char *p, xmlref_string *text)
{
    /* The search starts at the opening hyphens, because <!--> is a whole comment. */
    const char *start = p + 4, *end = p + 2;
    while (*(end = scan_to_pair(end, '-', '-')) && end[2] != '>' &&
           (end < start || memcmp(end + 2, "!>", 2) != 0))
        end++;
    *text = span(start, end > start ? end : start);
    return !*end ? end : end + (end[2] == '>' ? 3 : 4);
}

bool xmlref_html_set_comment(xmlref_html *parser, xmlref_string text, unsigned flags)
{
    xmlref_buffer *out = &parser->spare;
    out->length = 0;
    /* Written out again, such text would end an HTML comment at once. */
    if (begins_with(text, ">") || begins_with(text, "->"))
        xmlref_buffer_append_text(out, " ");
    for (const char *hyphen; (hyphen = memchr(text.data, '-', text.length));) {
        xmlref_buffer_append_string(out, span(text.data, hyphen + 1));
        advance(&text, (size_t)(hyphen + 1 - text.data));
        if (!text.length || *text.data == '-')
            xmlref_buffer_append_text(out, " ");
    }
    if (!xmlref_buffer_append_string(out, text) || out->failed)
        return xmlref_html_out_of_memory(parser);
    parser->event.type = XMLREF_COMMENT;
    parser->event.flags = flags;
    parser->event.text = xmlref_buffer_string(out);
    return true;
}

static xmlref_string take_name(xmlref_string *text)
{
    const char *start = text->data,
               *end = is_letter((uint8_t)*start) ? scan_ascii_name(start) : start;
    advance(text, (size_t)(skip_space(end) - start));
    return span(start, end);
}

static xmlref_string take_literal(xmlref_string *text)
{
    const char *start = text->data;
    const char *end =
        text->length && is_quote(*start) ? memchr(start + 1, *start, text->length - 1) : NULL;
    if (!end)
        return (xmlref_string){0};
    advance(text, (size_t)(skip_space(end + 1) - start));
    return span(start + 1, end);
}

/* With its white space normalised; absent if XML would not allow it. */
static xmlref_string public_id(xmlref_buffer *out, xmlref_string literal)
{
    out->length = 0;
    for (size_t i = 0; i < literal.length; i++) {
        if (is_space(literal.data[i]))
            continue;
        if (!is_pubid_char(literal.data[i]))
            return (xmlref_string){0};
        if (out->length && is_space(literal.data[i - 1]))
            xmlref_buffer_append_text(out, " ");
        xmlref_buffer_append(out, literal.data + i, 1);
    }
    return literal.data ? xmlref_buffer_string(out) : literal;
}

/* XML wants a system identifier after a public one, so a missing one is reported as empty. */
static bool doctype(xmlref_html *parser, xmlref_string rest)
{
    xmlref_event *event = &parser->event;
    if (parser->grammar->with_doctype)
        parser->grammar = parser->grammar->with_doctype;
    const element_type *root = type_numbered(parser->grammar, parser->grammar->root);
    xmlref_string name = take_name(&rest), keyword = take_name(&rest);
    *event = (xmlref_event){.type = XMLREF_START_DOCTYPE, .name = name};
    if (!name.length || (name.length == root->name.length && begins_with_name(name, root->name)))
        event->name = root->name;
    if (is_word(keyword, "public"))
        event->public_id = public_id(&parser->spare, take_literal(&rest));
    event->system_id = take_literal(&rest);
    if (event->public_id.data && !event->system_id.data)
        event->system_id = xmlref_string_of("");
    parser->doctype_begun = true;
    return !parser->spare.failed || xmlref_html_out_of_memory(parser);
}

/* `inside` is what lies between '<' and '>'. The XML declaration has done its work by now. */
static bool instruction(xmlref_html *parser, xmlref_string inside)
{
    xmlref_string data = {inside.data + 1, inside.length - 1}, target = take_name(&data);
    if (data.length && data.data[data.length - 1] == '?')
        data.length--;
    if (is_word(target, "xml") && !parser->root_begun)
        return true;
    if (!target.length || is_word(target, "xml") || (data.length && !is_space(data.data[-1])))
        return xmlref_html_set_comment(parser, inside, 0);
    parser->event = (xmlref_event){.type = XMLREF_PI, .name = target, .text = data};
    return true;
}

/* The '>' of a DOCTYPE, which is past any internal subset. */
static const char *doctype_close(xmlref_html *parser, const char *p)
{
    const char *close = scan_to_any(p, '>', '[', '[');
    if (*close != '[')
        return close;
    parser->reach = scan_to_pair(close, ']', '>');
    if (*parser->reach)
        return parser->reach + 1;
    return more_may_come(parser) ? parser->reach : scan_to(close, '>');
}

const char *xmlref_html_read_declaration(xmlref_html *parser, const char *p)
{
    xmlref_string inside, keyword = xmlref_string_of("<!doctype");
    bool is_comment = memcmp(p, "<!--", 4) == 0;
    bool is_doctype = !parser->root_begun && !parser->doctype_begun &&
                      begins_with_name(span(p, source_end(&parser->source)), keyword);
    const char *end;
    if (is_comment) {
        end = xmlref_html_comment_end(p, &inside);
    } else {
        end = is_doctype ? doctype_close(parser, p) : scan_to(p, '>');
        inside = span(p + (p[1] == '!' ? 2 : 1), end);
        end += *end == '>';
    }
    if ((!*end && more_may_come(parser)) || !is_within_limit(parser, end))
        return NULL;
    if (is_doctype)
        inside = span(skip_space(p + keyword.length), scan_to_any(p, '>', '[', '['));
    bool good = is_doctype    ? doctype(parser, inside)
                : p[1] == '?' ? instruction(parser, inside)
                              : xmlref_html_set_comment(parser, inside, 0);
    return good ? end : NULL;
}
