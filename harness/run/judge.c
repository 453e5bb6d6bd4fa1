#include "run/judge.h"

#include "options.h"
#include "support/display.h"
#include "xmlref/parser.h"

enum { MESSAGE_SHOWN = 2000, TEXT_SHOWN = 256 };

/* What the canonical form with notations is made from. */
static const unsigned CANONICAL_FACETS =
    ASSAY_PIS | ASSAY_DTD_PIS | ASSAY_NOTATION_DECLS | ASSAY_XML_DECL | ASSAY_USUAL_FACETS;

case_judge judge_new(const test_suite *suite, output_kind output, bool command)
{
    return (case_judge){.suite = suite,
                        .output = output,
                        .command = command,
                        .expected = BUFFER,
                        .actual = BUFFER,
                        .reread = BUFFER};
}

void judge_free(case_judge *judge)
{
    assay_reader_free(&judge->reader);
    xmlref_buffer_free(&judge->expected);
    xmlref_buffer_free(&judge->actual);
    xmlref_buffer_free(&judge->reread);
}

const char *describe_bad_trace(const assay_reader *reader)
{
    if (!reader->bad_line.data)
        cli_die("out of memory");
    xmlref_buffer text = BUFFER;
    xmlref_buffer_format(&text, "this is no line of a trace, because %s: ", reader->mistake);
    show_escaped(&text, reader->bad_line, TEXT_SHOWN);
    return keep_buffer(&text);
}

static judgement bad_trace(const case_judge *judge)
{
    return (judgement){.observed = ASSAY_PROTOCOL,
                       .expected = "a trace",
                       .actual = describe_bad_trace(&judge->reader)};
}

static judgement compare(xmlref_string expected, xmlref_string actual)
{
    if (xmlref_string_equal(expected, actual))
        return (judgement){.right = true};
    xmlref_buffer shown_expected = BUFFER, shown_actual = BUFFER;
    show_difference(&shown_expected, &shown_actual, expected, actual);
    return (judgement){false, ASSAY_WRONG_EVENTS, keep_buffer(&shown_expected),
                       keep_buffer(&shown_actual)};
}

static xmlref_string project_expected(case_judge *judge, xmlref_string trace, unsigned facets,
                                      xmlref_format format)
{
    if (!assay_normalise(&judge->reader, trace, facets, format, &judge->expected))
        cli_die("the suite is damaged: %s", describe_bad_trace(&judge->reader));
    return xmlref_buffer_string(&judge->expected);
}

static judgement compare_traces(case_judge *judge, xmlref_string expected, xmlref_string actual,
                                unsigned facets)
{
    if (xmlref_string_equal(expected, actual))
        return compare(expected, actual);
    if (!assay_normalise(&judge->reader, actual, facets, XMLREF_TRACE, &judge->actual))
        return bad_trace(judge);
    actual = xmlref_buffer_string(&judge->actual);
    if (!xmlref_string_equal(expected, actual))
        expected = project_expected(judge, expected, facets, XMLREF_TRACE);
    return compare(expected, actual);
}

/* The trace of a catalog's output, which is itself a document. */
static xmlref_string reread(case_judge *judge, xmlref_string output)
{
    judge->reread.length = 0;
    xmlref_writer *writer = xmlref_writer_new(XMLREF_TRACE, &judge->reread);
    xmlref_parser *parser = xmlref_parser_new(
        &(xmlref_options){.no_namespaces = true, .allocator = &exiting_allocator});
    xmlref_feed(parser, output.data, output.length, true);
    const xmlref_event *event;
    do
        xmlref_write(writer, event = xmlref_next(parser));
    while (event->type > XMLREF_ERROR);
    xmlref_parser_free(parser);
    xmlref_writer_free(writer);
    return xmlref_buffer_string(&judge->reread);
}

static xmlref_string from_root(xmlref_string trace)
{
    const char *line = memmem(trace.data, trace.length, "\nstart ", strlen("\nstart "));
    if (!line || memcmp(trace.data, "start ", strlen("start ")) == 0)
        return trace;
    return (xmlref_string){line + 1, trace.length - (size_t)(line + 1 - trace.data)};
}

/* A parser that reports all that a catalog's output shows must match its bytes. Any other is held
 * to the events from the root element on, as the output does not say what came from the DTD. */
