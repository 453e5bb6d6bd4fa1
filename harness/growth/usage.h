/* The processor time and memory of a parser's process, with those that it has started. */
#ifndef ASSAY_USAGE_H
#define ASSAY_USAGE_H

#include <stddef.h>
#include <sys/types.h>

typedef struct usage {
    double seconds;
    size_t resident, peak; /* bytes */
} usage;

/* The processes of one group. The first leads it, and is our child. */
typedef struct process_group {
    pid_t members[64];
    size_t count;
} process_group;

/* This looks at every process of the system, so it costs more than the other calls. */
process_group usage_find_group(pid_t leader);

/* Lowers the peak to what is resident now, for the group and for the next child that we start. */
void usage_forget_peak(const process_group *group);

/* The leader may have ended, if it has not been waited for. A low peak then reads as 0. */
usage usage_read(const process_group *group);

#endif
