#include "run/symptom.h"

#include "support/display.h"
#include "support/words.h"

enum { LONGEST_QUOTATION = 72 };

const char *const gravity_names[] = {
    [GRAVITY_INJECTION] = "data becomes markup", [GRAVITY_WRONG_DATA] = "wrong data",
    [GRAVITY_CRASH] = "crash or hang",           [GRAVITY_GROWTH] = "growth",
    [GRAVITY_REFUSAL] = "good document refused", [GRAVITY_ACCEPTANCE] = "bad document accepted",
    [GRAVITY_UNSTABLE] = "unstable writing",     [GRAVITY_RECOVERY] = "recovery"};

static bool is_misbehaviour(assay_outcome observed)
{
    return observed == ASSAY_CRASH || observed == ASSAY_TIMEOUT || observed == ASSAY_FLOOD ||
           observed == ASSAY_PROTOCOL;
}

gravity gravity_of(const judgement *judged, const case_plan *plan)
{
    assay_outcome observed = judged->observed;
    if (is_misbehaviour(observed))
        return GRAVITY_CRASH;
    if (observed == ASSAY_BECAME_MARKUP || observed == ASSAY_UNSTABLE)
        return observed == ASSAY_UNSTABLE ? GRAVITY_UNSTABLE : GRAVITY_INJECTION;
    if (observed == ASSAY_SUPERLINEAR)
        return GRAVITY_GROWTH;
    if (plan->mode > ASSAY_VALID)
        return GRAVITY_RECOVERY;
    if (sign_of(observed) == SIGN_OUTPUT)
        return GRAVITY_WRONG_DATA;
    return plan->result->verdict == ASSAY_ACCEPT ? GRAVITY_REFUSAL : GRAVITY_ACCEPTANCE;
}

symptom_sign sign_of(assay_outcome observed)
{
    if (observed == ASSAY_ACCEPT || observed == ASSAY_CONTINUED)
        return SIGN_SILENCE;
    if (observed == ASSAY_LIMIT || is_misbehaviour(observed))
        return SIGN_BREAKDOWN;
    return is_rejection(observed) ? SIGN_MESSAGE : SIGN_OUTPUT;
}

typedef struct event_kind {
    const char *keyword, *name;
    bool content; /* which every application reads */
} event_kind;

static const event_kind events[] = {{"start", "an element", true},
                                    {"end", "an end tag", true},
                                    {"attribute", "an attribute", true},
                                    {"defaulted", "a default attribute", true},
                                    {"text", "text", true},
                                    {"start-cdata", "the start of a CDATA section", false},
                                    {"end-cdata", "the end of a CDATA section", false},
                                    {"comment", "a comment", false},
                                    {"pi", "a processing instruction", false},
                                    {"skipped", "a skipped entity", false},
                                    {"skipped-parameter", "a skipped parameter entity", false},
                                    {"xml", "the XML declaration", false},
                                    {"doctype", "the DOCTYPE", false},
                                    {"end-doctype", "the end of the DOCTYPE", false},
                                    {"element-decl", "an element declaration", false},
                                    {"attribute-decl", "an attribute declaration", false},
                                    {"entity-decl", "an entity declaration", false},
                                    {"parameter-decl", "a parameter entity declaration", false},
                                    {"notation-decl", "a notation declaration", false}};

static xmlref_string first_line(const char *text)
{
    return (xmlref_string){text, strcspn(text, "\n")};
}

static const event_kind *event_of(const char *line)
{
    xmlref_string keyword = {line, strcspn(line, " \n")};
    for (size_t i = 0; i < LENGTH(events); i++)
        if (xmlref_string_is(keyword, events[i].keyword))
            return &events[i];
    return NULL;
}

static bool has_later(const char *lines, xmlref_string wanted)
{
    while ((lines = strchr(lines, '\n')))
        if (xmlref_string_equal(first_line(++lines), wanted))
            return true;
    return false;
}

typedef struct difference {
    const char *verb;
    const event_kind *event; /* NULL if the output is no trace, or its line was cut */
    xmlref_string from, to;  /* either may be absent */
} difference;

static bool is_ending(const event_kind *event)
{
    return !event || strncmp(event->keyword, "end", strlen("end")) == 0;
}

/* Both texts begin with the first line that differs. */
static difference find_difference(const judgement *judged)
{
    const event_kind *expected = event_of(judged->expected), *actual = event_of(judged->actual);
    xmlref_string from = first_line(judged->expected), to = first_line(judged->actual);
    bool lost = has_later(judged->expected, to), added = has_later(judged->actual, from);
    if (!expected && !actual)
        return (difference){"changes", NULL, {0}, {0}};
    if (expected == actual && (lost == added))
        return (difference){"changes", expected, from, to};
    if (actual && (!expected || (lost == added ? is_ending(expected) : added)))
        return (difference){"adds", actual, {0}, to};
    return (difference){"loses", expected, from, {0}};
}

static bool has_awkward_byte(xmlref_string bytes, bool *wide)
{
    bool awkward = false;
    for (size_t i = 0; i < bytes.length; i++) {
        uint8_t byte = (uint8_t)bytes.data[i];
        *wide |= byte >= 0x80;
        awkward |= (byte < ' ' && !strchr("\t\n\r", byte)) || !byte || byte == 0x7F;
    }
    return awkward;
}

