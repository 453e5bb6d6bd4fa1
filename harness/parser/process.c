#include "parser/process.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

#include "support/failure.h"
#include "support/files.h"

enum {
    READ_SIZE = 64 * 1024,
    MOST_UNATTENDED = 1024 * 1024, /* bytes read from a pipe between calls of process_listen */
    /* What escapes from a process's group can keep its pipes open, so the wait for them is short.
     */
    LOOKS_AFTER_EXIT = 5,
    MOST_SIGNALS = 8
};
static const double SECONDS_BETWEEN_LOOKS = 0.01;

/* The pipes are real ones. Those that uv_spawn makes are sockets, which /dev/stdout cannot open. */
typedef struct channel {
    uv_pipe_t pipe;
    xmlref_buffer *into;
    size_t unattended;
    bool open, reading;
} channel;

/* They outlive the `process`, until libuv has closed each. */
typedef struct handles {
    process *owner;
    channel channels[3];
    uv_write_t write;
    xmlref_buffer sending;
    int users; /* the owner, and each pipe that is not closed */
    int looks_after_exit;
    double next_look;
} handles;

static struct {
    uv_loop_t loop;
    uv_timer_t timer;
    uv_signal_t watchers[MOST_SIGNALS];
} events;

static process *running[MOST_PROCESSES];
static size_t running_count;
static const char *folder;
static const int *ending_signals;
static int ending_signal;

/* Ending */

static void clean_up(void)
{
    for (size_t i = 0; i < running_count; i++)
        if (!running[i]->group.ended)
            group_kill(&running[i]->group);
    if (folder)
        remove_tree(folder);
    folder = NULL;
}

static void on_ending_signal(uv_signal_t *watcher, int number)
{
    (void)watcher;
    ending_signal = number;
}

static bool guard(void)
{
    if (!ending_signals) {
        int error = uv_loop_init(&events.loop);
        if (error)
            return fail("cannot wait for processes: %s", uv_strerror(error));
        ending_signals = platform_prepare();
        uv_timer_init(&events.loop, &events.timer);
        for (size_t i = 0; ending_signals[i]; i++)
            uv_signal_init(&events.loop, &events.watchers[i]);
        atexit(clean_up);
    }
    for (size_t i = 0; ending_signals[i]; i++)
        uv_signal_start(&events.watchers[i], on_ending_signal, ending_signals[i]);
    return true;
}

static void stand_down(void)
{
    while (running_count)
        process_stop(running[0]);
    clean_up();
    uv_run(&events.loop, UV_RUN_NOWAIT); /* A signal may have come since the last wait. */
    for (size_t i = 0; ending_signals[i]; i++)
        uv_signal_stop(&events.watchers[i]);
    if (ending_signal)
        end_by_signal(ending_signal);
}

void process_finish(void)
{
    if (ending_signals && !running_count)
        stand_down();
}

/* Pipes */

static void let_go(handles *all)
{
    if (--all->users)
        return;
    xmlref_buffer_free(&all->sending);
    free(all);
}

static void on_close(uv_handle_t *pipe)
{
    let_go(pipe->data);
}

static void close_channel(channel *closing)
{
    if (closing->open)
        uv_close((uv_handle_t *)&closing->pipe, on_close);
    closing->open = false;
}

static void find_room(uv_handle_t *pipe, size_t suggested, uv_buf_t *room)
{
    (void)suggested;
    xmlref_buffer *into = ((channel *)pipe)->into;
    xmlref_buffer_reserve(into, READ_SIZE);
    *room = uv_buf_init(into->data + into->length, READ_SIZE);
}

static void on_read(uv_stream_t *pipe, ssize_t count, const uv_buf_t *room)
{
    (void)room;
    channel *from = (channel *)pipe;
    process *child = ((handles *)pipe->data)->owner;
    if (count < 0) {
        close_channel(from);
        return;
    }
    from->into->length += (size_t)count;
    child->has_spoken |= count && from->into == child->output;
    if ((from->unattended += (size_t)count) >= MOST_UNATTENDED) {
        uv_read_stop(pipe);
        from->reading = false;
    }
}

static void on_written(uv_write_t *request, int error)
{
    handles *all = request->handle->data;
    all->sending.length = 0;
    if (all->sending.capacity > MOST_UNATTENDED)
        xmlref_buffer_free(&all->sending);
    if (error)
        close_channel(&all->channels[STDIN_FILENO]);
}

void process_send(process *child, xmlref_buffer *bytes)
{
    handles *all = child->handles;
    channel *input = &all->channels[STDIN_FILENO];
    if (!bytes->length || all->sending.length || !input->open)
        return;
    xmlref_buffer spare = all->sending;
    all->sending = *bytes;
    *bytes = spare;
    uv_buf_t whole = {.base = all->sending.data, .len = all->sending.length};
    if (uv_write(&all->write, (uv_stream_t *)&input->pipe, &whole, 1, on_written) != 0)
        close_channel(input);
}

