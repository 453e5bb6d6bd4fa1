/* What libuv leaves different between systems. posix.c and windows.c each give all of it. */
#ifndef ASSAY_PLATFORM_H
#define ASSAY_PLATFORM_H

#include "platform/usage.h"
#include "xmlref/buffer.h"

/* How a process ended. `signal` is 0 if it exited. */
typedef struct ending {
    int64_t status;
    int signal;
} ending;

bool is_crash(ending how);
void describe_ending(xmlref_buffer *out, ending how);

/* Readies this process to have children. Returns the signals that should end it, and then 0. */
const int *platform_prepare(void);

/* Ends this process as that signal would have. */
void end_by_signal(int number);

/* The signal that tells of a child's end, or 0. */
extern const int child_signal;

/* For uv_spawn, so that what a child starts can be found. */
extern const unsigned group_spawn_flags;

void group_begin(process_group *group, int leader);

/* Kills the leader and all that it started. */
void group_kill(const process_group *group);

/* Once the leader has ended: records what it used, and kills the rest. */
void group_end(process_group *group);

/* What a program's file name ends with. */
extern const char program_suffix[];

/* Makes the file if need be, and waits until no other process holds its lock, which lasts while
 * the file is replaced. Returns a descriptor to close for unlocking, or -1 and sets errno. */
int lock_file(const char *path);

/* Makes a path from the system one with '/' between its parts, as the runner's own are. */
void use_slashes(char *path);

#endif
