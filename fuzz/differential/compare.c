#include "differential/compare.h"

#include <ctype.h>

#include "target.h"
#include "trace/trace.h"

/* An input that still has triggers in it after this many rounds is given up. */
enum { MOST_ROUNDS = 16 };

typedef enum finding { SETTLED, REWRITTEN, NEW } finding;

typedef struct session {
    const peer *other;
    subject input;
    comparison *result;
} session;

static void set(xmlref_buffer *out, xmlref_string text)
{
    out->length = 0;
    xmlref_buffer_format(out, "%.*s", (int)text.length, text.data);
}

/* If it does, its trigger has been taken out. */
static bool applies(const divergence *known, session *s)
{
    const char *version = s->other->driver->version();
    return (assay_has_word(known->versions, version) ||
            !assay_has_word(s->other->tried, version)) &&
           (!known->in_pieces || s->input.chunk) &&
           (!known->ours || matches(known->ours, s->result->ours.data)) &&
           (!known->theirs || matches(known->theirs, s->result->theirs.data)) &&
           (!known->trigger || subject_matches(&s->input, known->trigger)) &&
           (!known->replacement ||
            subject_replace(&s->input, known->trigger, known->replacement)) &&
           (!known->disarm || known->disarm(&s->input));
}

static finding triage(session *s, xmlref_string ours, xmlref_string theirs)
{
    set(&s->result->ours, ours);
    set(&s->result->theirs, theirs);
    for (const divergence *known = s->other->known; known->name; known++) {
        if (!applies(known, s))
            continue;
        xmlref_buffer_format(&s->result->excused, " %s", known->name);
        if (known->in_pieces)
            s->input.chunk = 0;
        return known->replacement || known->in_pieces || known->disarm ? REWRITTEN : SETTLED;
    }
    return NEW;
}

static xmlref_string take_line(xmlref_string *trace)
{
    const char *end = memchr(trace->data, '\n', trace->length);
    xmlref_string line = {trace->data, end ? (size_t)(end - trace->data) : trace->length};
    size_t used = line.length + (end != NULL);
    *trace = (xmlref_string){trace->data + used, trace->length - used};
    return line;
}

static finding compare_traces(session *s, const assay_answer *answers)
{
    static assay_reader reader;
    static xmlref_buffer normal[2];
    xmlref_string rest[2];
    for (size_t i = 0; i < 2; i++) {
        if (!assay_normalise(&reader, xmlref_buffer_string(&answers[i].trace), s->other->facets,
                             XMLREF_TRACE, &normal[i])) {
            require(i > 0, "the reference's trace can be read");
            return triage(s, xmlref_string_of("accept"), xmlref_string_of(reader.mistake));
        }
        rest[i] = xmlref_buffer_string(&normal[i]);
    }
    finding found = SETTLED;
    while (found == SETTLED && (rest[0].length || rest[1].length)) {
        xmlref_string ours = take_line(&rest[0]), theirs = take_line(&rest[1]);
        if (!xmlref_string_equal(ours, theirs))
            found = triage(s, ours, theirs);
    }
    return found;
}

static xmlref_string verdict(const assay_answer *answer)
{
    return answer->outcome == ASSAY_ACCEPT ? xmlref_string_of("accept")
                                           : xmlref_buffer_string(&answer->message);
}

/* The specification lets a parser refuse an encoding, and every parser has limits. */
static bool declines(const assay_answer *answer)
{
    return answer->outcome == ASSAY_UNSUPPORTED || answer->outcome == ASSAY_LIMIT;
}

static finding compare_once(session *s)
{
    static assay_answer answers[2];
    subject_parse(&s->input, &assay_ref, &answers[0]);
    if (declines(&answers[0]))
        return SETTLED;
    subject_parse(&s->input, s->other->driver, &answers[1]);
    int accepting = (answers[0].outcome == ASSAY_ACCEPT) + (answers[1].outcome == ASSAY_ACCEPT);
    if (!accepting || declines(&answers[1]))
        return SETTLED;
    return accepting == 2 ? compare_traces(s, answers)
                          : triage(s, verdict(&answers[0]), verdict(&answers[1]));
}

/* The rule of the reference's message, or else the words before any name or value. */
static void append_gist(xmlref_buffer *out, const char *side)
{
    if (matches(RULE("[-a-z0-9]+"), side)) {
        xmlref_buffer_format(out, "%s", strrchr(side, '['));
        return;
    }
    int length = 0;
    for (int spaces = 0;
         isalpha((uint8_t)side[length]) || side[length] == '-' ||
         (side[length] == ' ' && isalpha((uint8_t)side[length + 1]) && ++spaces < 3);)
        length++;
    xmlref_buffer_format(out, "'%.*s'", length, side);
}

bool agrees(const peer *other, const trial *setup, comparison *result)
{
    session s = {other, subject_of(setup), result};
    s.input.no_namespaces &= other->can_ignore_namespaces;
    set(&result->excused, xmlref_string_of(""));
    finding found = REWRITTEN;
    for (int round = 0; found == REWRITTEN && round < MOST_ROUNDS; round++)
        found = compare_once(&s);
    subject_free(&s.input);
    if (found != NEW)
        return true;
    result->cause.length = 0;
    xmlref_buffer_format(&result->cause, "%s agrees: it has ", other->name);
    append_gist(&result->cause, result->theirs.data);
    xmlref_buffer_append_text(&result->cause, " for ");
    append_gist(&result->cause, result->ours.data);
    return false;
}
