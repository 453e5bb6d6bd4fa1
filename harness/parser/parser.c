/* The loop that keeps a parser's processes busy. A process that crashes, hangs, floods or breaks
 * the protocol loses its oldest question, and a new one is asked the others again. */
#include "parser/worker.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "options.h"
#include "support/display.h"
#include "support/files.h"

enum {
    DEFAULT_TIMEOUT = 5,
    START_UP_FACTOR = 4, /* timeouts that an adapter may take to start */
    KNOWN_HANG_DIVISOR = 10,
    BYTES_A_SECOND = 1024 * 1024,   /* a large document adds to its timeout */
    LEAST_FLOOD = 16 * 1024 * 1024, /* bytes of output that any question may have */
    OUTPUT_FACTOR = 32,             /* and more for each byte of the question */
    ERRORS_KEPT = 4096,
    READ_SIZE = 64 * 1024,
    MOST_DEFAULT_JOBS = 8
};

typedef struct session {
    tested_parser *parser;
    const interview *questions;
    size_t next;
    xmlref_buffer again; /* the numbers of the questions to ask again, the next one last */
    bool stopped;
} session;

static void set_deadline(const tested_parser *parser, worker *w)
{
    const pending *oldest = &w->queue[w->first];
    double seconds = parser->settings.timeout;
    if (parser->settings.adapter && !w->greeted)
        seconds *= START_UP_FACTOR;
    else if (oldest->known_to_hang)
        seconds /= KNOWN_HANG_DIVISOR;
    w->deadline = seconds_now() + seconds + (double)oldest->size / BYTES_A_SECOND;
}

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

static void send_question(session *s, worker *w, size_t number)
{
    question asked = {0};
    s->questions->prepare(s->questions->user, number, &asked);
    if (!w->child.id) {
        w->greeted = false;
        w->outgoing.length = w->incoming.length = w->errors.length = w->sent = w->used = 0;
        if (s->parser->settings.adapter)
            process_start(&w->child, s->parser->settings.arguments, NULL);
        else
            command_start(s->parser, w, &asked);
    }
    size_t size = asked.request.document.length;
    for (size_t i = 0; i < asked.request.entity_count; i++)
        size += asked.request.entities[i].bytes.length;
    if (s->parser->settings.adapter)
        assay_request_write(&w->outgoing, &asked.request);
    w->queue[(w->first + w->count) % WINDOW] =
        (pending){number, size, LEAST_FLOOD + OUTPUT_FACTOR * (size + asked.expected_size),
                  asked.request.id, asked.known_to_hang};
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
    drop_front(&w->outgoing, &w->sent);
    while (w->count < window && w->bytes < WINDOW_BYTES && take_question(s, &number))
        send_question(s, w, number);
}

static void deliver(session *s, worker *w, reply answer)
{
    pending oldest = w->queue[w->first];
    w->first = (w->first + 1) % WINDOW;
    w->count--;
    w->bytes -= oldest.size;
    s->stopped = !s->questions->receive(s->questions->user, oldest.number, answer);
}

static void abandon(session *s, worker *w, reply answer)
{
    process_stop(&w->child);
    deliver(s, w, answer);
    for (; w->count; w->count--)
        PUSH(&s->again, w->queue[(w->first + w->count - 1) % WINDOW].number);
    w->bytes = 0;
}

/* Reads what a pipe has, of which `into` keeps no more than `most`. Returns whether it had any. */
static bool read_pipe(int *pipe, xmlref_buffer *into, size_t most)
{
    if (*pipe < 0)
        return false;
    xmlref_buffer_reserve(into, READ_SIZE);
    ssize_t count = read(*pipe, into->data + into->length, READ_SIZE);
    if (count > 0)
        into->length = into->length + (size_t)count < most ? into->length + (size_t)count : most;
    else if (count == 0 || errno != EAGAIN)
        close_pipe(pipe);
    return count > 0;
}

static void write_pipe(worker *w)
{
    ssize_t count = write(w->child.input, w->outgoing.data + w->sent, w->outgoing.length - w->sent);
    if (count >= 0)
        w->sent += (size_t)count;
    else if (errno != EAGAIN)
        close_pipe(&w->child.input);
}

