#include "platform/usage.h"

#include <sys/types.h>

#include <sys/resource.h>
#include <sys/sysctl.h>
#include <sys/user.h>
#include <unistd.h>

enum { KIB = 1024 };

const double usage_tick = 1e-6;

/* One call reads the whole group, so usage_read needs no list. */
void usage_find_members(process_group *group)
{
    (void)group;
}

void usage_forget_peak(const process_group *group)
{
    (void)group;
}

usage usage_read(const process_group *group)
{
    struct rusage ours;
    if (group->ended && getrusage(RUSAGE_SELF, &ours) == 0)
        return without_inherited_peak(group->in_all, KIB * (size_t)ours.ru_maxrss);
    static struct kinfo_proc found[MOST_MEMBERS];
    size_t size = sizeof found;
    int name[] = {CTL_KERN, KERN_PROC, KERN_PROC_PGRP, group->members[0]};
    usage sum = {0};
    if (!group->count || sysctl(name, sizeof name / sizeof *name, found, &size, NULL, 0) != 0)
        return sum;
    for (const struct kinfo_proc *each = found; each < found + size / sizeof *found; each++) {
        size_t resident = (size_t)each->ki_rssize * (size_t)getpagesize();
        size_t peak = KIB * (size_t)each->ki_rusage.ru_maxrss; /* as of the last clock tick */
        sum.seconds += (double)each->ki_childtime.tv_sec +
                       ((double)each->ki_childtime.tv_usec + (double)each->ki_runtime) / 1e6;
        sum.resident += resident;
        sum.peak += peak > resident ? peak : resident;
    }
    return sum;
}
