/* The processor time and memory of a parser's process, with those that it has started. There is a
 * usage_SYSTEM.c for each system. */
#ifndef ASSAY_USAGE_H
#define ASSAY_USAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct usage {
    double seconds;
    size_t resident, peak; /* bytes */
} usage;

enum { MOST_MEMBERS = 64 };

/* How a process ended. `signal` is 0 if it exited. */
typedef struct ending {
    int64_t status;
    int signal;
} ending;

/* A child of ours, which is the first member, and its descendants. Zeros are a group of none. */
typedef struct process_group {
    int members[MOST_MEMBERS];
    size_t count;
    bool ended; /* the first member has, and the next two fields are set */
    ending how;
    usage in_all;
    struct process_group *next; /* on POSIX, among those that run */
    void *job, *leader;         /* on Windows, handles */
} process_group;

/* The step, in seconds, by which the system counts processor time. */
extern const double usage_tick;

/* Brings the members up to date. It may look at every process, so it costs more than the rest. */
void usage_find_members(process_group *group);

/* Lowers the peak to what is resident now, for the group and for the next child that we start.
 * Only Linux can. */
void usage_forget_peak(const process_group *group);

/* Once the group has ended, a peak that cannot be told from the runner's own reads as 0. */
usage usage_read(const process_group *group);

/* Where a child's peak begins as its parent's. */
static inline usage without_inherited_peak(usage used, size_t ours)
{
    return (usage){used.seconds, 0, used.peak > ours + ours / 16 ? used.peak : 0};
}

#endif
