/* The loop that keeps a parser's processes busy. A process that crashes, hangs, floods or breaks
 * the protocol loses one question, and a new one is asked the others again.
 *
 * An adapter can go wrong just after an answer, as when it frees the document. So an answer is held
 * until the next one comes, and the trial request follows the last. When an adapter goes wrong
 * between two answers, a new process is asked the earlier question and the trial. If it survives
 * those, the fault is the later question's. */
#include "parser/worker.h"

#include <math.h>
#include <stdio.h>

#include "parser/sanitizer.h"
#include "support/display.h"
#include "support/failure.h"

enum {
    START_UP_FACTOR = 4,            /* timeouts that an adapter may take to start */
    BYTES_A_SECOND = 1024 * 1024,   /* a large document adds to its timeout */
    LEAST_FLOOD = 16 * 1024 * 1024, /* bytes of output that any question may have */
    OUTPUT_FACTOR = 32,             /* and more for each byte of the question */
    STALE_ERRORS = 4096,
    MOST_LAST_WORDS = 64 * 1024,
    BYTES_SHOWN = 160
};
static const size_t TRIAL_NUMBER = SIZE_MAX;
static const double SECONDS_BETWEEN_LOOKS = 0.02;

typedef struct session {
    tested_parser *parser;
    const interview *questions;
    process_observer *observe; /* or NULL */
    double next_look;
    size_t next;
    xmlref_buffer again; /* the numbers of the questions to ask again, the next one last */
    bool stopped;
} session;

static void set_deadline(const tested_parser *parser, worker *w)
{
    double seconds = parser->settings.timeout;
    if (parser->settings.adapter && !w->greeted)
        seconds *= START_UP_FACTOR;
    w->deadline = seconds_now() + seconds + (double)w->queue[w->first].size / BYTES_A_SECOND;
}

/* Asking */

static bool take_question(session *s, size_t *number)
{
    if (s->again.length) {
        s->again.length -= sizeof *number;
        *number = ITEMS(&s->again, size_t)[COUNT(&s->again, size_t)];
        return true;
    }
    *number = s->next;
    return s->next < s->questions->count && ++s->next;
}

static question prepare(const session *s, size_t number)
{
    question asked = {0};
    if (number == TRIAL_NUMBER)
        asked.request = TRIAL_REQUEST;
    else
        s->questions->prepare(s->questions->user, number, &asked);
    return asked;
}

static bool start(session *s, worker *w, const question *asked)
{
    w->greeted = false;
    w->garbled.length = 0;
    w->outgoing.length = w->incoming.length = w->errors.length = w->used = 0;
    if (s->parser->settings.adapter)
        process_start(&w->child, s->parser->settings.arguments, NULL);
    else if (temporary_folder())
        command_start(s->parser, w, asked);
    if (!w->child.id) {
        s->parser->failure = keep_format("%s", failure_message());
        s->stopped = true;
    }
    return w->child.id;
}

static void send_question(session *s, worker *w, size_t number)
{
    question asked = prepare(s, number);
    if (!w->child.id && !start(s, w, &asked))
        return;
    size_t size = asked.request.document.length;
    for (size_t i = 0; i < asked.request.entity_count; i++)
        size += asked.request.entities[i].bytes.length;
    if (s->parser->settings.adapter)
        assay_request_write(&w->outgoing, &asked.request);
    w->queue[(w->first + w->count) % WINDOW] =
        (pending){number, size, LEAST_FLOOD + OUTPUT_FACTOR * (size + asked.expected_size),
                  asked.request.id, asked.overflow};
    if (asked.overflow)
        spool_empty(asked.overflow);
    w->bytes += size;
    if (!w->count++)
        set_deadline(s->parser, w);
}

/* Only once that is half of it, so that moving the rest takes linear time in all. */
static void drop_front(xmlref_buffer *buffer, size_t *done)
{
    if (!buffer->data || 2 * *done < buffer->length)
        return;
    memmove(buffer->data, buffer->data + *done, buffer->length -= *done);
    *done = 0;
}

