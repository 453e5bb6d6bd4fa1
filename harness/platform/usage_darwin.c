#include "platform/usage.h"

#include <libproc.h>
#include <mach/mach_time.h>
#include <sys/resource.h>

const double usage_tick = 1e-6;

void usage_find_members(process_group *group)
{
    pid_t found[MOST_MEMBERS];
    int count = proc_listpgrppids(group->members[0], found, sizeof found);
    group->count = 1;
    for (int i = 0; i < count && group->count < MOST_MEMBERS; i++)
        if (found[i] != group->members[0])
            group->members[group->count++] = found[i];
}

void usage_forget_peak(const process_group *group)
{
    (void)group;
}

usage usage_read(const process_group *group)
{
    if (group->ended)
        return group->in_all;
    mach_timebase_info_data_t nanoseconds;
    mach_timebase_info(&nanoseconds);
    usage sum = {0};
    for (size_t i = 0; i < group->count; i++) {
        struct rusage_info_v4 used;
        if (proc_pid_rusage(group->members[i], RUSAGE_INFO_V4, (rusage_info_t *)&used) != 0)
            continue;
        uint64_t ticks = used.ri_user_time + used.ri_system_time + used.ri_child_user_time +
                         used.ri_child_system_time;
        sum.seconds += (double)ticks * nanoseconds.numer / nanoseconds.denom / 1e9;
        sum.resident += used.ri_phys_footprint;
        sum.peak += used.ri_lifetime_max_phys_footprint;
    }
    return sum;
}
