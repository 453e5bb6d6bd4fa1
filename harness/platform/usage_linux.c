#include "platform/usage.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { KIB = 1024, FILE_SIZE = 4096 };

const double usage_tick = 1e-6;

static int open_file(pid_t id, const char *name, int flags)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)id, name);
    return open(path, flags | O_CLOEXEC);
}

/* The text is empty if the process has gone. */
static const char *read_text(pid_t id, const char *name, char text[FILE_SIZE])
{
    int file = open_file(id, name, O_RDONLY);
    ssize_t length = file < 0 ? 0 : read(file, text, FILE_SIZE - 1);
    text[length > 0 ? length : 0] = '\0';
    if (file >= 0)
        close(file);
    return text;
}

void usage_find_members(process_group *group)
{
    DIR *all = opendir("/proc");
    if (!all)
        return;
    group->count = 1;
    for (struct dirent *entry; group->count < MOST_MEMBERS && (entry = readdir(all));) {
        pid_t id = (pid_t)strtol(entry->d_name, NULL, 10), leader = group->members[0];
        if (id > 0 && id != leader && getpgid(id) == leader)
            group->members[group->count++] = id;
    }
    closedir(all);
}

static void forget_peak(pid_t id)
{
    int file = open_file(id, "clear_refs", O_WRONLY);
    if (file >= 0) {
        ssize_t written = write(file, "5", 1); /* If not, the peak reads too high at every size. */
        (void)written;
        close(file);
    }
}

void usage_forget_peak(const process_group *group)
{
    if (!group->count)
        forget_peak(getpid());
    for (size_t i = 0; i < group->count; i++)
        forget_peak(group->members[i]);
}

static size_t status_bytes(const char *status, const char *label)
{
    const char *line = strstr(status, label);
    return line ? KIB * strtoull(line + strlen(label), NULL, 10) : 0;
}

/* Fields 16 and 17 of `stat`. Field 2 is a name in parentheses, which may hold anything. */
static double seconds_of_ended_children(const char *stat)
{
    const char *field = strrchr(stat, ')');
    for (int number = 2; field && number < 16; number++)
        field = strchr(field + 1, ' ');
    if (!field)
        return 0;
    char *next;
    double user = strtod(field, &next);
    return (user + strtod(next, NULL)) / (double)sysconf(_SC_CLK_TCK);
}

static void add_running(usage *sum, pid_t id)
{
    char text[FILE_SIZE];
    read_text(id, "status", text);
    sum->resident += status_bytes(text, "\nVmRSS:");
    sum->peak += status_bytes(text, "\nVmHWM:");
    sum->seconds += seconds_of_ended_children(read_text(id, "stat", text));
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(id, &clock) == 0 && clock_gettime(clock, &used) == 0)
        sum->seconds += (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

usage usage_read(const process_group *group)
{
    char text[FILE_SIZE];
    if (group->ended)
        return without_inherited_peak(
            group->in_all, status_bytes(read_text(getpid(), "status", text), "\nVmHWM:"));
    usage sum = {0};
    for (size_t i = 0; i < group->count; i++)
        add_running(&sum, group->members[i]);
    return sum;
}
