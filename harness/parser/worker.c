/* The pipes and buffers of one process. */
#include "parser/worker.h"

enum {
    /* A message comes first, and a sanitizer's report or the name of an exception comes last. */
    FIRST_ERRORS = 4 * 1024,
    LAST_ERRORS = 28 * 1024
};

void worker_init(worker *w)
{
    w->outgoing = w->incoming = w->errors = w->message = w->garbled = BUFFER;
    w->last.content = w->mistake.content = BUFFER;
    w->child.output = &w->incoming;
    w->child.errors = &w->errors;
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

double worker_listen(worker *w, double deadline)
{
    process_send(&w->child, &w->outgoing);
    return process_listen(&w->child, deadline);
}

void worker_trim_errors(worker *w)
{
    xmlref_buffer *errors = &w->errors;
    if (errors->length > FIRST_ERRORS + LAST_ERRORS) {
        memmove(errors->data + FIRST_ERRORS, errors->data + errors->length - LAST_ERRORS,
                LAST_ERRORS);
        errors->length = FIRST_ERRORS + LAST_ERRORS;
    }
}

ending worker_stop(worker *w)
{
    ending how = process_stop(&w->child);
    w->message.length = 0;
    describe_ending(&w->message, how);
    return how;
}

reply worker_explain(worker *w, assay_outcome outcome)
{
    if (w->errors.length && w->message.length)
        xmlref_buffer_append_text(&w->message, "\n");
    xmlref_buffer_append_string(&w->message, xmlref_buffer_string(&w->errors));
    return (reply){outcome, xmlref_buffer_string(&w->message)};
}
