/* The runner's side of the protocol. A mistake is explained with the bytes that show it. */
#include "parser/worker.h"

#include "support/display.h"

enum { BYTES_SHOWN = 96 };

static bool mistake(worker *w, reply *out, xmlref_string rest, const char *expected)
{
    w->message.length = 0;
    xmlref_buffer_format(&w->message, "expected %s, but the adapter wrote: ", expected);
    size_t length = rest.length < BYTES_SHOWN ? rest.length : BYTES_SHOWN;
    show_escaped(&w->message, (xmlref_string){rest.data, length}, BYTES_SHOWN);
    *out = (reply){ASSAY_PROTOCOL, xmlref_buffer_string(&w->message)};
    return true;
}

/* Greetings and answers are both two frames, of which the first is known in advance. */
typedef struct expectation {
    const char *name, *content, *first_described, *second_described;
} expectation;

/* Returns true with `out` set for a mistake. Otherwise `second` has its name if both have come. */
static bool take_pair(worker *w, const expectation *expected, assay_frame *second, reply *out)
{
    xmlref_string start = {w->incoming.data + w->used, w->incoming.length - w->used}, rest = start;
    assay_frame first;
    *second = (assay_frame){0};
    assay_frame_status status = assay_frame_read(&rest, &first);
    if (status == ASSAY_FRAME_SHORT && !first.content.data)
        return false;
    if (status == ASSAY_FRAME_BAD_HEADER || !xmlref_string_is(first.name, expected->name) ||
        first.content.length != strlen(expected->content) || status == ASSAY_FRAME_BAD_END ||
        (status == ASSAY_FRAME_WHOLE && !xmlref_string_is(first.content, expected->content)))
        return mistake(w, out, start, expected->first_described);
    if (status == ASSAY_FRAME_SHORT)
        return false;

    assay_frame frame;
    start = rest;
    status = assay_frame_read(&rest, &frame);
    if (status == ASSAY_FRAME_BAD_HEADER)
        return mistake(w, out, start, expected->second_described);
    if (status == ASSAY_FRAME_BAD_END) {
        const char *end = frame.content.data + frame.content.length;
        return mistake(w, out, (xmlref_string){end, start.length - (size_t)(end - start.data)},
                       "a line feed after the content, whose count is of bytes and not characters");
    }
    if (status == ASSAY_FRAME_WHOLE) {
        *second = frame;
        w->used = w->incoming.length - rest.length;
    }
    return false;
}

static xmlref_string frame_bytes(const assay_frame *frame)
{
    const char *end = frame->content.data + frame->content.length;
    return (xmlref_string){frame->name.data, (size_t)(end - frame->name.data)};
}

bool adapter_take_reply(tested_parser *parser, worker *w, reply *out)
{
    static const expectation greeting = {
        "xmlassay-adapter", ASSAY_PROTOCOL_VERSION,
        "the greeting 'xmlassay-adapter 1\\n" ASSAY_PROTOCOL_VERSION "\\n'", "a 'profile' frame"};
    const expectation answer = {
        "case", w->queue[w->first].id, "the request's 'case' frame, repeated",
        "a frame named accept, not-well-formed, namespace-error, invalid, unsupported, limit, "
        "continued or crash"};
    assay_frame frame;
    if (w->used == w->incoming.length)
        return false;
    if (!w->greeted) {
        if (take_pair(w, &greeting, &frame, out))
            return true;
        if (!frame.name.data)
            return false;
        if (!xmlref_string_is(frame.name, "profile"))
            return mistake(w, out, frame_bytes(&frame), greeting.second_described);
        if (!parser->profile)
            parser->profile = keep(frame.content);
        w->greeted = true;
    }
    if (take_pair(w, &answer, &frame, out))
        return true;
    if (!frame.name.data)
        return false;
    int outcome = assay_find_name(assay_outcome_names, frame.name);
    if (outcome < 0 || outcome > ASSAY_CRASH)
        return mistake(w, out, frame_bytes(&frame), answer.second_described);
    *out = (reply){outcome, frame.content};
    return true;
}

/* What stays is the beginning of a shorter answer. */
void adapter_spill(worker *w, spool *overflow)
{
    xmlref_string rest = {w->incoming.data + w->used, w->incoming.length - w->used};
    assay_frame frame;
    if (assay_frame_read(&rest, &frame) != ASSAY_FRAME_WHOLE) /* the frame `case` */
        return;
    if (assay_frame_read(&rest, &frame) != ASSAY_FRAME_SHORT || !frame.content.data ||
        !xmlref_string_is(frame.name, assay_outcome_names[ASSAY_ACCEPT]))
        return;
    xmlref_string come = {frame.content.data,
                          (size_t)(rest.data + rest.length - frame.content.data)};
    if (!come.length--)
        return;
    char last = come.data[come.length];
    spool_append(overflow, temporary_folder(), come);
    w->incoming.length = (size_t)(rest.data - w->incoming.data);
    xmlref_buffer_format(&w->incoming, "%s %zu\n", assay_outcome_names[ASSAY_ACCEPT],
                         frame.content.length - come.length);
    PUSH(&w->incoming, last);
}
