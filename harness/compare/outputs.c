#include "compare/outputs.h"

#include "compare/stream.h"
#include "run/fingerprint.h"
#include "support/display.h"
#include "support/words.h"

/* Bytes kept of the line before a difference, at each of its ends, and of what follows. */
enum { KEPT_BEFORE = 128, KEPT_AFTER = 2048, FINGERPRINTED = 64 * 1024 };

typedef struct comparison {
    output_kind kind;
    const asked_input *input;
    const long_text *expected;
    long_text actual;
    case_record *record;
    size_t furthest; /* 1 more than the bytes for which the actual output follows a right one */
} comparison;

static bool take_same_text(stream *a, stream *b)
{
    while (a->event.type == XMLREF_TEXT && b->event.type == XMLREF_TEXT) {
        xmlref_string *x = &a->event.text, *y = &b->event.text;
        size_t length = x->length < y->length ? x->length : y->length;
        if (memcmp(x->data, y->data, length) != 0)
            return false;
        advance(x, length);
        advance(y, length);
        if (!x->length)
            stream_next(a);
        if (!y->length)
            stream_next(b);
    }
    return true;
}

/* A short cut for the usual answer, which is right: nothing need be written to see that. */
static bool has_same_events(const comparison *c, output_form form)
{
    stream expected, actual;
    stream_open(&expected, c->expected, c->input, form, 0);
    stream_open(&actual, &c->actual, NULL, form, 0);
    bool same;
    do {
        stream_next(&expected);
        stream_next(&actual);
        same =
            take_same_text(&expected, &actual) && assay_same_event(&expected.event, &actual.event);
    } while (same && expected.event.type != XMLREF_END_DOCUMENT);
    same &= !assay_has_failed(&expected.reader) && !assay_has_failed(&actual.reader);
    stream_close(&expected);
    stream_close(&actual);
    return same;
}

static void open_actual(stream *s, const comparison *c, output_form form)
{
    if (c->kind == OUTPUT_TRACE)
        stream_open(s, &c->actual, NULL, form, 0);
    else
        stream_open_verbatim(s, c->actual);
}

static void extend_line(xmlref_buffer *line, xmlref_string more)
{
    size_t start = more.length;
    while (start && more.data[start - 1] != '\n')
        start--;
    if (start)
        line->length = 0;
    for (advance(&more, start); more.length;) {
        size_t length = more.length < KEPT_AFTER ? more.length : KEPT_AFTER;
        xmlref_buffer_append(line, more.data, length);
        advance(&more, length);
        if (line->length > (size_t)2 * KEPT_BEFORE) {
            memmove(line->data + KEPT_BEFORE, line->data + line->length - KEPT_BEFORE, KEPT_BEFORE);
            line->length = (size_t)2 * KEPT_BEFORE;
        }
    }
}

/* Takes the bytes that both begin with, and returns their number. */
static size_t take_same_bytes(stream *a, stream *b, xmlref_buffer *line)
{
    size_t total = 0, length;
    do {
        stream_view(a, 1);
        stream_view(b, 1);
        total += length = common_length(a->bytes, b->bytes);
        extend_line(line, (xmlref_string){a->bytes.data, length});
        advance(&a->bytes, length);
        advance(&b->bytes, length);
    } while (length);
    return total;
}

static xmlref_string excerpt(xmlref_buffer *out, const xmlref_buffer *line, stream *s)
{
    xmlref_buffer_append_string(out, xmlref_buffer_string(line));
    bool more = stream_view(s, KEPT_AFTER);
    xmlref_buffer_append(out, s->bytes.data, more ? KEPT_AFTER : s->bytes.length);
    return xmlref_buffer_string(out);
}

static void note_difference(case_record *record, const xmlref_buffer *line, stream *expected,
                            stream *actual)
{
    xmlref_buffer right = BUFFER, given = BUFFER;
    if (expected->reference.parser)
        record->place = keep_format("at or after %s",
                                    describe_place(xmlref_locate(expected->reference.parser)));
    record->judged = judge_texts(excerpt(&right, line, expected), excerpt(&given, line, actual));
    record->judged.output = (xmlref_string){0};
    xmlref_buffer_free(&right);
    xmlref_buffer_free(&given);
}

/* Of several right outputs, the one to show is that which the parser's follows furthest. */
static bool has_match(comparison *c, output_form form)
{
    bool found = false;
    for (unsigned kept = 0, ways = 1; !found && kept < ways; kept++) {
        stream expected, actual;
        xmlref_buffer line = BUFFER;
        stream_open(&expected, c->expected, c->input, form, kept);
        open_actual(&actual, c, form);
        size_t followed = 1 + take_same_bytes(&expected, &actual, &line);
        bool ended = !expected.bytes.length && !actual.bytes.length;
        found = ended && !assay_has_failed(&actual.reader);
        if (!ended && followed > c->furthest) {
            c->furthest = followed;
            note_difference(c->record, &line, &expected, &actual);
        }
        if (ways < 1u << expected.reader.skipped.count)
            ways = 1u << expected.reader.skipped.count;
        xmlref_buffer_free(&line);
        stream_close(&expected);
        stream_close(&actual);
    }
    return found;
}

static void take_fingerprint(const comparison *c, output_form form)
{
    stream actual;
    fingerprinter digest = FINGERPRINTER;
    open_actual(&actual, c, form);
    while (stream_view(&actual, FINGERPRINTED))
        fingerprint_take(&digest, &actual.bytes);
    if (assay_has_failed(&actual.reader))
        c->record->judged = judge_bad_trace(&actual.reader);
    else
        c->record->fingerprint = fingerprint_end(&digest, actual.bytes, NULL);
    stream_close(&actual);
}

void compare_outputs(output_kind kind, const asked_input *input, const long_text *expected,
                     long_text actual, case_record *record)
{
    comparison c = {kind, input, expected, actual, record, 0};
    output_form form = {record->plan.facets, XMLREF_TRACE};
    bool right = false;
    if (kind == OUTPUT_TRACE) {
        right = has_same_events(&c, form) || has_match(&c, form);
    } else {
        c.actual.end.length -= actual.end.length && actual.end.data[actual.end.length - 1] == '\n';
        for (size_t i = 0; !right && i < CANONICAL_FORM_COUNT; i++)
            right = has_match(&c, canonical_forms[i]);
    }
    if (right) {
        record->judged = (judgement){.right = true, .observed = ASSAY_ACCEPT};
        record->place = NULL;
    } else {
        take_fingerprint(&c, form);
    }
}
