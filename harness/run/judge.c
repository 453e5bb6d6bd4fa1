#include "run/judge.h"

#include "support/display.h"
#include "write/meaning.h"
#include "write/output.h"
#include "write/rounds.h"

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
                        .reread = BUFFER,
                        .closest = BUFFER};
}

void judge_free(case_judge *judge)
{
    assay_reader_free(&judge->reader);
    xmlref_buffer_free(&judge->expected);
    xmlref_buffer_free(&judge->actual);
    xmlref_buffer_free(&judge->reread);
    xmlref_buffer_free(&judge->closest);
}

const char *describe_bad_trace(const assay_reader *reader)
{
    if (!reader->bad_line.data)
        return "there is no memory to read the trace";
    xmlref_buffer text = BUFFER;
    xmlref_buffer_format(&text, "this is no line of a trace, because %s: ", reader->mistake);
    show_escaped(&text, reader->bad_line, TEXT_SHOWN);
    return keep_buffer(&text);
}

judgement judge_bad_trace(const assay_reader *reader)
{
    return (judgement){
        .observed = ASSAY_PROTOCOL, .expected = "a trace", .actual = describe_bad_trace(reader)};
}

judgement judge_texts(xmlref_string expected, xmlref_string actual)
{
    if (xmlref_string_equal(expected, actual))
        return (judgement){.right = true};
    xmlref_buffer shown_expected = BUFFER, shown_actual = BUFFER;
    show_difference(&shown_expected, &shown_actual, expected, actual);
    return (judgement){.observed = ASSAY_WRONG_EVENTS,
                       .expected = keep_buffer(&shown_expected),
                       .actual = keep_buffer(&shown_actual),
                       .output = actual};
}

/* A damaged trace in the suite gives a text that no output equals, so that its case fails. */
static xmlref_string project_expected(case_judge *judge, xmlref_string trace, unsigned facets,
                                      xmlref_format format)
{
    if (!assay_normalise(&judge->reader, trace, facets, format, &judge->expected))
        return xmlref_string_of(
            keep_format("the suite is damaged: %s", describe_bad_trace(&judge->reader)));
    return xmlref_buffer_string(&judge->expected);
}

/* Of several right outputs, the one to show is that which the parser's follows furthest. */
static bool is_match(case_judge *judge, xmlref_string expected, xmlref_string actual)
{
    if (xmlref_string_equal(expected, actual))
        return true;
    if (!judge->closest.length ||
        common_length(expected, actual) >
            common_length(xmlref_buffer_string(&judge->closest), actual)) {
        judge->closest.length = 0;
        xmlref_buffer_append_string(&judge->closest, expected);
    }
    return false;
}

/* A parser that cannot report an unread entity may drop its reference or keep it as text. */
static bool has_match(case_judge *judge, xmlref_string trace, unsigned facets, xmlref_format format,
                      xmlref_string actual)
{
    assay_reader *reader = &judge->reader;
    bool found = is_match(judge, project_expected(judge, trace, facets, format), actual);
    while (!found && ++reader->kept_references < 1u << reader->skipped.count)
        found = is_match(judge, project_expected(judge, trace, facets, format), actual);
    reader->kept_references = 0;
    return found;
}

static judgement compare_traces(case_judge *judge, xmlref_string expected, xmlref_string actual,
                                unsigned facets)
{
    if (xmlref_string_equal(expected, actual))
        return judge_texts(expected, actual);
    if (!assay_normalise(&judge->reader, actual, facets, XMLREF_TRACE, &judge->actual))
        return judge_bad_trace(&judge->reader);
    actual = xmlref_buffer_string(&judge->actual);
    judge->closest.length = 0;
    if (xmlref_string_equal(expected, actual) ||
        has_match(judge, expected, facets, XMLREF_TRACE, actual))
        return (judgement){.right = true};
    return judge_texts(xmlref_buffer_string(&judge->closest), actual);
}

/* The trace of a catalog's output, which is itself a document. */
static xmlref_string reread(case_judge *judge, xmlref_string output)
{
    read_with_reference(output, false, &judge->reread);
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
        return judge_bad_trace(&judge->reader);
    xmlref_string actual = xmlref_buffer_string(&judge->actual);
    if (whole)
        return judge_texts(output, actual);
    return judge_texts(
        from_root(project_expected(judge, reread(judge, output), facets, XMLREF_TRACE)),
        from_root(actual));
}

const output_form canonical_forms[] = {
    {ASSAY_ALL_FACETS & ~ASSAY_SKIPPED & ~ASSAY_DTD_PIS, XMLREF_CANONICAL_NOTATIONS},
    {ASSAY_ALL_FACETS & ~ASSAY_SKIPPED, XMLREF_CANONICAL_NOTATIONS},
    {ASSAY_ALL_FACETS & ~ASSAY_SKIPPED & ~ASSAY_DTD_PIS, XMLREF_CANONICAL},
    {ASSAY_ALL_FACETS & ~ASSAY_SKIPPED, XMLREF_CANONICAL}};