/* An adapter's window is filled only once it is half empty, so that writes are few and large. */
static void fill(session *s, worker *w)
{
    size_t window = s->parser->settings.adapter ? WINDOW : 1, number;
    if (w->count > window / 2)
        return;
    while (!s->stopped && !w->mistake.present && w->count < window && w->bytes < WINDOW_BYTES &&
           take_question(s, &number))
        send_question(s, w, number);
    if (!w->count && w->last.present)
        send_question(s, w, TRIAL_NUMBER);
}

/* Replies */

static size_t take_oldest(worker *w)
{
    const pending *oldest = &w->queue[w->first];
    w->first = (w->first + 1) % WINDOW;
    w->count--;
    w->bytes -= oldest->size;
    return oldest->number;
}

static void deliver(session *s, size_t number, reply answer)
{
    if (!s->stopped)
        s->stopped = !s->questions->receive(s->questions->user, number, answer);
}

static void hold(held_reply *held, size_t number, reply answer)
{
    *held = (held_reply){true, number, answer.outcome, held->content};
    held->content.length = 0;
    xmlref_buffer_append_string(&held->content, answer.content);
}

static void release(session *s, held_reply *held)
{
    if (held->present)
        deliver(s, held->number, (reply){held->outcome, xmlref_buffer_string(&held->content)});
    held->present = false;
    if (held->content.capacity > WINDOW_BYTES)
        xmlref_buffer_free(&held->content);
}

/* A long answer keeps the block that it came in, so that it is never in memory twice. */
static void hold_in_place(worker *w, size_t number, reply answer)
{
    xmlref_buffer rest = BUFFER;
    xmlref_buffer_append(&rest, w->incoming.data + w->used, w->incoming.length - w->used);
    memmove(w->incoming.data, answer.content.data, answer.content.length);
    w->incoming.length = answer.content.length;
    xmlref_buffer_free(&w->last.content);
    w->last = (held_reply){true, number, answer.outcome, w->incoming};
    w->incoming = rest;
    w->used = 0;
}

static void take_answer(session *s, worker *w, reply answer)
{
    size_t number = take_oldest(w);
    release(s, &w->last);
    if (number == TRIAL_NUMBER)
        release(s, &w->mistake);
    else if (answer.content.length > WINDOW_BYTES)
        hold_in_place(w, number, answer);
    else
        hold(&w->last, number, answer);
}

static void blame_last_answer(session *s, worker *w, reply failure)
{
    xmlref_buffer text = BUFFER;
    xmlref_buffer_format(&text,
                         "just after the answer '%s': ", assay_outcome_names[w->last.outcome]);
    xmlref_buffer_append_string(&text, failure.content);
    deliver(s, w->last.number, (reply){failure.outcome, xmlref_buffer_string(&text)});
    xmlref_buffer_free(&text);
}

/* Ends the process. The oldest question or the one before it gets `failure` as its reply. */
static void abandon(session *s, worker *w, reply failure)
{
    process_stop(&w->child);
    size_t number = take_oldest(w);
    for (; w->count; w->count--)
        if (w->queue[(w->first + w->count - 1) % WINDOW].number != TRIAL_NUMBER)
            PUSH(&s->again, w->queue[(w->first + w->count - 1) % WINDOW].number);
    w->bytes = 0;
    if (w->mistake.present)
        PUSH(&s->again, w->mistake.number);
    w->mistake.present = false;
    if (!w->last.present) {
        deliver(s, number, failure);
    } else if (number == TRIAL_NUMBER) {
        blame_last_answer(s, w, failure);
    } else {
        hold(&w->mistake, number, failure);
        send_question(s, w, w->last.number);
    }
    w->last.present = false;
}

