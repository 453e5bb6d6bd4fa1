#include "write/meaning.h"

#include <stdlib.h>

#include "support/array.h"
#include "support/words.h"
#include "xmlref/parser.h"

/* One value that is not escaped in a declaration can break any of its productions. */
static const char *name_fault(const xmlref_problem *problem, bool in_dtd)
{
    const char *line = problem->excerpt.data, *keyword = NULL;
    for (size_t i = 2; in_dtd && i < problem->excerpt_offset; i++)
        if (line[i - 2] == '<' && line[i - 1] == '!' && is_letter((uint8_t)line[i]))
            keyword = line + i;
    if (!keyword)
        return keep_format("writes XML that breaks \"%s\"",
                           xmlref_rule_describe(problem->rule)->title);
    xmlref_string rest = span(keyword, line + problem->excerpt.length);
    return keep_format("writes an ill-formed <!%s>", keep(take_until(&rest, " \t\r\n>")));
}

const char *read_with_reference(xmlref_string bytes, bool namespaces, xmlref_buffer *trace)
{
    trace->length = 0;
    xmlref_writer *writer = xmlref_writer_new(XMLREF_TRACE, trace);
    xmlref_parser *parser = xmlref_parser_new(
        &(xmlref_options){.no_namespaces = !namespaces, .allocator = &exiting_allocator});
    xmlref_feed(parser, bytes.data, bytes.length, true);
    const xmlref_event *event;
    bool in_dtd = true; /* or before it */
    do {
        xmlref_write(writer, event = xmlref_next(parser));
        in_dtd &= event->type != XMLREF_END_DOCTYPE && event->type != XMLREF_START_ELEMENT;
    } while (event->type > XMLREF_ERROR);
    const xmlref_problem *problem = xmlref_error(parser);
    const char *fault = problem ? name_fault(problem, in_dtd) : NULL;
    if (problem) {
        trace->length = 0;
        xmlref_buffer_append_text(trace, problem->message);
    }
    xmlref_parser_free(parser);
    xmlref_writer_free(writer);
    return fault;
}

line_walk walk_lines(xmlref_string trace)
{
    return (line_walk){.rest = trace, .strings = BUFFER};
}

bool walk_next(line_walk *walk)
{
    walk->strings.length = 0;
    return assay_next_line(&walk->rest, &walk->text) &&
           xmlref_buffer_reserve(&walk->strings, walk->text.length + 8) &&
           !assay_read_line(walk->text, &walk->line, &walk->strings);
}

void walk_free(line_walk *walk)
{
    xmlref_buffer_free(&walk->strings);
}

xmlref_string declared_prefix(const assay_trace_line *line)
{
    xmlref_string name = line->fields[0];
    if (line->keyword != LINE_ATTRIBUTE ||
        !(xmlref_string_is(name, "xmlns") || begins_with(name, "xmlns:")))
        return (xmlref_string){0};
    advance(&name, name.length > strlen("xmlns") ? strlen("xmlns:") : name.length);
    return name;
}

typedef struct binding {
    size_t depth, prefix, uri; /* the last two are entries of tables; `uri` is that replaced */
} binding;

typedef struct scope {
    xmlref_table prefixes; /* to entries of `uris`, of which the first is the empty one */
    xmlref_table uris;
    xmlref_buffer replaced;
    size_t depth;
} scope;

static size_t entry_of(xmlref_table *table, xmlref_string key)
{
    table_slot(table, key);
    return xmlref_table_find(table, key);
}

/* Follows the namespaces in scope. Returns false for a declaration of one that already is. */
static bool follow_scope(scope *s, const assay_trace_line *line)
{
    s->depth += line->keyword == LINE_START;
    if (line->keyword == LINE_END) {
        for (; s->replaced.length && LAST(&s->replaced, binding)->depth == s->depth;
             s->replaced.length -= sizeof(binding))
            *xmlref_table_value(&s->prefixes, LAST(&s->replaced, binding)->prefix) =
                LAST(&s->replaced, binding)->uri;
        s->depth--;
    }
    xmlref_string prefix = declared_prefix(line);
    if (!prefix.data)
        return true;
    size_t entry = entry_of(&s->prefixes, prefix), uri = entry_of(&s->uris, line->fields[1]);
    binding old = {s->depth, entry, *xmlref_table_value(&s->prefixes, entry)};
    PUSH(&s->replaced, old);
    *xmlref_table_value(&s->prefixes, entry) = uri;
    return uri != old.uri;
}

static int compare_lines(const void *a, const void *b)
{
    return xmlref_string_compare(*(const xmlref_string *)a, *(const xmlref_string *)b);
}

static void append_line(xmlref_buffer *out, xmlref_string line)
{
    xmlref_buffer_append_string(out, line);
    xmlref_buffer_append_text(out, "\n");
}

static void flush_sorted(xmlref_buffer *out, xmlref_buffer *held)
{
    if (held->length)
        qsort(held->data, COUNT(held, xmlref_string), sizeof(xmlref_string), compare_lines);
    for (size_t i = 0; i < COUNT(held, xmlref_string); i++)
        append_line(out, ITEMS(held, xmlref_string)[i]);
    held->length = 0;
}

/* A default shows in the elements that it applies to. No name or type has a space in it. */
static xmlref_string without_default(xmlref_string line)
{
    xmlref_string rest = line;
    for (int word = 0; word < 4; word++) {
        advance(&rest, word > 0);
        take_until(&rest, " ");
    }
    return span(line.data, rest.data);
}

bool write_meaning(assay_reader *reader, xmlref_string trace, unsigned facets, xmlref_buffer *out)
{
    xmlref_buffer normal = BUFFER, held = BUFFER;
    scope s = {TABLE, TABLE, BUFFER, 0};
    entry_of(&s.uris, xmlref_string_of(""));
    bool good = assay_normalise(reader, trace, facets, XMLREF_TRACE, &normal);
    line_walk walk = walk_lines(xmlref_buffer_string(&normal));
    for (out->length = 0; good && walk_next(&walk);) {
        assay_keyword keyword = walk.line.keyword;
        if (keyword == LINE_ATTRIBUTE_DECL)
            walk.text = without_default(walk.text);
        if (keyword == LINE_ATTRIBUTE_DECL || keyword == LINE_ENTITY_DECL ||
            keyword == LINE_NOTATION_DECL) {
            PUSH(&held, walk.text);
        } else if (keyword != LINE_PARAMETER_DECL && follow_scope(&s, &walk.line)) {
            flush_sorted(out, &held);
            append_line(out, walk.text);
        }
    }
    walk_free(&walk);
    xmlref_table_free(&s.prefixes);
    xmlref_table_free(&s.uris);
    xmlref_buffer_free(&s.replaced);
    xmlref_buffer_free(&held);
    xmlref_buffer_free(&normal);
    return good;
}
