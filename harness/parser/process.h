/* Child processes and the one temporary folder. However the runner ends, short of SIGKILL, it ends
 * each child with all that the child started, and removes the folder. */
#ifndef ASSAY_PROCESS_H
#define ASSAY_PROCESS_H

#include <poll.h>
#include <sys/types.h>

#include "support/memory.h"

enum { MOST_PROCESSES = 256 };

/* Our ends of its pipes never block, and are -1 once closed. `id` is 0 when it is not running. */
typedef struct process {
    pid_t id;
    int input, output, errors;
} process;

/* Starts a program, looked up on PATH and with no shell. It reads the file `input`, or for NULL a
 * pipe. It fails if the program cannot be started, and `id` is then 0. */
bool process_start(process *child, char *const *arguments, const char *input);

bool process_has_ended(const process *child);

/* Ends it if need be, closes its pipes, and returns its status as waitpid gives it. */
int process_stop(process *child);

void close_pipe(int *descriptor);

/* As poll, which needs room for one more entry after `count`. Returns true if a child may have
 * ended. After Ctrl-C it cleans up and does not return. */
bool process_wait(struct pollfd *watched, size_t count, double seconds);

/* Once no child is left, gives signals their usual effect again. */
void process_finish(void);

/* It is made at the first call, which may fail. */
const char *temporary_folder(void);

double seconds_now(void);

#endif