/* The output that has not been taken. An adapter may send the `case` frame before it parses. */
static xmlref_string after_case_frame(const worker *w)
{
    xmlref_string incoming = xmlref_buffer_string(&w->incoming);
    xmlref_string all = {incoming.data + w->used, incoming.length - w->used}, rest = all;
    assay_frame first;
    return all.length && assay_frame_read(&rest, &first) == ASSAY_FRAME_WHOLE &&
                   xmlref_string_is(first.name, "case")
               ? rest
               : all;
}

/* A runtime that crashes may write its last words to standard output. So what is no frame is not
 * yet a mistake, while it is short and no answer follows it. */
static bool may_be_last_words(const worker *w)
{
    xmlref_string rest = after_case_frame(w);
    assay_frame frame;
    bool may = w->greeted && rest.length < MOST_LAST_WORDS &&
               assay_frame_read(&rest, &frame) == ASSAY_FRAME_BAD_HEADER;
    for (assay_outcome outcome = ASSAY_ACCEPT; may && outcome <= ASSAY_CRASH; outcome++) {
        char header[32];
        int length = snprintf(header, sizeof header, "\n%s ", assay_outcome_names[outcome]);
        may = !memmem(rest.data, rest.length, header, (size_t)length);
    }
    return may;
}

/* The garbled output was no crash after all. */
static void abandon_for_mistake(session *s, worker *w)
{
    abandon(s, w, (reply){ASSAY_PROTOCOL, xmlref_buffer_string(&w->garbled)});
}

/* Returns false if the process had to be abandoned. */
static bool take_replies(session *s, worker *w)
{
    if (w->garbled.length) {
        bool waiting = may_be_last_words(w);
        if (!waiting)
            abandon_for_mistake(s, w);
        return waiting;
    }
    size_t before = w->count;
    bool greeted = w->greeted;
    for (reply answer; w->count && !s->stopped && adapter_take_reply(s->parser, w, &answer);) {
        if (answer.outcome != ASSAY_PROTOCOL) {
            take_answer(s, w, answer);
        } else if (may_be_last_words(w)) {
            process_close_input(&w->child); /* So that it ends soon, in one way or the other. */
            xmlref_buffer_append_string(&w->garbled, answer.content);
            return true;
        } else {
            abandon(s, w, answer);
            return false;
        }
    }
    if (w->count == before && w->greeted == greeted)
        return true;
    drop_front(&w->incoming, &w->used);
    /* What it wrote to standard error may belong to a crash that is still to be seen. */
    if (w->errors.length >= STALE_ERRORS)
        w->errors.length = 0;
    set_deadline(s->parser, w);
    return true;
}

/* Misbehaviour */

static void mention_output(worker *w, const char *label)
{
    xmlref_string rest = after_case_frame(w);
    if (rest.length) {
        xmlref_buffer_format(&w->message, "; %s: ", label);
        show_escaped(&w->message, rest, BYTES_SHOWN);
    }
}

static bool is_flooding(const worker *w)
{
    const pending *oldest = &w->queue[w->first];
    size_t spilled = oldest->overflow ? oldest->overflow->length : 0;
    return spilled + w->incoming.length - w->used > oldest->most_output;
}

static void spill(const session *s, worker *w)
{
    spool *overflow = w->queue[w->first].overflow;
    if (!overflow || w->incoming.length - w->used <= WINDOW_BYTES)
        return;
    if (s->parser->settings.adapter) {
        adapter_spill(w, overflow);
        return;
    }
    xmlref_string start = {w->incoming.data, w->incoming.length - 1};
    spool_append(overflow, temporary_folder(), start);
    *w->incoming.data = start.data[start.length];
    w->incoming.length = 1;
}

/* A sanitizer may report a fault and still let a command exit with 0. */
static bool has_reported(const session *s, const worker *w)
{
    if (!w->errors.length)
        return false;
    question asked = prepare(s, w->queue[w->first].number);
    return has_sanitizer_report(xmlref_buffer_string(&w->errors), &asked.request);
}

