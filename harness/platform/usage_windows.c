#include "platform/usage.h"

#include <windows.h>

#include <psapi.h>

const double usage_tick = 1.0 / 64;

static const double UNITS_A_SECOND = 1e7;

void usage_find_members(process_group *group)
{
    union {
        JOBOBJECT_BASIC_PROCESS_ID_LIST list;
        ULONG_PTR room[MOST_MEMBERS];
    } found = {0};
    const ULONG_PTR *ids = found.list.ProcessIdList;
    QueryInformationJobObject(group->job, JobObjectBasicProcessIdList, &found, sizeof found, NULL);
    group->count = 1;
    for (DWORD i = 0; i < found.list.NumberOfProcessIdsInList; i++)
        if ((int)ids[i] != group->members[0])
            group->members[group->count++] = (int)ids[i];
}

void usage_forget_peak(const process_group *group)
{
    (void)group;
}

static double seconds_of(FILETIME time)
{
    return (double)((ULONGLONG)time.dwHighDateTime << 32 | time.dwLowDateTime) / UNITS_A_SECOND;
}

static void add_process(usage *sum, HANDLE process)
{
    FILETIME start, end, kernel, user;
    PROCESS_MEMORY_COUNTERS memory;
    if (GetProcessTimes(process, &start, &end, &kernel, &user))
        sum->seconds += seconds_of(kernel) + seconds_of(user);
    if (GetProcessMemoryInfo(process, &memory, sizeof memory)) {
        sum->resident += memory.WorkingSetSize;
        sum->peak += memory.PeakWorkingSetSize;
    }
}

usage usage_read(const process_group *group)
{
    if (group->ended || !group->count)
        return group->in_all;
    usage sum = {0};
    add_process(&sum, group->leader);
    for (size_t i = 1; i < group->count; i++) {
        HANDLE member = OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, FALSE,
                                    (DWORD)group->members[i]);
        if (member) {
            add_process(&sum, member);
            CloseHandle(member);
        }
    }
    /* The job also counts members that have ended. */
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION job = {0};
    QueryInformationJobObject(group->job, JobObjectBasicAccountingInformation, &job, sizeof job,
                              NULL);
    double seconds =
        (double)(job.TotalUserTime.QuadPart + job.TotalKernelTime.QuadPart) / UNITS_A_SECOND;
    sum.seconds = seconds > sum.seconds ? seconds : sum.seconds;
    return sum;
}