/* Completes `w->message` with what the process last wrote. */
static reply explain(worker *w, assay_outcome outcome, bool adapter)
{
    enum { BYTES_SHOWN = 160 };
    if (adapter && outcome != ASSAY_FLOOD && w->used < w->incoming.length) {
        xmlref_buffer_append_text(&w->message, "; this frame is not complete: ");
        show_escaped(&w->message,
                     (xmlref_string){w->incoming.data + w->used, w->incoming.length - w->used},
                     BYTES_SHOWN);
    }
    if (w->errors.length && w->message.length)
        xmlref_buffer_append_text(&w->message, "\n");
    xmlref_buffer_append_string(&w->message, xmlref_buffer_string(&w->errors));
    return (reply){outcome, xmlref_buffer_string(&w->message)};
}

static void describe_status(xmlref_buffer *out, int status)
{
    out->length = 0;
    if (WIFSIGNALED(status))
        xmlref_buffer_format(out, "killed by signal %d, %s", WTERMSIG(status),
                             strsignal(WTERMSIG(status)));
    else
        xmlref_buffer_format(out, "exit status %d", WEXITSTATUS(status));
}

static void take_replies(session *s, worker *w)
{
    size_t before = w->count;
    bool greeted = w->greeted;
    for (reply answer; w->count && !s->stopped && adapter_take_reply(s->parser, w, &answer);) {
        if (answer.outcome == ASSAY_PROTOCOL) {
            abandon(s, w, answer);
            return;
        }
        deliver(s, w, answer);
    }
    if (w->count == before && w->greeted == greeted)
        return;
    drop_front(&w->incoming, &w->used);
    /* What it wrote to standard error may belong to a crash that is still to be seen. */
    if (w->errors.length == ERRORS_KEPT)
        w->errors.length = 0;
    set_deadline(s->parser, w);
}

static bool is_flooding(const worker *w)
{
    return w->incoming.length - w->used > w->queue[w->first].most_output;
}

static void handle_end(session *s, worker *w)
{
    bool adapter = s->parser->settings.adapter;
    while (w->count && !s->stopped && !is_flooding(w) &&
           read_pipe(&w->child.output, &w->incoming, SIZE_MAX))
        if (adapter)
            take_replies(s, w);
    if (!w->child.id)
        return;
    read_pipe(&w->child.errors, &w->errors, ERRORS_KEPT);
    int status = process_stop(&w->child);
    if (!w->count || s->stopped)
        return;
    assay_outcome outcome = adapter ? ASSAY_CRASH : command_outcome(status);
    describe_status(&w->message, status);
    abandon(s, w,
            outcome == ASSAY_ACCEPT ? (reply){outcome, xmlref_buffer_string(&w->incoming)}
                                    : explain(w, outcome, adapter));
}

static void attend(session *s, worker *w, const struct pollfd *watched, bool may_have_ended)
{
    const parser_settings *settings = &s->parser->settings;
    if (watched[0].revents)
        write_pipe(w);
    if (watched[2].revents)
        read_pipe(&w->child.errors, &w->errors, ERRORS_KEPT);
    if (watched[1].revents && read_pipe(&w->child.output, &w->incoming, SIZE_MAX) &&
        settings->adapter)
        take_replies(s, w);
    if (!w->count || s->stopped)
        return;
    bool late = seconds_now() > w->deadline;
    w->message.length = 0;
    if (is_flooding(w)) {
        xmlref_buffer_format(&w->message, "more than %zu MiB of output for one document",
                             w->queue[w->first].most_output >> 20);
        abandon(s, w, explain(w, ASSAY_FLOOD, settings->adapter));
    } else if ((may_have_ended || late) && process_has_ended(&w->child)) {
        handle_end(s, w);
    } else if (late) {
        xmlref_buffer_append_text(&w->message, "no answer within the timeout");
        abandon(s, w, explain(w, ASSAY_TIMEOUT, settings->adapter));
    }
}

static void watch(const worker *w, struct pollfd *watched, bool active)
{
    bool sending = active && w->sent < w->outgoing.length;
    watched[0] = (struct pollfd){.fd = sending ? w->child.input : -1, .events = POLLOUT};
    watched[1] = (struct pollfd){.fd = active ? w->child.output : -1, .events = POLLIN};
    watched[2] = (struct pollfd){.fd = active ? w->child.errors : -1, .events = POLLIN};
}

