/* The pipes and buffers of one process. */
#include "parser/worker.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 * 1024,
    /* A message comes first, and a sanitizer's report or the name of an exception comes last. */
    FIRST_ERRORS = 4 * 1024,
    LAST_ERRORS = 28 * 1024
};

void worker_init(worker *w)
{
    w->outgoing = w->incoming = w->errors = w->message = w->garbled = BUFFER;
    w->last.content = w->mistake.content = BUFFER;
}

void worker_free(worker *w)
{
    process_stop(&w->child);
    xmlref_buffer_free(&w->outgoing);
    xmlref_buffer_free(&w->incoming);
    xmlref_buffer_free(&w->errors);
    xmlref_buffer_free(&w->message);
    xmlref_buffer_free(&w->garbled);
    xmlref_buffer_free(&w->last.content);
    xmlref_buffer_free(&w->mistake.content);
}

void worker_watch(const worker *w, struct pollfd *watched, bool active)
{
    bool sending = active && w->sent < w->outgoing.length;
    watched[0] = (struct pollfd){.fd = sending ? w->child.input : -1, .events = POLLOUT};
    watched[1] = (struct pollfd){.fd = active ? w->child.output : -1, .events = POLLIN};
    watched[2] = (struct pollfd){.fd = active ? w->child.errors : -1, .events = POLLIN};
}

void worker_write(worker *w)
{
    ssize_t count = write(w->child.input, w->outgoing.data + w->sent, w->outgoing.length - w->sent);
    if (count >= 0)
        w->sent += (size_t)count;
    else if (errno != EAGAIN)
        close_pipe(&w->child.input);
}

static bool read_pipe(int *pipe, xmlref_buffer *into)
{
    if (*pipe < 0)
        return false;
    xmlref_buffer_reserve(into, READ_SIZE);
    ssize_t count = read(*pipe, into->data + into->length, READ_SIZE);
    if (count > 0)
        into->length += (size_t)count;
    else if (count == 0 || errno != EAGAIN)
        close_pipe(pipe);
    return count > 0;
}

bool worker_read_output(worker *w)
{
    return read_pipe(&w->child.output, &w->incoming);
}

bool worker_read_errors(worker *w)
{
    xmlref_buffer *errors = &w->errors;
    bool any = read_pipe(&w->child.errors, errors);
    if (errors->length > FIRST_ERRORS + LAST_ERRORS) {
        memmove(errors->data + FIRST_ERRORS, errors->data + errors->length - LAST_ERRORS,
                LAST_ERRORS);
        errors->length = FIRST_ERRORS + LAST_ERRORS;
    }
    return any;
}

int worker_stop(worker *w)
{
    worker_read_errors(w);
    int status = process_stop(&w->child);
    w->message.length = 0;
    if (WIFSIGNALED(status))
        xmlref_buffer_format(&w->message, "killed by signal %d, %s", WTERMSIG(status),
                             strsignal(WTERMSIG(status)));
    else
        xmlref_buffer_format(&w->message, "exit status %d", WEXITSTATUS(status));
    return status;
}

reply worker_explain(worker *w, assay_outcome outcome)
{
    if (w->errors.length && w->message.length)
        xmlref_buffer_append_text(&w->message, "\n");
    xmlref_buffer_append_string(&w->message, xmlref_buffer_string(&w->errors));
    return (reply){outcome, xmlref_buffer_string(&w->message)};
}
