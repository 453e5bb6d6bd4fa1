/* Child processes and the one temporary folder. However the runner ends, short of being killed
 * outright, it ends each child with all that the child started, and removes the folder. */
#ifndef ASSAY_PROCESS_H
#define ASSAY_PROCESS_H

#include "platform/platform.h"
#include "support/memory.h"

enum { MOST_PROCESSES = 256 };

/* What it writes is appended to `output` and `errors`, which the owner sets, in any call here that
 * waits, whichever process that call is for. `id` is 0 when it is not running. */
typedef struct process {
    int id;
    xmlref_buffer *output, *errors;
    bool has_spoken; /* `output` has grown; for the owner to reset */
    process_group group;
    struct handles *handles;
} process;

/* Starts a program, looked up on PATH and with no shell. Its standard input is a pipe for NULL,
 * empty for "", or else that file. It fails if the program cannot be started. */
bool process_start(process *child, char *const *arguments, const char *input);

/* Takes all of `bytes` to write to its input, unless it is still busy with what it took before. */
void process_send(process *child, xmlref_buffer *bytes);

void process_close_input(process *child);

/* To call before each wait, or else little more is read from it. Returns the time by which it needs
 * attention, which is `deadline` unless it has spoken or ended. */
double process_listen(process *child, double deadline);

/* Waits until some process has read, written or ended, and at most until `deadline`. After Ctrl-C
 * it cleans up and does not return. */
void process_wait(double deadline);

/* Whether it has ended, and all that it wrote has been read. `group.ended` says only the first. */
bool process_has_ended(const process *child);

/* Ends it if need be, and closes its pipes. */
ending process_stop(process *child);

/* Once no child is left, gives signals their usual effect again. */
void process_finish(void);

/* It is made at the first call, which may fail. */
const char *temporary_folder(void);

double seconds_now(void);

#endif