static judgement compare_with_output(case_judge *judge, xmlref_string output, xmlref_string trace,
                                     unsigned facets)
{
    bool declared = output.length > 6 && memcmp(output.data, "<?xml ", 6) == 0;
    bool whole = !(CANONICAL_FACETS & ~facets & ~(declared ? 0u : ASSAY_XML_DECL));
    facets = whole ? (facets | ASSAY_DOCTYPE) & ~(declared ? 0u : ASSAY_XML_DECL)
                   : facets & (ASSAY_PIS | ASSAY_USUAL_FACETS);
    if (!assay_normalise(&judge->reader, trace, facets,
                         whole ? XMLREF_CANONICAL_NOTATIONS : XMLREF_TRACE, &judge->actual))
        return bad_trace(judge);
    xmlref_string actual = xmlref_buffer_string(&judge->actual);
    if (whole)
        return compare(output, actual);
    return compare(from_root(project_expected(judge, reread(judge, output), facets, XMLREF_TRACE)),
                   from_root(actual));
}

/* Writers of the canonical form differ over notations and over what the DTD holds, and many end
 * with a line feed, so each of those is right. */
static judgement compare_canonical(case_judge *judge, const case_result *result,
                                   xmlref_string actual)
{
    actual.length -= actual.length && actual.data[actual.length - 1] == '\n';
    if (result->output.data && xmlref_string_equal(result->output, actual))
        return compare(actual, actual);
    xmlref_string trace = result->trace.data ? result->trace : reread(judge, result->output);
    xmlref_string expected = {0};
    for (int variant = 0; variant < 4; variant++) {
        expected =
            project_expected(judge, trace, ASSAY_ALL_FACETS & ~(variant & 1 ? 0u : ASSAY_DTD_PIS),
                             variant & 2 ? XMLREF_CANONICAL : XMLREF_CANONICAL_NOTATIONS);
        if (xmlref_string_equal(expected, actual))
            break;
    }
    return compare(expected, actual);
}

static judgement find_kept_text(case_judge *judge, const case_result *result, xmlref_string trace)
{
    if (!assay_character_data(&judge->reader, trace, &judge->actual))
        return bad_trace(judge);
    xmlref_string text = xmlref_buffer_string(&judge->actual);
    const char *from = text.data, *end = text.data + text.length;
    for (size_t i = 0; i < result->keep_count; i++) {
        xmlref_string kept = judge->suite->keeps[result->first_keep + i];
        from = memmem(from, (size_t)(end - from), kept.data, kept.length);
        if (!from) {
            xmlref_buffer expected = BUFFER, actual = BUFFER;
            xmlref_buffer_append_text(&expected, "text that includes: ");
            show_escaped(&expected, kept, TEXT_SHOWN);
            xmlref_buffer_append_text(&actual, text.length ? "only this text: " : "no text");
            show_escaped(&actual, text, TEXT_SHOWN);
            return (judgement){false, ASSAY_LOST_TEXT, keep_buffer(&expected),
                               keep_buffer(&actual)};
        }
        from += kept.length;
    }
    return (judgement){.right = true};
}

bool judge_compares(const case_judge *judge, const case_plan *plan)
{
    const case_result *result = plan->result;
    return judge->output != OUTPUT_NONE && result->verdict == ASSAY_ACCEPT &&
           (result->trace.data || result->output.data ||
            (result->keep_count && judge->output == OUTPUT_TRACE));
}

static judgement judge_output(case_judge *judge, const case_plan *plan, xmlref_string content)
{
    const case_result *result = plan->result;
    if (judge->output == OUTPUT_CANONICAL)
        return compare_canonical(judge, result, content);
    if (result->output.data)
        return compare_with_output(judge, result->output, content, plan->facets);
    if (result->trace.data)
        return compare_traces(judge, result->trace, content, plan->facets);
    return find_kept_text(judge, result, content);
}

/* A fatal error of any kind will do for any other. It will do for a validity error too, as section
 * 1.2 lets a parser stop at one; whether it also stops when not validating is another case. */
static bool is_verdict_right(const case_judge *judge, assay_outcome expected, assay_outcome outcome)
{
    if (!is_rejection(expected) || !is_rejection(outcome))
        return expected == outcome;
    return judge->command || expected == ASSAY_INVALID || outcome != ASSAY_INVALID;
}

judgement judge_reply(case_judge *judge, const case_plan *plan, reply answer)
{
    assay_outcome expected = plan->result->verdict;
    if (is_verdict_right(judge, expected, answer.outcome))
        return judge_compares(judge, plan) ? judge_output(judge, plan, answer.content)
                                           : (judgement){.right = true, .observed = answer.outcome};
    xmlref_buffer actual = BUFFER;
    xmlref_string message = answer.content;
    xmlref_buffer_append_text(&actual, assay_outcome_names[answer.outcome]);
    if (message.length > MESSAGE_SHOWN)
        message.length = MESSAGE_SHOWN;
    if (answer.outcome != ASSAY_ACCEPT && message.length) {
        xmlref_buffer_append_text(&actual, ": ");
        append_printable(&actual, message);
    }
    return (judgement){false, answer.outcome, assay_outcome_names[expected], keep_buffer(&actual)};
}
