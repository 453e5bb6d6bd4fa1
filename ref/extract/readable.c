#include "readable.h"

#include "words.h"
#include "xmlref/html_entities.h"

/* What lies between two words. Where several meet, the greatest stands. */
typedef enum gap { NO_GAP, SPACE, LINE, PARAGRAPH } gap;

typedef struct prose {
    text_tools *tools;
    xmlref_buffer *out;
    size_t start, preformatted;
    gap pending, greatest;
    bool plain;
} prose;

static void leave_gap(prose *text, gap wanted)
{
    wanted = wanted < text->greatest ? wanted : text->greatest;
    text->pending = wanted > text->pending ? wanted : text->pending;
}

static void break_line(prose *text)
{
    leave_gap(text, text->pending >= LINE ? PARAGRAPH : LINE);
}

/* No feed means a C1 control. It is Windows-1252 that was read as ISO-8859-1, or written &#146;. */
static uint32_t meant_by_control(prose *text, uint32_t c)
{
    converter *from = &text->tools->windows1252;
    if (!from->encoding) {
        from->memo.allocator = text->out->allocator;
        const encoding *windows1252 = xmlref_find_encoding(xmlref_string_of("windows-1252"));
        text->out->failed |= xmlref_converter_open(from, windows1252, ORDER_1234) == NO_MEMORY;
    }
    c = from->encoding ? xmlref_convert_byte(from, (char)c) : REPLACEMENT_CHARACTER;
    text->out->failed |= from->memo.failed;
    return c;
}

/* The end of a run of printable ASCII with single spaces in it, which is most of most text. */
static const char *plain_run(const char *p, const char *end)
{
    while (p < end && (in_range((uint8_t)*p, '!', '~') ||
                       (*p == ' ' && p + 1 < end && in_range((uint8_t)p[1], '!', '~'))))
        p++;
    return p;
}

static const char *add_character(prose *text, const char *p, const char *end)
{
    uint32_t c;
    int length = xmlref_utf8_read(p, (size_t)(end - p), &c);
    if (length > 0 && in_range(c, 0x80, 0x9F))
        c = meant_by_control(text, c);
    xmlref_buffer_append_character(text->out,
                                   length > 0 && is_char(c, false) ? c : REPLACEMENT_CHARACTER);
    return p + (length > 0 ? length : 1);
}

static void add_words(prose *text, xmlref_string words)
{
    static const char *const gaps[] = {"", " ", "\n", "\n\n"};
    size_t line_ends = 0;
    for (const char *p = words.data, *end = p + words.length; p < end;) {
        if (is_space(*p)) {
            line_ends += *p == '\n';
            if (*p++ == '\n' && text->preformatted)
                break_line(text);
            leave_gap(text, text->plain && line_ends > 1 ? PARAGRAPH : SPACE);
            continue;
        }
        line_ends = 0;
        if (text->pending && text->out->length > text->start)
            xmlref_buffer_append_text(text->out, gaps[text->pending]);
        text->pending = NO_GAP;
        const char *run_end = plain_run(p, end);
        xmlref_buffer_append_string(text->out, from_to(p, run_end));
        p = run_end > p ? run_end : add_character(text, p, end);
    }
}

static void add_tag(prose *text, const xmlref_event *tag)
{
    static const char *const lines[] = {"li", "dt", "dd", "tr", NULL};
    static const char *const cells[] = {"td", "th", NULL};
    bool start = tag->type == XMLREF_START_ELEMENT;
    if (tag->flags & XMLREF_HTML_KEEPS_SPACE)
        text->preformatted = start ? text->preformatted + 1 : text->preformatted - 1;
    if (start && is_word(tag->name, "br"))
        break_line(text);
    else if (!(tag->flags & (XMLREF_HTML_INLINE | XMLREF_HTML_FRAME | XMLREF_HTML_RAW)))
        leave_gap(text, is_one_of(tag->name, cells)   ? SPACE
                        : is_one_of(tag->name, lines) ? LINE
                                                      : PARAGRAPH);
    for (size_t i = 0; start && i < tag->attribute_count; i++)
        if (is_word(tag->attributes[i].name, "alt"))
            add_words(text, tag->attributes[i].value);
}