static judgement compare_canonical(case_judge *judge, const case_result *result,
                                   xmlref_string actual)
{
    actual.length -= actual.length && actual.data[actual.length - 1] == '\n';
    judge->closest.length = 0;
    bool found = result->output.data && is_match(judge, result->output, actual);
    xmlref_string trace =
        result->trace.data || found ? result->trace : reread(judge, result->output);
    for (size_t i = 0; !found && i < CANONICAL_FORM_COUNT; i++)
        found =
            has_match(judge, trace, canonical_forms[i].facets, canonical_forms[i].format, actual);
    return found ? (judgement){.right = true}
                 : judge_texts(xmlref_buffer_string(&judge->closest), actual);
}

static judgement find_kept_text(case_judge *judge, const case_result *result, xmlref_string trace)
{
    if (!assay_character_data(&judge->reader, trace, &judge->actual))
        return judge_bad_trace(&judge->reader);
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
            return (judgement){.observed = ASSAY_LOST_TEXT,
                               .output = text,
                               .expected = keep_buffer(&expected),
                               .actual = keep_buffer(&actual)};
        }
        from += kept.length;
    }
    return (judgement){.right = true};
}

bool judge_compares(const case_judge *judge, const case_plan *plan)
{
    const case_result *result = plan->result;
    if (plan->request && plan->request->write)
        return true;
    return judge->output != OUTPUT_NONE && judge->output != OUTPUT_XML &&
           result->verdict == ASSAY_ACCEPT &&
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

static bool may_refuse(const case_judge *judge, const case_plan *plan, assay_outcome outcome)
{
    if (is_rejection(outcome))
        return plan->may_refuse || (plan->may_stop && judge->command);
    return plan->may_stop && outcome == ASSAY_LIMIT;
}

static judgement wrong_verdict(const case_judge *judge, const case_plan *plan, reply answer)
{
    xmlref_buffer actual = BUFFER;
    xmlref_string message = answer.content;
    xmlref_buffer_append_text(&actual, assay_outcome_names[answer.outcome]);
    if (message.length > MESSAGE_SHOWN)
        message.length = MESSAGE_SHOWN;
    if (answer.outcome != ASSAY_ACCEPT && message.length) {
        xmlref_buffer_append_text(&actual, ": ");
        append_printable(&actual, message);
    }
    return (judgement){.refused = may_refuse(judge, plan, answer.outcome),
                       .observed = answer.outcome,
                       .expected = answer.outcome == ASSAY_CONTINUED
                                       ? "no character data or structure after the fatal error"
                                       : assay_outcome_names[plan->result->verdict],
                       .actual = keep_buffer(&actual)};
}

static judgement judge_reading(case_judge *judge, const case_plan *plan, reply answer)
{
    assay_outcome expected = plan->result->verdict;
    if (answer.outcome == ASSAY_CONTINUED &&
        !(plan->request && plan->request->after_error && expected != ASSAY_ACCEPT &&
          expected != ASSAY_INVALID))
        answer.outcome = ASSAY_NOT_WELL_FORMED;
    if (!is_verdict_right(judge, expected, answer.outcome))
        return wrong_verdict(judge, plan, answer);
    return judge_compares(judge, plan) ? judge_output(judge, plan, answer.content)
                                       : (judgement){.right = true, .observed = answer.outcome};
}

static bool is_misread(case_judge *judge, const case_plan *plan)
{
    case_plan reading = *plan;
    reading.request = NULL;
    return judge->rounds && judge->rounds->read &&
           !judge_reading(judge, &reading, *judge->rounds->read).right;
}

static judgement judge_second_round(case_judge *judge, const case_plan *plan, reply again)
{
    /* A library can write encodings that it cannot read. */
    if (is_rejection(again.outcome) && strcmp(plan->request->write, "default") != 0)
        return (judgement){.right = true};
    judgement judged = again.outcome == ASSAY_ACCEPT ? judge_written(judge, plan, again.content)
                                                     : wrong_verdict(judge, plan, again);
    if (judged.right)
        return judged;
    judged.refused = false;
    judged.observed = ASSAY_UNSTABLE;
    judged.fault = judged.fault ? keep_format("in a second round, %s", judged.fault)
                                : "cannot read what it wrote";
    return judged;
}

/* A command's exit status does not say whether it failed to read or to write. */
static judgement judge_unwritten(const case_judge *judge, const case_plan *plan, reply answer)
{
    if (is_rejection(answer.outcome) && (is_unwritable(plan) || needs_cutting(plan)))
        return (judgement){.right = true, .observed = answer.outcome};
    judgement judged = wrong_verdict(judge, plan, answer);
    judged.refused |=
        is_rejection(answer.outcome) && (judge->command || answer.outcome == ASSAY_UNSUPPORTED ||
                                         strcmp(plan->request->write, "default") != 0);
    return judged;
}

static judgement judge_writing(case_judge *judge, const case_plan *plan, reply answer)
{
    if (is_misread(judge, plan))
        return (judgement){.misread = true,
                           .observed = judge->rounds->read->outcome,
                           .expected = "that it is read right",
                           .actual = "it is not, so the writer is not judged"};
    if (answer.outcome != ASSAY_ACCEPT)
        return judge_unwritten(judge, plan, answer);
    judgement judged = judge_written(judge, plan, answer.content);
    return judged.right && judge->rounds && judge->rounds->again
               ? judge_second_round(judge, plan, *judge->rounds->again)
               : judged;
}

judgement judge_reply(case_judge *judge, const case_plan *plan, reply answer)
{
    return plan->request && plan->request->write ? judge_writing(judge, plan, answer)
                                                 : judge_reading(judge, plan, answer);
}