void process_close_input(process *child)
{
    close_channel(&child->handles->channels[STDIN_FILENO]);
}

/* Starting and stopping. A function that returns an int returns 0 or libuv's error. */

static int connect_pipe(handles *all, int target, int *theirs)
{
    bool writing = target == STDIN_FILENO;
    uv_file ends[2];
    int error = uv_pipe(ends, writing ? 0 : UV_NONBLOCK_PIPE, writing ? UV_NONBLOCK_PIPE : 0);
    if (error)
        return error;
    *theirs = ends[!writing];
    channel *ours = &all->channels[target];
    uv_pipe_init(&events.loop, &ours->pipe, false);
    ours->pipe.data = all;
    ours->open = true;
    all->users++;
    return uv_pipe_open(&ours->pipe, ends[writing]);
}

static int open_input(const char *path, int *theirs)
{
    uv_fs_t request;
    *theirs = uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY, 0, NULL);
    uv_fs_req_cleanup(&request);
    return *theirs < 0 ? *theirs : 0;
}

static int spawn(handles *all, char *const *arguments, const char *input)
{
    int theirs[] = {-1, -1, -1};
    int error = input && *input ? open_input(input, &theirs[STDIN_FILENO]) : 0;
    for (int i = input ? STDOUT_FILENO : STDIN_FILENO; i < 3 && !error; i++)
        error = connect_pipe(all, i, &theirs[i]);
    error = error ? error : group_start(&all->owner->group, &events.loop, arguments, theirs);
    for (int i = 0; i < 3; i++)
        if (theirs[i] >= 0)
            close(theirs[i]);
    return error;
}

static void release(handles *all)
{
    for (int i = 0; i < 3; i++)
        close_channel(&all->channels[i]);
    let_go(all);
}

bool process_start(process *child, char *const *arguments, const char *input)
{
    if (!guard())
        return false;
    if (running_count == MOST_PROCESSES)
        return fail("no more than %d parsers can run at once", MOST_PROCESSES);
    handles *all = allocate(1, sizeof *all);
    *all = (handles){
        child,
        .channels = {[STDOUT_FILENO].into = child->output, [STDERR_FILENO].into = child->errors},
        .sending = BUFFER, .users = 1};
    int error = spawn(all, arguments, input);
    if (error) {
        release(all);
        return fail("cannot run %s: %s", arguments[0], uv_strerror(error));
    }
    child->handles = all;
    child->id = child->group.members[0];
    child->has_spoken = false;
    running[running_count++] = child;
    return true;
}

ending process_stop(process *child)
{
    if (!child->id)
        return (ending){0};
    if (!child->group.ended)
        group_kill(&child->group);
    release(child->handles);
    while (!child->group.ended)
        uv_run(&events.loop, UV_RUN_ONCE);
    for (size_t i = 0; i < running_count; i++)
        if (running[i] == child)
            running[i] = running[--running_count];
    ending how = child->group.how;
    child->id = 0;
    child->handles = NULL;
    child->group = (process_group){0};
    return how;
}

/* Waiting */

bool process_has_ended(const process *child)
{
    const handles *all = child->handles;
    return child->group.ended &&
           (all->looks_after_exit > LOOKS_AFTER_EXIT ||
            (!all->channels[STDOUT_FILENO].open && !all->channels[STDERR_FILENO].open));
}

double process_listen(process *child, double deadline)
{
    handles *all = child->handles;
    for (channel *each = &all->channels[STDOUT_FILENO]; each < all->channels + 3; each++) {
        if (each->open && !each->reading)
            uv_read_start((uv_stream_t *)&each->pipe, find_room, on_read);
        each->reading = true;
        each->unattended = 0;
    }
    if (child->group.ended && seconds_now() >= all->next_look) {
        all->looks_after_exit++;
        all->next_look = seconds_now() + SECONDS_BETWEEN_LOOKS;
    }
    if (child->has_spoken || process_has_ended(child))
        return 0;
    return child->group.ended ? all->next_look : deadline;
}

static void on_deadline(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

void process_wait(double deadline)
{
    enum { LONGEST_WAIT = 60 };
    double seconds = fmin(deadline - seconds_now(), LONGEST_WAIT);
    uv_update_time(&events.loop);
    if (seconds > 0)
        uv_timer_start(&events.timer, on_deadline, (uint64_t)(seconds * 1000) + 1, 0);
    if (!ending_signal)
        uv_run(&events.loop, seconds > 0 ? UV_RUN_ONCE : UV_RUN_NOWAIT);
    uv_timer_stop(&events.timer);
    if (ending_signal)
        stand_down();
}

const char *temporary_folder(void)
{
    if (!folder && guard())
        folder = make_temporary_folder();
    return folder;
}

double seconds_now(void)
{
    return (double)uv_hrtime() / 1e9;
}
