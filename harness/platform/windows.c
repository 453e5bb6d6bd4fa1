#include "platform/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <io.h>
#include <stdlib.h>
#include <uv.h>

#include "support/memory.h"

const char program_suffix[] = ".exe";

/* An exception that nothing handles becomes the exit status. abort() in the oldest C library exits
 * with 3, which cannot be told from a rejection. */
bool is_crash(ending how)
{
    const uint32_t system_errors = 0xC0000000, thrown_in_cpp = 0xE06D7363,
                   thrown_in_dotnet = 0xE0434352, status = (uint32_t)how.status;
    return (status & 0xFFFF0000) == system_errors || status == STATUS_BREAKPOINT ||
           status == thrown_in_cpp || status == thrown_in_dotnet;
}

void describe_ending(xmlref_buffer *out, ending how)
{
    if (is_crash(how))
        xmlref_buffer_format(out, "killed by exception 0x%08" PRIX32, (uint32_t)how.status);
    else
        xmlref_buffer_format(out, "exit status %" PRId32, (int32_t)how.status);
}

const int *platform_prepare(void)
{
    static const int heeded[] = {SIGINT, SIGBREAK, SIGHUP, 0};
    /* Children inherit this, so that a crash opens no dialogue. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    return heeded;
}

void end_by_signal(int number)
{
    (void)number;
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

void group_kill(const process_group *group)
{
    TerminateJobObject(group->job, EXIT_FAILURE);
    TerminateProcess(group->leader, EXIT_FAILURE);
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void on_process_exit(uv_process_t *child, int64_t status, int signal)
{
    process_group *group = child->data;
    group->how = (ending){status, signal};
    group->in_all = (usage){usage_read(group).seconds, 0, usage_read(group).peak};
    group->ended = true;
    TerminateJobObject(group->job, EXIT_FAILURE);
    CloseHandle(group->job);
    uv_close((uv_handle_t *)child, free_handle);
}

int group_start(process_group *group, uv_loop_t *loop, char *const *arguments, const int files[3])
{
    uv_stdio_container_t standard[3];
    for (int i = 0; i < 3; i++)
        standard[i] =
            (uv_stdio_container_t){files[i] < 0 ? UV_IGNORE : UV_INHERIT_FD, .data.fd = files[i]};
    uv_process_t *child = allocate(1, sizeof *child);
    int error = uv_spawn(loop, child,
                         &(uv_process_options_t){.exit_cb = on_process_exit,
                                                 .file = arguments[0],
                                                 .args = (char **)arguments,
                                                 .stdio_count = 3,
                                                 .stdio = standard});
    if (error) {
        uv_close((uv_handle_t *)child, free_handle);
        return error;
    }
    child->data = group;
    *group = (process_group){
        {child->pid}, 1, .job = CreateJobObjectW(NULL, NULL), .leader = child->process_handle};
    /* libuv cannot start a process suspended, so what it starts in its first instant is missed. */
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    SetInformationJobObject(group->job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(group->job, group->leader);
    return 0;
}

/* An open file cannot be replaced, so the lock is another file beside it, which goes when closed.
 * While it is going, opening it is denied, as it is for good in a folder that we may not write. */
int lock_file(const char *path)
{
    enum { PAUSE = 10, MOST_DENIALS = 50 };
    int file = open(path, O_RDWR | O_CREAT, 0666);
    if (file < 0 && errno != EACCES)
        return file;
    if (file >= 0)
        close(file);
    const char *name = keep_format("%s.lock", path);
    for (int denials = 0; denials < MOST_DENIALS; Sleep(PAUSE)) {
        HANDLE lock =
            CreateFileA(name, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
        if (lock != INVALID_HANDLE_VALUE)
            return _open_osfhandle((intptr_t)lock, 0);
        denials += GetLastError() != ERROR_SHARING_VIOLATION;
    }
    errno = EACCES;
    return -1;
}
