#include "parser/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/failure.h"
#include "support/files.h"

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
enum { ENDING_SIGNALS = sizeof ending_signals / sizeof *ending_signals };

static pid_t running[MOST_PROCESSES];
static size_t running_count;
static const char *folder;
static bool guarding;
static int wake[2] = {-1, -1}; /* a signal writes a byte here, which ends a wait */
static volatile sig_atomic_t ending_signal;

static int kill_group(pid_t id)
{
    int status = 0;
    kill(-id, SIGKILL);
    kill(id, SIGKILL); /* It may have left its group. */
    while (waitpid(id, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

static void clean_up(void)
{
    while (running_count)
        kill_group(running[--running_count]);
    if (folder)
        remove_tree(folder);
    folder = NULL;
}

static void on_signal(int number)
{
    int saved = errno;
    if (number != SIGCHLD)
        ending_signal = number;
    ssize_t written = write(wake[1], "", 1); /* A full pipe wakes the reader just as well. */
    (void)written;
    errno = saved;
}

/* A signal that we were started ignoring, as under nohup, stays ignored. */
static void handle_endings(void (*handler)(int))
{
    for (size_t i = 0; i < ENDING_SIGNALS; i++) {
        struct sigaction old, new = {.sa_handler = handler, .sa_flags = SA_RESTART};
        if (sigaction(ending_signals[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(ending_signals[i], &new, NULL);
    }
}

static bool guard(void)
{
    if (wake[0] < 0) {
        if (pipe2(wake, O_CLOEXEC | O_NONBLOCK) != 0)
            return fail("cannot make a pipe: %s", strerror(errno));
        atexit(clean_up);
        signal(SIGPIPE, SIG_IGN);
        sigaction(SIGCHLD, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART},
                  NULL);
    }
    if (!guarding)
        handle_endings(on_signal);
    guarding = true;
    return true;
}

static void stand_down(void)
{
    clean_up();
    handle_endings(SIG_DFL);
    guarding = false;
    if (ending_signal)
        raise(ending_signal);
}

void process_finish(void)
{
    if (!running_count)
        stand_down();
}

/* Makes a pipe to the child's descriptor `target`. Returns 0, or the number of an error. */
static int connect_pipe(posix_spawn_file_actions_t *actions, int target, int *ours, int *theirs)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    *ours = ends[target == STDIN_FILENO];
    *theirs = ends[target != STDIN_FILENO];
    fcntl(*ours, F_SETFL, O_NONBLOCK);
    return posix_spawn_file_actions_adddup2(actions, *theirs, target);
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

static void close_pipes(process *child)
{
    close_pipe(&child->input);
    close_pipe(&child->output);
    close_pipe(&child->errors);
    child->id = 0;
}

bool process_start(process *child, char *const *arguments, const char *input)
{
    *child = (process){0, -1, -1, -1};
    if (!guard())
        return false;
    if (running_count == MOST_PROCESSES)
        return fail("no more than %d parsers can run at once", MOST_PROCESSES);
    posix_spawn_file_actions_t actions;
    int theirs[] = {-1, -1, -1};
    posix_spawn_file_actions_init(&actions);
    int error = input ? posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input, O_RDONLY, 0)
                      : connect_pipe(&actions, STDIN_FILENO, &child->input, &theirs[0]);
    error = error ? error : connect_pipe(&actions, STDOUT_FILENO, &child->output, &theirs[1]);
    error = error ? error : connect_pipe(&actions, STDERR_FILENO, &child->errors, &theirs[2]);
    error = error ? error : spawn(&child->id, arguments, &actions);
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < 3; i++)
        close_pipe(&theirs[i]);
    if (error) {
        close_pipes(child);
        return fail("cannot run %s: %s", arguments[0], strerror(error));
    }
    running[running_count++] = child->id;
    return true;
}

/* It is left to be reaped, so that its number still names its group. */
bool process_has_ended(const process *child)
{
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)child->id, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid;
}

void close_pipe(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

int process_stop(process *child)
{
    if (!child->id)
        return 0;
    int status = kill_group(child->id);
    for (size_t i = 0; i < running_count; i++)
        if (running[i] == child->id)
            running[i] = running[--running_count];
    close_pipes(child);
    return status;
}

bool process_wait(struct pollfd *watched, size_t count, double seconds)
{
    enum { LONGEST_WAIT = 60 };
    seconds = seconds < 0 ? 0 : seconds > LONGEST_WAIT ? LONGEST_WAIT : seconds;
    watched[count] = (struct pollfd){.fd = wake[0], .events = POLLIN};
    /* It fails only for a signal or a passing lack of memory, and the caller then waits again. */
    if (poll(watched, count + 1, (int)(seconds * 1000) + 1) < 0)
        for (size_t i = 0; i <= count; i++)
            watched[i].revents = i == count ? POLLIN : 0;
    if (ending_signal)
        stand_down();
    char bytes[MOST_PROCESSES];
    return watched[count].revents && read(wake[0], bytes, sizeof bytes) > 0;
}

const char *temporary_folder(void)
{
    if (folder)
        return folder;
    if (!guard())
        return NULL;
    const char *parent = getenv("TMPDIR");
    char *pattern = keep_format("%s/xmlassay.XXXXXX", parent && *parent ? parent : "/tmp");
    if (!(folder = mkdtemp(pattern)))
        fail("cannot make %s: %s", pattern, strerror(errno));
    return folder;
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
