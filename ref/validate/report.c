/* Problems, on their way to the caller. */
#include "validator.h"
#include "xmlref/output.h"

enum { LONGEST_SHOWN = 80 };

int xmlref_shown_length(xmlref_string string)
{
    if (string.length <= LONGEST_SHOWN)
        return (int)string.length;
    int length = LONGEST_SHOWN;
    while ((string.data[length] & 0xC0) == 0x80)
        length--;
    return length;
}

const char *xmlref_shown_rest(xmlref_string string)
{
    return string.length > LONGEST_SHOWN ? "..." : "";
}

void xmlref_relay_problem(void *validator, const xmlref_problem *problem)
{
    xmlref_validator *own = validator;
    xmlref_rule_kind kind = xmlref_rule_describe(problem->rule)->kind;
    if (own->stopped)
        return;
    own->invalid |= kind != XMLREF_KIND_ERROR;
    own->stopped = kind == XMLREF_KIND_LIMIT || kind == XMLREF_KIND_IO;
    if (own->options.report)
        own->options.report(own->options.report_user, problem);
}

/* Only a character reference puts a control character in a value, so that is how it is shown. */
static void append_legibly(xmlref_buffer *message, xmlref_string text)
{
    for (const char *p = text.data, *end = p + text.length; p < end;) {
        const char *start = p;
        while (p < end && (uint8_t)*p >= ' ')
            p++;
        xmlref_escape_terminal(message, (xmlref_string){start, (size_t)(p - start)});
        if (p < end)
            xmlref_buffer_format(message, "&#%d;", *p++);
    }
}

xmlref_problem xmlref_place_problem(xmlref_validator *validator, xmlref_rule rule, const char *at)
{
    xmlref_parser *parser = validator->parser;
    xmlref_problem placed = {
        .rule = rule, .position = at ? xmlref_locate_within(parser, at) : xmlref_locate(parser)};
    placed.excerpt = xmlref_excerpt(parser, at, &placed.excerpt_offset);
    return placed;
}

__attribute__((format(printf, 3, 0))) static void
report(xmlref_validator *validator, xmlref_problem problem, const char *format, va_list arguments)
{
    xmlref_buffer *draft = &validator->draft, *message = &validator->message;
    draft->length = message->length = 0;
    xmlref_buffer_vformat(draft, format, arguments);
    append_legibly(message, xmlref_buffer_string(draft));
    xmlref_buffer_append(message, "", 1);
    problem.message = message->data;
    if (draft->failed || message->failed || validator->list.failed)
        problem.message = xmlref_rule_describe(problem.rule)->message;
    xmlref_relay_problem(validator, &problem);
}

void xmlref_report(xmlref_validator *validator, xmlref_rule rule, const char *at,
                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(validator, xmlref_place_problem(validator, rule, at), format, arguments);
    va_end(arguments);
}

void xmlref_report_at(xmlref_validator *validator, xmlref_problem placed, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(validator, placed, format, arguments);
    va_end(arguments);
}

bool xmlref_allocated(xmlref_validator *validator, bool done)
{
    if (!done)
        xmlref_report(validator, RULE(OUT_OF_MEMORY), NULL, "out of memory");
    return done;
}

bool xmlref_matcher_sound(xmlref_validator *validator)
{
    const matcher *models = &validator->dtd->models;
    if (models->credit < 0)
        xmlref_report(validator, RULE(LIMIT_CONTENT_MODEL), NULL,
                      "content models take more than the limit of %d steps for each name and child",
                      EARNED_CREDIT);
    xmlref_allocated(validator, !models->states.failed && !models->scratch.failed);
    return !validator->stopped;
}

const char *xmlref_list_names(xmlref_validator *validator, const xmlref_string *names, size_t count,
                              const char *conjunction)
{
    xmlref_buffer *list = &validator->list;
    list->length = 0;
    for (size_t i = 0; i < count && i <= LISTED_NAMES; i++) {
        if (i && (i + 1 == count || i == LISTED_NAMES))
            xmlref_buffer_format(list, " %s ", conjunction);
        else if (i)
            xmlref_buffer_format(list, ", ");
        if (i == LISTED_NAMES)
            xmlref_buffer_format(list, "others");
        else
            xmlref_buffer_format(list, "'%.*s%s'", SHOWN(names[i]));
    }
    return list->length && !list->failed ? list->data : "";
}
