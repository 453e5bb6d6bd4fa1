/* Numbered tasks on all cores, with their results reported in order. */
#ifndef XMLREF_BATCH_H
#define XMLREF_BATCH_H

#include <stdbool.h>
#include <stddef.h>

typedef struct batch {
    size_t count;
    size_t threads; /* at most; 0 for one a core */
    /* Does a task, on any thread. */
    void (*work)(void *user, size_t task);
    /* Prints a finished task's result, for one task at a time and in the order of their numbers.
     * Returns false to give up the tasks that have not begun. */
    bool (*report)(void *user, size_t task);
    void *user;
} batch;

/* A single task runs on the caller's thread. Several get a progress bar if stderr is a terminal;
 * `report` calls erase_progress before it prints. */
void run_batch(const batch *tasks);
void erase_progress(void);

#endif
