#include "compare/windows.h"

#include "run/fingerprint.h"
#include "support/words.h"

/* Baselines have fingerprints of windows, so this must not change. */
enum { WINDOW_TAGS = 2048 };

static bool is_tag(xmlref_string line)
{
    return begins_with(line, "start ") || begins_with(line, "end ");
}

static void skip_line(xmlref_string *text)
{
    const char *end = memchr(text->data, '\n', text->length);
    advance(text, end ? (size_t)(end + 1 - text->data) : text->length);
}

/* Takes the lines that come before the tag after `most` others. */
static xmlref_string take_window(xmlref_string *rest, size_t most)
{
    const char *start = rest->data;
    while (rest->length && (!is_tag(*rest) || most--))
        skip_line(rest);
    return span(start, rest->data);
}

static size_t count_common_tags(xmlref_string a, xmlref_string b)
{
    size_t common = 0, tags = 0;
    while (common < a.length && common < b.length && a.data[common] == b.data[common])
        common++;
    for (a.length = common; a.length; skip_line(&a))
        tags += is_tag(a);
    return tags;
}

typedef struct expectation {
    reference_reader *reader; /* or NULL, if `rest` is all of it */
    xmlref_string rest;
} expectation;

/* The reference stays one tag ahead, so that the end of each window is in view. */
static xmlref_string next_expected(expectation *e, size_t most)
{
    if (e->reader) {
        xmlref_buffer *trace = &e->reader->trace;
        bool first = !trace->length;
        if (trace->data && e->rest.data)
            memmove(trace->data, e->rest.data, e->rest.length);
        trace->length = e->rest.length;
        reference_read(e->reader, most + (first && most != SIZE_MAX));
        e->rest = xmlref_buffer_string(trace);
    }
    return take_window(&e->rest, most);
}

static void judge_each(case_judge *judge, const asked_input *input, expectation *expected,
                       xmlref_string actual, case_record *record)
{
    size_t most = judge->output == OUTPUT_TRACE ? WINDOW_TAGS : SIZE_MAX, tags = 0;
    case_result result = {.verdict = ASSAY_ACCEPT};
    case_plan plan = record->plan;
    plan.result = &result;
    record->judged = (judgement){.right = true, .observed = ASSAY_ACCEPT};
    do {
        result.trace = next_expected(expected, most);
        judgement judged =
            judge_reply(judge, &plan, (reply){ASSAY_ACCEPT, take_window(&actual, most)});
        if (!judged.right && record->judged.right) {
            record->judged = judged;
            if (expected->reader && judge->output == OUTPUT_TRACE && judged.output.data)
                record->place = reference_locate(
                    input,
                    tags + count_common_tags(xmlref_buffer_string(&judge->closest), judged.output));
        }
        if (!judged.right && judged.output.data)
            record->fingerprint =
                fingerprint_join(record->fingerprint, fingerprint_of(judged.output, NULL));
        tags += most;
    } while (expected->rest.length || actual.length);
}

void judge_in_windows(case_judge *judge, const asked_input *input, xmlref_string expected,
                      xmlref_string actual, case_record *record)
{
    reference_reader reader;
    if (!expected.data)
        reference_start(&reader, input);
    judge_each(judge, input, &(expectation){expected.data ? NULL : &reader, expected}, actual,
               record);
    if (!expected.data)
        reference_end(&reader);
}