/* Returns false if the HTML is beyond a limit of the parser. */
static bool add_html(prose *text, xmlref_string source)
{
    text_tools *tools = text->tools;
    xmlref_options options = {.encoding = "UTF-8", .allocator = text->out->allocator};
    if (!tools->grammar)
        tools->grammar = xmlref_html_grammar_new(NULL, 0, options.allocator, NULL);
    xmlref_html *parser = tools->grammar ? xmlref_html_new(&options, tools->grammar) : NULL;
    if (!parser) {
        text->out->failed = true;
        return false;
    }
    xmlref_html_feed(parser, source.data, source.length, true);
    for (const xmlref_event *event; (event = xmlref_html_next(parser))->type > XMLREF_ERROR;) {
        if (event->type == XMLREF_START_ELEMENT || event->type == XMLREF_END_ELEMENT)
            add_tag(text, event);
        else if (event->type == XMLREF_TEXT && !(event->flags & XMLREF_HTML_RAW))
            add_words(text, event->text);
    }
    const xmlref_problem *error = xmlref_html_error(parser);
    bool whole = !error;
    text->out->failed |= error && error->rule == XMLREF_RULE_OUT_OF_MEMORY;
    xmlref_html_free(parser);
    return whole;
}

void xmlref_make_readable(text_tools *tools, xmlref_buffer *out, xmlref_string source, bool html,
                          bool one_line)
{
    const prose empty = {tools, out, out->length, .greatest = one_line ? SPACE : PARAGRAPH};
    prose text = empty;
    if (html &&
        (memchr(source.data, '<', source.length) || memchr(source.data, '&', source.length)) &&
        add_html(&text, source))
        return;
    text = empty;
    text.plain = true;
    out->length = text.start;
    add_words(&text, source);
}

void xmlref_free_text_tools(text_tools *tools)
{
    xmlref_html_grammar_free(tools->grammar);
    xmlref_converter_close(&tools->windows1252);
}

static xmlref_string name_from(const char *p, const char *end)
{
    const char *start = p;
    while (p < end && (is_letter((uint8_t)*p) || is_digit((uint8_t)*p)))
        p++;
    return from_to(start, p);
}

static bool is_phrase(xmlref_string name)
{
    static const char *const phrases[] = {"a",    "abbr",   "b",   "br",  "cite", "code", "del",
                                          "em",   "font",   "i",   "ins", "q",    "s",    "small",
                                          "span", "strong", "sub", "sup", "tt",   "u",    NULL};
    return is_one_of(name, phrases);
}

/* `p` follows an '&'. */
static bool is_reference(const char *p, const char *end)
{
    xmlref_string name = name_from(p + (*p == '#'), end);
    const char *after = name.data + name.length;
    return name.length && after < end && *after == ';' &&
           (*p == '#' || xmlref_html_entity(name).data);
}

/* `p` follows a '<'. */
static bool is_markup(const char *p, const char *end)
{
    static const char *const blocks[] = {"blockquote", "center", "dd",  "div", "dt", "hr", "li",
                                         "ol",         "p",      "pre", "td",  "tr", "ul", NULL};
    xmlref_string name = name_from(p + (*p == '/'), end);
    if (!name.length || !is_letter((uint8_t)*name.data))
        return begins_with(from_to(p, end), "!--");
    if (*p == '/')
        return true;
    const char *after = name.data + name.length;
    while (after < end && is_space(*after))
        after++;
    xmlref_string attribute = name_from(after, end);
    xmlref_string rest = from_to(after + attribute.length, end);
    if (attribute.length) /* a hyphen, as in data-src */
        return begins_with(rest, "=") || begins_with(rest, "-");
    return begins_with(rest, "/>") ||
           (begins_with(rest, ">") && (is_phrase(name) || is_one_of(name, blocks)));
}

bool xmlref_has_markup(xmlref_string description)
{
    for (const char *p = description.data, *end = p + description.length; p + 1 < end; p++)
        if (*p == '<' ? is_markup(p + 1, end) : *p == '&' && is_reference(p + 1, end))
            return true;
    return false;
}

bool xmlref_looks_like_html(xmlref_string title)
{
    bool evidence = false;
    for (const char *p = title.data, *end = p + title.length; p + 1 < end; p++) {
        evidence |= *p == '&' && is_reference(p + 1, end);
        if (*p != '<')
            continue;
        xmlref_string name = name_from(p + 1 + (p[1] == '/'), end);
        if (name.length && is_letter((uint8_t)*name.data) && !is_phrase(name))
            return false;
        evidence |= name.length && p[1] == '/';
    }
    return evidence;
}