void parser_ask(tested_parser *parser, const interview *questions)
{
    session s = {.parser = parser, .questions = questions, .again = BUFFER};
    size_t jobs = parser->settings.jobs;
    struct pollfd *watched = allocate(3 * jobs + 1, sizeof *watched);
    while (!s.stopped) {
        double deadline = 0;
        for (size_t i = 0; i < jobs; i++) {
            worker *w = &parser->workers[i];
            fill(&s, w);
            watch(w, watched + 3 * i, w->count);
            if (w->count && (!deadline || w->deadline < deadline))
                deadline = w->deadline;
        }
        if (!deadline)
            break;
        bool may_have_ended = process_wait(watched, 3 * jobs, deadline - seconds_now());
        for (size_t i = 0; i < jobs && !s.stopped; i++)
            if (parser->workers[i].count)
                attend(&s, &parser->workers[i], watched + 3 * i, may_have_ended);
    }
    for (size_t i = 0; s.stopped && i < jobs; i++)
        process_stop(&parser->workers[i].child);
    free(watched);
    xmlref_buffer_free(&s.again);
}

static bool let_end(const tested_parser *parser, worker *w)
{
    struct pollfd watched[4];
    close_pipe(&w->child.input);
    w->errors.length = 0;
    double deadline = seconds_now() + parser->settings.timeout;
    while (!process_has_ended(&w->child)) {
        if (seconds_now() > deadline)
            return true;
        watch(w, watched, true);
        process_wait(watched, 3, deadline - seconds_now());
        read_pipe(&w->child.output, &w->incoming, 0);
        read_pipe(&w->child.errors, &w->errors, ERRORS_KEPT);
    }
    read_pipe(&w->child.errors, &w->errors, ERRORS_KEPT);
    int status = process_stop(&w->child);
    if (status) {
        describe_status(&w->message, status);
        cli_warn("%s failed after its last answer:", parser->settings.arguments[0]);
        print_lines(stderr, "  ", "  ", explain(w, ASSAY_CRASH, false).content);
    }
    return !status;
}

bool parser_close(tested_parser *parser)
{
    bool good = true;
    for (size_t i = 0; i < parser->settings.jobs; i++) {
        worker *w = &parser->workers[i];
        if (w->child.id)
            good &= let_end(parser, w);
        process_stop(&w->child);
        xmlref_buffer_free(&w->outgoing);
        xmlref_buffer_free(&w->incoming);
        xmlref_buffer_free(&w->errors);
        xmlref_buffer_free(&w->message);
    }
    free(parser->workers);
    process_finish();
    return good;
}

static void prepare_trial(void *user, size_t number, question *out)
{
    (void)user, (void)number;
    out->request = (assay_request){.id = "trial", .document = xmlref_string_of("<a/>")};
}

static bool receive_trial(void *user, size_t number, reply answer)
{
    (void)number;
    const tested_parser *parser = user;
    if (answer.outcome == ASSAY_ACCEPT)
        return true;
    cli_warn("%s cannot parse <a/>, so no case was run. The outcome was '%s':",
             parser->settings.arguments[0], assay_outcome_names[answer.outcome]);
    print_lines(stderr, "  ", "  ", answer.content);
    if (answer.outcome == ASSAY_PROTOCOL)
        print_lines(stderr, "  ", "  ", xmlref_buffer_string(&parser->workers->errors));
    if (answer.outcome == ASSAY_TIMEOUT && parser->settings.adapter)
        cli_warn("an adapter answers each request as it comes, and flushes its output");
    exit(EXIT_USAGE);
}

void parser_open(tested_parser *parser, parser_settings settings)
{
    if (!settings.jobs) {
        long processors = sysconf(_SC_NPROCESSORS_ONLN);
        settings.jobs = processors < MOST_DEFAULT_JOBS ? (size_t)processors : MOST_DEFAULT_JOBS;
    }
    if (settings.jobs > MOST_PROCESSES)
        cli_misuse("--jobs is at most %d", MOST_PROCESSES);
    if (settings.timeout <= 0)
        settings.timeout = DEFAULT_TIMEOUT;
    if (settings.adapter && !strchr(settings.arguments[0], '/')) {
        const char *built_in = adapter_path(settings.arguments[0]);
        if (*settings.arguments[0] && access(built_in, X_OK) == 0)
            settings.arguments[0] = (char *)built_in;
    }
    *parser = (tested_parser){settings, NULL, allocate(settings.jobs, sizeof(worker))};
    for (worker *w = parser->workers; w < parser->workers + settings.jobs; w++)
        w->outgoing = w->incoming = w->errors = w->message = BUFFER;
    parser_ask(parser, &(interview){1, prepare_trial, receive_trial, parser});
}
