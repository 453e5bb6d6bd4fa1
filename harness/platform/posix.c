#include "platform/platform.h"

#include <signal.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

const int child_signal = SIGCHLD;
const unsigned group_spawn_flags = UV_PROCESS_DETACHED;
const char program_suffix[] = "";

bool is_crash(ending how)
{
    /* A shell script around the parser passes on a fatal signal as 128 plus its number. */
    static const int fatal[] = {SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGSEGV};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        if (how.status == 128 + fatal[i])
            return true;
    return how.signal;
}

void describe_ending(xmlref_buffer *out, ending how)
{
    if (how.signal)
        xmlref_buffer_format(out, "killed by signal %d, %s", how.signal, strsignal(how.signal));
    else
        xmlref_buffer_format(out, "exit status %d", (int)how.status);
}

/* A signal that we were started ignoring, as under nohup, stays ignored. */
const int *platform_prepare(void)
{
    static const int usual[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    static int heeded[sizeof usual / sizeof *usual + 1];
    signal(SIGPIPE, SIG_IGN);
    for (size_t i = 0, count = 0; i < sizeof usual / sizeof *usual; i++) {
        struct sigaction now;
        if (sigaction(usual[i], NULL, &now) == 0 && now.sa_handler != SIG_IGN)
            heeded[count++] = usual[i];
    }
    return heeded;
}

void end_by_signal(int number)
{
    raise(number);
}

/* The time is their sum, and the peak is the highest of any. */
static usage of_ended_children(void)
{
#ifdef __APPLE__
    enum { PEAK_UNIT = 1 };
#else
    enum { PEAK_UNIT = 1024 };
#endif
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (usage){(double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                       (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6,
                   0, PEAK_UNIT * (size_t)used.ru_maxrss};
}

void group_begin(process_group *group, int leader)
{
    *group = (process_group){{leader}, 1, .earlier = of_ended_children()};
}

/* The leader of a session cannot leave its group. */
void group_kill(const process_group *group)
{
    kill(-group->members[0], SIGKILL);
}

void group_end(process_group *group)
{
    group_kill(group);
    group->ended = true;
    if (group->in_all.seconds > 0)
        return;
    usage now = of_ended_children();
    group->in_all.seconds = now.seconds - group->earlier.seconds;
    group->in_all.peak = now.peak > group->earlier.peak ? now.peak : 0;
}

/* Whoever held the lock may have put another file at the path, which is then the one to lock. */
int lock_file(const char *path)
{
    for (;;) {
        struct stat held, now;
        int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (file < 0)
            return file;
        bool locked = flock(file, LOCK_EX) == 0 && fstat(file, &held) == 0;
        if (locked && stat(path, &now) == 0 && held.st_dev == now.st_dev &&
            held.st_ino == now.st_ino)
            return file;
        close(file);
        if (!locked)
            return -1;
    }
}

void use_slashes(char *path)
{
    (void)path;
}
