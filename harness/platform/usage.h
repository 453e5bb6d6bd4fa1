/* The processor time and memory of a parser's process, with those that it has started. There is a
 * usage_SYSTEM.c for each system. */
#ifndef ASSAY_USAGE_H
#define ASSAY_USAGE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct usage {
    double seconds;
    size_t resident, peak; /* bytes */
} usage;

enum { MOST_MEMBERS = 64 };

/* A child of ours, which is the first member, and its descendants. Zeros are a group of none. */
typedef struct process_group {
    int members[MOST_MEMBERS];
    size_t count;
    bool ended;
    usage in_all;       /* once it has ended; a peak that is not known is 0 */
    usage earlier;      /* POSIX: of the children that had ended when it began */
    void *job, *leader; /* Windows: handles */
} process_group;

/* The step, in seconds, by which the system counts processor time. */
extern const double usage_tick;

/* Brings the members up to date. It may look at every process, so it costs more than the rest. */
void usage_find_members(process_group *group);

/* Lowers the peak to what is resident now, for the group and for the next child that we start.
 * Only Linux can. */
void usage_forget_peak(const process_group *group);

/* Of a group that has not ended. */
usage usage_read(const process_group *group);

/* Sets `in_all` if the leader is waiting to be reaped, and the system will tell. */
void usage_peek(process_group *group);

#endif
