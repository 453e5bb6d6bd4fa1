#include "html_properties.h"

#include <stdlib.h>

typedef struct run {
    const trial *setup;
    html_record result;
    xmlref_writer *trace, *xml;
    xmlref_html_writer *annotated, *as_xml;
} run;

static void *resize_or_fail(void *user, void *block, size_t size)
{
    run *current = user;
    if (size && ++current->result.allocations == current->setup->failing_allocation)
        return NULL;
    current->result.leaked += (size_t)(!block - !size);
    return xmlref_resize(NULL, block, size);
}

static void record_event(run *current, const xmlref_event *event)
{
    xmlref_write(current->trace, event);
    xmlref_write(current->xml, event);
    xmlref_html_write(current->annotated, event);
    xmlref_html_write(current->as_xml, event);
    current->result.supplied += (event->flags & XMLREF_HTML_SUPPLIED) != 0;
    current->result.ignored += (event->flags & XMLREF_HTML_IGNORED) != 0;
}

/* Each piece is a block of its own, so that a sanitizer sees any use of it after its loan. */
static void parse(run *current, xmlref_html *parser)
{
    xmlref_string rest = current->setup->document;
    size_t chunk = current->setup->chunk;
    const xmlref_event *event;
    do {
        size_t size = chunk && chunk < rest.length ? chunk : rest.length;
        char *piece = size ? memcpy(malloc(size), rest.data, size) : NULL;
        rest = (xmlref_string){rest.data + size, rest.length - size};
        xmlref_html_feed(parser, piece, size, !chunk || !size);
        while ((event = xmlref_html_next(parser))->type > XMLREF_ERROR)
            record_event(current, event);
        free(piece);
    } while (event->type == XMLREF_NEED_INPUT);
    const xmlref_problem *error = xmlref_html_error(parser);
    record_event(current, &(xmlref_event){.type = event->type});
    current->result.rule = error ? error->rule : XMLREF_RULE_COUNT;
    current->result.position = error ? error->position : (xmlref_position){0};
    current->result.work = xmlref_html_work(parser);
}

html_record run_html_trial(const trial *setup, xmlref_html_grammar *grammar)
{
    run current = {.setup = setup, .result.rule = XMLREF_RULE_OUT_OF_MEMORY};
    html_record *result = &current.result;
    xmlref_allocator allocator = {resize_or_fail, &current};
    xmlref_options options = setup->options;
    options.allocator = &allocator;
    current.trace = xmlref_writer_new(XMLREF_TRACE, &result->trace);
    current.xml = xmlref_writer_new(XMLREF_XML, &result->xml);
    current.annotated = xmlref_html_writer_new(XMLREF_HTML_ANNOTATED, &result->annotated);
    current.as_xml = xmlref_html_writer_new(XMLREF_HTML_AS_XML, &result->as_xml);
    xmlref_html *parser = xmlref_html_new(&options, grammar);
    if (parser)
        parse(&current, parser);
    xmlref_html_free(parser);
    xmlref_writer_free(current.trace);
    xmlref_writer_free(current.xml);
    xmlref_html_writer_free(current.annotated);
    xmlref_html_writer_free(current.as_xml);
    xmlref_buffer *all[] = {&result->trace, &result->xml, &result->annotated, &result->as_xml};
    for (size_t i = 0; i < 4; i++)
        xmlref_buffer_format(all[i], "%s", "");
    return *result;
}

void free_html_record(html_record *result)
{
    xmlref_buffer_free(&result->trace);
    xmlref_buffer_free(&result->xml);
    xmlref_buffer_free(&result->annotated);
    xmlref_buffer_free(&result->as_xml);
}

static bool same(const xmlref_buffer *a, const xmlref_buffer *b)
{
    return xmlref_string_equal(xmlref_buffer_string(a), xmlref_buffer_string(b));
}

static const char *broken_by_pieces(const trial *setup, xmlref_html_grammar *grammar,
                                    const html_record *whole)
{
    html_record cut = run_html_trial(setup, grammar);
    bool gave_up = setup->failing_allocation && cut.rule == XMLREF_RULE_OUT_OF_MEMORY;
    bool alike = cut.rule == whole->rule && cut.position.line == whole->position.line &&
                 cut.position.column == whole->position.column && same(&cut.trace, &whole->trace) &&
                 same(&cut.annotated, &whole->annotated);
    free_html_record(&cut);
    return cut.leaked           ? "nothing leaks"
           : !gave_up && !alike ? "pieces give the same result, as does a survived failure"
           : cut.work > 400 * (setup->document.length + 1000) ? "the work is linear"
                                                              : NULL;
}

static bool is_the_same_as_xml(const trial *setup, const html_record *whole)
{
    trial strict = {
        .document = xmlref_buffer_string(&whole->xml),
        .options = {.no_namespaces = setup->options.no_namespaces, .limits.depth = SIZE_MAX}};
    record again = run_trial(&strict);
    bool alike = again.rule == XMLREF_RULE_COUNT && same(&again.trace, &whole->trace);
    free_record(&again);
    return alike;
}

static bool needs_no_more_tags(xmlref_html_grammar *grammar, const html_record *whole)
{
    trial second = {.document = xmlref_buffer_string(&whole->as_xml),
                    .options = {.encoding = "UTF-8", .limits.depth = SIZE_MAX}};
    html_record again = run_html_trial(&second, grammar);
    free_html_record(&again);
    return again.rule == XMLREF_RULE_COUNT && !again.supplied && !again.ignored;
}

const char *broken_html_property(const trial *setup, xmlref_html_grammar *grammar, bool is_default)
{
    html_record whole =
        run_html_trial(&(trial){.document = setup->document, .options = setup->options}, grammar);
    const char *broken = broken_by_pieces(setup, grammar, &whole);
    if (!broken && whole.rule == XMLREF_RULE_COUNT) {
        if (!is_the_same_as_xml(setup, &whole))
            broken = "the XML parser reads the same events from the XML";
        else if (is_default && !needs_no_more_tags(grammar, &whole))
            broken = "the XML needs no tag supplied or ignored";
    }
    free_html_record(&whole);
    return broken;
}
