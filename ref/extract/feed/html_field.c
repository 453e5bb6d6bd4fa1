#include "html_field.h"

/* This bounds what one tag can cost. */
enum { MOST_ATTRIBUTES = 1000 };

/* A field may be cut from the middle of a list or table, and is put into another page. */
static const char for_excerpts[] =
    "With a DOCTYPE: ELE_li ELE_dt ELE_dd are included in no group\n"
    "With a DOCTYPE: ELE_table is supplied before ELE_td ELE_th ELE_tr ELE_tbody in ELE_body\n";

typedef struct reading {
    const html_field *field;
    xmlref_html *parser;
    const char *fed;
    size_t hiding; /* the open elements whose text is not shown */
} reading;

/* Those of SVG are not raw text. */
static bool hides_text(const xmlref_event *tag)
{
    if (tag->flags & XMLREF_HTML_RAW)
        return !is_word(tag->name, "xmp") && !is_word(tag->name, "plaintext");
    return is_word(tag->name, "style") || is_word(tag->name, "script");
}

static void take_event(reading *in, const xmlref_event *event)
{
    prose *text = in->field->text;
    const rebuilding *html = in->field->html;
    if (event->type == XMLREF_START_ELEMENT || event->type == XMLREF_END_ELEMENT) {
        if (hides_text(event))
            in->hiding = event->type == XMLREF_START_ELEMENT ? in->hiding + 1 : in->hiding - 1;
        if (text)
            xmlref_add_tag(text, event);
        if (html)
            xmlref_rebuild_tag(html, event);
    } else if (event->type == XMLREF_TEXT && !in->hiding) {
        if (text)
            xmlref_add_words(text, event->text);
        if (html)
            xmlref_rebuild_text(html, event->text);
    }
}

static void parse(reading *in, xmlref_string piece, bool last)
{
    xmlref_html_feed(in->parser, piece.data, piece.length, last);
    for (const xmlref_event *event; (event = xmlref_html_next(in->parser))->type > XMLREF_ERROR;)
        take_event(in, event);
}

/* The parser gets the source in pieces, since a copy with these escaped would double the memory. */
static void escape_bracket(void *user, const char *open)
{
    reading *in = user;
    if (xmlref_html_error(in->parser))
        return;
    parse(in, span(in->fed, open), false);
    parse(in, xmlref_string_of("&lt;"), false);
    in->fed = open + 1;
}

html_outcome xmlref_read_html_field(const html_field *field, xmlref_html_grammar **grammar,
                                    const xmlref_allocator *allocator)
{
    xmlref_options options = {.encoding = "UTF-8",
                              .no_namespaces = true,
                              .limits.attributes = MOST_ATTRIBUTES,
                              .allocator = allocator};
    if (!*grammar)
        *grammar = xmlref_html_grammar_new(
            (xmlref_string[]){xmlref_html_default_grammar(), xmlref_string_of(for_excerpts)}, 2,
            allocator, NULL);
    reading in = {&(html_field){.text = NULL},
                  *grammar ? xmlref_html_new(&options, *grammar) : NULL, field->source.data, 0};
    if (!in.parser)
        return HTML_OUT_OF_MEMORY;
    parse(&in, xmlref_string_of("<!DOCTYPE html><body>"), false);
    in.field = field;
    if (field->kind == SOME_BRACKETS_ARE_TEXT)
        xmlref_judge_html(field->source, field->written, escape_bracket, &in);
    if (!xmlref_html_error(in.parser))
        parse(&in, span(in.fed, field->source.data + field->source.length), true);
    const xmlref_problem *error = xmlref_html_error(in.parser);
    html_outcome outcome = !error                                     ? HTML_READ
                           : error->rule == XMLREF_RULE_OUT_OF_MEMORY ? HTML_OUT_OF_MEMORY
                                                                      : HTML_PAST_LIMIT;
    xmlref_html_free(in.parser);
    return outcome;
}
