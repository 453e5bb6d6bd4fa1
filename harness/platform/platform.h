/* What libuv leaves different between systems. posix.c and windows.c each give all of it. */
#ifndef ASSAY_PLATFORM_H
#define ASSAY_PLATFORM_H

#include "platform/usage.h"
#include "xmlref/buffer.h"

bool is_crash(ending how);
void describe_ending(xmlref_buffer *out, ending how);

/* Readies this process to have children. Returns the signals that should end it, and then 0. */
const int *platform_prepare(void);

/* Ends this process as that signal would have. */
void end_by_signal(int number);

/* Starts a program as the leader of a group, with these descriptors as its standard three, of which
 * the first may be -1 for no input. Returns 0 or libuv's error. The group must stay in its place
 * until it has ended, which is seen while the loop runs. All that is left of it is then killed. */
struct uv_loop_s;
int group_start(process_group *group, struct uv_loop_s *loop, char *const *arguments,
                const int files[3]);

/* Kills a group that has not ended. */
void group_kill(const process_group *group);

/* What a program's file name ends with. */
extern const char program_suffix[];

/* Makes the file if need be, and waits until no other process holds its lock, which lasts while
 * the file is replaced. Returns a descriptor to close for unlocking, or -1 and sets errno. */
int lock_file(const char *path);

#endif
