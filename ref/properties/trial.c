#include "trial.h"

#include <inttypes.h>
#include <stdlib.h>

#include "xmlref/validate.h"

typedef struct run {
    const trial *setup;
    record result;
    xmlref_writer *writers[3];
    xmlref_validator *validator;
} run;

static void *counting_resize(void *user, void *block, size_t size)
{
    run *current = user;
    if (!size) {
        current->result.leaked--;
        free(block);
        return NULL;
    }
    if (++current->result.allocations == current->setup->failing_allocation)
        return NULL;
    current->result.leaked += !block;
    return realloc(block, size);
}

static size_t entity_number(char first)
{
    return ((uint8_t)first >= 'a' ? (uint8_t)first - 1u : (uint8_t)first) % TRIAL_ENTITIES;
}

xmlref_string trial_entity(const trial *setup, char first)
{
    return setup->entities[entity_number(first)];
}

static xmlref_resolution resolve(void *user, xmlref_request *request)
{
    const trial *setup = user;
    size_t number = entity_number(request->system_id[0]);
    if (!setup->entities[number].data)
        return XMLREF_DECLINED;
    xmlref_buffer_append_string(request->bytes, setup->entities[number]);
    xmlref_buffer_format(request->name, "%zu", number);
    return XMLREF_LOADED;
}

static void append_problem(xmlref_buffer *out, const xmlref_problem *problem)
{
    xmlref_buffer_format(out, "%s:%" PRIu64 ":%" PRIu64 " %s %s\n", problem->position.source,
                         problem->position.line, problem->position.column,
                         xmlref_rule_describe(problem->rule)->id, problem->message);
}

static void report(void *user, const xmlref_problem *problem)
{
    append_problem(&((run *)user)->result.reports, problem);
}

static void record_error(record *result, const xmlref_problem *error)
{
    result->rule = error->rule;
    append_problem(&result->error, error);
    xmlref_buffer_append_string(&result->error, error->excerpt);
    xmlref_buffer_format(&result->error, "\nat %zu, began %" PRIu64 ":%" PRIu64,
                         error->excerpt_offset, error->began.line, error->began.column);
}

static size_t next_size(const trial *setup, uint32_t *random, size_t rest)
{
    size_t size = setup->chunk ? setup->chunk : rest;
    if (setup->seed && setup->chunk) {
        *random = *random * 1664525 + 1013904223;
        size = (*random >> 8) % (size + 1);
    }
    return size < rest ? size : rest;
}

/* Each piece is a block of its own that is freed as soon as the parser is done with it, so that a
 * sanitizer sees any use of it outside its bounds or its loan. */
static void parse(run *current, xmlref_parser *parser)
{
    const trial *setup = current->setup;
    uint32_t random = setup->seed;
    const xmlref_event *event;
    size_t done = 0;
    do {
        size_t size = next_size(setup, &random, setup->document.length - done);
        char *piece = size ? memcpy(malloc(size), setup->document.data + done, size) : NULL;
        done += size;
        xmlref_feed(parser, piece, size,
                    setup->chunk ? !size && done == setup->document.length : true);
        if (setup->flush)
            xmlref_flush(parser);
        do {
            event = xmlref_next(parser);
            if (setup->observe)
                setup->observe(setup->observer, event);
            if (current->validator)
                xmlref_validate(current->validator, parser, event);
            for (size_t i = setup->only_xml ? 2 : 0; i < 3; i++)
                xmlref_write(current->writers[i], event);
            if (event->type == XMLREF_TEXT)
                xmlref_buffer_append_string(&current->result.text, event->text);
        } while (event->type > XMLREF_ERROR);
        free(piece);
    } while (event->type == XMLREF_NEED_INPUT);
    if (event->type == XMLREF_ERROR)
        record_error(&current->result, xmlref_error(parser));
    current->result.valid = current->validator && xmlref_is_valid(current->validator);
    current->result.encoding = xmlref_encoding(parser, NULL);
    current->result.work = xmlref_work(parser);
}

static void for_each_buffer(record *result, void (*action)(xmlref_buffer *))
{
    xmlref_buffer *buffers[] = {&result->trace, &result->canonical, &result->xml,
                                &result->text,  &result->reports,   &result->error};
    for (size_t i = 0; i < sizeof buffers / sizeof(void *); i++)
        action(buffers[i]);
}

static void close_with_nul(xmlref_buffer *buffer)
{
    xmlref_buffer_format(buffer, "%s", "");
}

record run_trial(const trial *setup)
{
    run current = {.setup = setup, .result.rule = XMLREF_RULE_COUNT};
    xmlref_allocator allocator = {counting_resize, &current};
    xmlref_options options = setup->options;
    options.allocator = &allocator;
    options.resolve = options.resolve ? options.resolve : resolve;
    options.resolve_user = (void *)setup;
    options.report = report;
    options.report_user = &current;
    current.writers[0] = xmlref_writer_new(XMLREF_TRACE, &current.result.trace);
    current.writers[1] = xmlref_writer_new(XMLREF_CANONICAL_NOTATIONS, &current.result.canonical);
    current.writers[2] = xmlref_writer_new(XMLREF_XML, &current.result.xml);
    current.validator = setup->validate ? xmlref_validator_new(&options) : NULL;
    xmlref_parser *parser = xmlref_parser_new(&options);
    if (parser && (current.validator || !setup->validate))
        parse(&current, parser);
    else
        current.result.rule = XMLREF_RULE_OUT_OF_MEMORY;
    xmlref_parser_free(parser);
    xmlref_validator_free(current.validator);
    for (size_t i = 0; i < 3; i++)
        xmlref_writer_free(current.writers[i]);
    for_each_buffer(&current.result, close_with_nul);
    return current.result;
}

void free_record(record *result)
{
    for_each_buffer(result, xmlref_buffer_free);
}