unsigned oddness_of(const test_case *test, const assay_request *request, const judgement *judged)
{
    enum { LONG = 1024 };
    bool wide = false, is_long = case_size(test) > LONG;
    unsigned oddness = is_long || has_awkward_byte(request->document, &wide) ? 3 : 0;
    oddness += wide + !test->core + (request->entity_count > 0) + (request->off != NULL) +
               (request->mode != ASSAY_STRICT) +
               2 * (request->chunks || request->units || request->unset || request->before.data);
    xmlref_string need;
    for (const char *needs = test->needs; assay_next_word(&needs, &need);)
        oddness += xmlref_string_is(need, "xml11") ? 3 : 1;
    if (judged->observed == ASSAY_WRONG_EVENTS) {
        const event_kind *event = find_difference(judged).event;
        oddness += event && !event->content ? 3 : 0;
    }
    return oddness;
}

/* After the outcome's name, and for a command that rejects, after the line with its exit status. */
static const char *message_of(const judgement *judged)
{
    static const char status[] = "exit status";
    const char *message = judged->actual + strcspn(judged->actual, ":");
    message += strspn(message, ": ");
    if (is_rejection(judged->observed) && strncmp(message, status, sizeof status - 1) == 0)
        message += strcspn(message, "\n");
    return message + (*message == '\n');
}

static bool has_message(assay_outcome observed)
{
    return is_rejection(observed) || observed == ASSAY_LIMIT || observed == ASSAY_CRASH;
}

const char *message_in(const judgement *judged)
{
    return has_message(judged->observed) ? message_of(judged) : "";
}

void append_symptom_key(xmlref_buffer *key, const judgement *judged)
{
    describe_symptom(key, judged, false);
    append_shape(key, message_in(judged));
}

void append_exact_symptom(xmlref_buffer *key, const judgement *judged)
{
    append_symptom_key(key, judged);
    if (judged->observed != ASSAY_WRONG_EVENTS ||
        strcmp(find_difference(judged).verb, "changes") != 0)
        return;
    const char *expected = judged->expected, *actual = judged->actual;
    while (*expected && *expected == *actual)
        expected++, actual++;
    xmlref_buffer_format(key, " %.*s %.*s", *expected == '\\' ? 2 : 1, expected,
                         *actual == '\\' ? 2 : 1, actual);
}

static void quote(xmlref_buffer *out, const char *before, xmlref_string text)
{
    size_t length = text.length > LONGEST_QUOTATION ? LONGEST_QUOTATION : text.length;
    while (length && length < text.length && is_continuation(text.data[length]))
        length--;
    if (length)
        xmlref_buffer_format(out, "%s%.*s%s", before, (int)length, text.data,
                             length < text.length ? "..." : "");
}

static xmlref_string fields_of(xmlref_string line)
{
    take_until(&line, " ");
    return trimmed(line);
}

static void describe_difference(xmlref_buffer *out, const judgement *judged, bool quoting)
{
    difference found = find_difference(judged);
    xmlref_buffer_format(out, "%s %s", found.verb, found.event ? found.event->name : "the data");
    if (!quoting || found.from.length + found.to.length > LONGEST_QUOTATION)
        return;
    if (found.from.data)
        quote(out, ": ", fields_of(found.from));
    if (found.to.data)
        quote(out, found.from.data ? " becomes " : ": ", fields_of(found.to));
}

void describe_symptom(xmlref_buffer *out, const judgement *judged, bool quoting)
{
    static const char *const phrases[ASSAY_OUTCOME_COUNT] = {
        [ASSAY_ACCEPT] = "accepts a document that it must reject",
        [ASSAY_NOT_WELL_FORMED] = "rejects a well-formed document",
        [ASSAY_NAMESPACE_ERROR] = "rejects a well-formed document",
        [ASSAY_INVALID] = "wrongly reports a validity error",
        [ASSAY_UNSUPPORTED] = "refuses an encoding that it must read",
        [ASSAY_LIMIT] = "stops at a limit of its own",
        [ASSAY_CONTINUED] = "passes data on after a fatal error",
        [ASSAY_CRASH] = "crashes",
        [ASSAY_TIMEOUT] = "hangs",
        [ASSAY_FLOOD] = "floods its output",
        [ASSAY_PROTOCOL] = "breaks the adapter protocol",
        [ASSAY_LOST_TEXT] = "loses correct text in recovery",
        [ASSAY_UNEARNED] = "rejects a bad document, but its good twin too",
        [ASSAY_SUPERLINEAR] = "costs more than in proportion to the size"};
    assay_outcome observed = judged->observed;
    if (observed == ASSAY_INVALID &&
        strcmp(judged->expected, assay_outcome_names[ASSAY_ACCEPT]) != 0)
        xmlref_buffer_append_text(out, "takes a fatal error for a validity error");
    else if (observed == ASSAY_WRONG_EVENTS)
        describe_difference(out, judged, quoting);
    else
        xmlref_buffer_append_text(out, phrases[observed] ? phrases[observed]
                                                         : assay_outcome_names[observed]);
    if (quoting && has_message(observed))
        quote(out, ": ", first_line(message_of(judged)));
}