static void handle_end(session *s, worker *w)
{
    bool adapter = s->parser->settings.adapter;
    if (s->observe)
        s->observe(s->questions->user, &w->child);
    ending how = worker_stop(w);
    assay_outcome outcome = adapter || has_reported(s, w) ? ASSAY_CRASH : command_outcome(how);
    if (w->garbled.length && command_outcome(how) != ASSAY_CRASH) {
        abandon_for_mistake(s, w);
        return;
    }
    if (adapter)
        mention_output(w, "its last output");
    abandon(s, w,
            outcome == ASSAY_ACCEPT ? (reply){outcome, xmlref_buffer_string(&w->incoming)}
                                    : worker_explain(w, outcome));
}

static bool is_late(session *s, worker *w)
{
    if (s->observe && seconds_now() >= s->next_look) {
        process_state state = s->observe(s->questions->user, &w->child);
        s->next_look = seconds_now() + SECONDS_BETWEEN_LOOKS;
        if (state == PROCESS_SPENT)
            return true;
        if (state == PROCESS_WORKING)
            set_deadline(s->parser, w);
    }
    return seconds_now() > w->deadline;
}

static void attend(session *s, worker *w)
{
    bool adapter = s->parser->settings.adapter, has_spoken = w->child.has_spoken;
    w->child.has_spoken = false;
    worker_trim_errors(w);
    if (has_spoken && adapter && !take_replies(s, w))
        return;
    /* With no question left, its end is seen when it is asked the trial. */
    if (!w->count || s->stopped)
        return;
    spill(s, w);
    bool late = !w->child.group.ended && is_late(s, w);
    w->message.length = 0;
    if (is_flooding(w)) {
        xmlref_buffer_format(&w->message, "more than %zu MiB of output for one document",
                             w->queue[w->first].most_output >> 20);
        abandon(s, w, worker_explain(w, ASSAY_FLOOD));
    } else if (process_has_ended(&w->child)) {
        handle_end(s, w);
    } else if (late && w->garbled.length) {
        abandon_for_mistake(s, w);
    } else if (late) {
        xmlref_buffer_append_text(&w->message, "no answer within the timeout");
        if (adapter)
            mention_output(w, "this frame is not complete");
        abandon(s, w, worker_explain(w, ASSAY_TIMEOUT));
    }
}

/* The loop */

/* Returns the time by which some process needs attention, or HUGE_VAL if none has a question. */
static double keep_busy(session *s, size_t jobs)
{
    double deadline = HUGE_VAL;
    for (worker *w = s->parser->workers; w < s->parser->workers + jobs; w++) {
        fill(s, w);
        if (w->count)
            deadline = fmin(deadline, worker_listen(w, s->observe ? s->next_look : w->deadline));
    }
    return deadline;
}

bool parser_ask_observed(tested_parser *parser, const interview *questions,
                         process_observer *observe)
{
    session s = {parser,          questions,
                 observe,         seconds_now() + SECONDS_BETWEEN_LOOKS,
                 .again = BUFFER, .stopped = parser->failure};
    size_t jobs = observe ? 1 : parser->settings.jobs;
    for (double deadline; !s.stopped && (deadline = keep_busy(&s, jobs)) < HUGE_VAL;) {
        process_wait(deadline);
        for (size_t i = 0; i < jobs && !s.stopped; i++)
            if (parser->workers[i].count)
                attend(&s, &parser->workers[i]);
    }
    for (size_t i = 0; s.stopped && i < jobs; i++)
        process_stop(&parser->workers[i].child);
    xmlref_buffer_free(&s.again);
    return !parser->failure || fail("%s", parser->failure);
}

bool parser_ask(tested_parser *parser, const interview *questions)
{
    return parser_ask_observed(parser, questions, NULL);
}
