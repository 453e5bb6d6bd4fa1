#include "platform/platform.h"

#include <signal.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#ifndef __linux__
extern char **environ;
#endif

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
#ifdef __GLIBC__
    /* Or else a long answer grows within the heap, and each size that it had stays as a hole. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
#endif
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

static usage usage_of(const struct rusage *used)
{
#ifdef __APPLE__
    enum { PEAK_UNIT = 1 };
#else
    enum { PEAK_UNIT = 1024 };
#endif
    return (usage){(double)(used->ru_utime.tv_sec + used->ru_stime.tv_sec) +
                       (double)(used->ru_utime.tv_usec + used->ru_stime.tv_usec) / 1e6,
                   0, PEAK_UNIT * (size_t)used->ru_maxrss};
}

void group_kill(const process_group *group)
{
    kill(-group->members[0], SIGKILL);
    kill(group->members[0], SIGKILL); /* It may have left its group. */
}

/* The leader is reaped last, so that its number still names the group when that is killed. */
static bool reap(process_group *group)
{
    siginfo_t ended = {0};
    if (waitid(P_PID, (id_t)group->members[0], &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
        !ended.si_pid)
        return false;
    group_kill(group);
    int status = 0;
    struct rusage used = {0};
    wait4(group->members[0], &status, 0, &used);
    group->how =
        WIFSIGNALED(status) ? (ending){0, WTERMSIG(status)} : (ending){WEXITSTATUS(status), 0};
    group->in_all = usage_of(&used);
    return group->ended = true;
}

static process_group *running;

static void on_child_signal(uv_signal_t *watcher, int number)
{
    (void)watcher, (void)number;
    for (process_group **link = &running; *link;) {
        if (reap(*link))
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
}

static int spawn(pid_t *id, char *const *arguments, const posix_spawn_file_actions_t *actions)
{
    posix_spawnattr_t attributes;
    sigset_t restored;
    posix_spawnattr_init(&attributes);
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    int error = posix_spawnp(id, arguments[0], actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

/* Not uv_spawn, which forks: with the suite in memory that makes a run of a plain command cost
 * seven times as much. It also reaps a child without asking what it used. */
int group_start(process_group *group, uv_loop_t *loop, char *const *arguments, const int files[3])
{
    static uv_signal_t watcher;
    if (!watcher.loop) {
        uv_signal_init(loop, &watcher);
        uv_signal_start(&watcher, on_child_signal, SIGCHLD);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int error = 0;
    for (int i = 0; i < 3 && !error; i++)
        error = files[i] < 0
                    ? posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDONLY, 0)
                    : posix_spawn_file_actions_adddup2(&actions, files[i], i);
    pid_t id = 0;
    error = error ? error : spawn(&id, arguments, &actions);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        return uv_translate_sys_error(error);
    *group = (process_group){{id}, 1, .next = running};
    running = group;
    return 0;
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
