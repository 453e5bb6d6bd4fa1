#include "../program.h"

#include <limits.h>
#include <locale.h>
#include <signal.h>
#include <windows.h>

static UINT earlier_code_page;

static void restore_console(void)
{
    fflush(stdout);
    SetConsoleOutputCP(earlier_code_page);
}

/* Arguments and the names of files are UTF-8 through program.manifest. */
void prepare_streams(void)
{
    use_binary_files();
    for (int file = STDOUT_FILENO; file <= STDERR_FILENO; file++) {
        HANDLE console = (HANDLE)_get_osfhandle(file);
        DWORD mode;
        if (!GetConsoleMode(console, &mode))
            continue;
        SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        if (!earlier_code_page) {
            earlier_code_page = GetConsoleOutputCP();
            SetConsoleOutputCP(CP_UTF8);
            atexit(restore_console);
        }
    }
}

void survive_closed_pipes(void)
{
}

void catch_interrupts(void (*handler)(int))
{
    signal(SIGINT, handler);
}

void use_utf8_locale(void)
{
    setlocale(LC_CTYPE, ".UTF-8");
}

size_t count_processors(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

bool find_own_file(char *path)
{
    return realpath(_pgmptr, path);
}

const char *scratch_folder(void)
{
    static char folder[MAX_PATH + 1];
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen ? chosen : GetTempPathA(sizeof folder, folder) ? folder : ".";
}

FILE *open_scratch_file(void)
{
    char name[MAX_PATH];
    return GetTempFileNameA(scratch_folder(), "xml", 0, name) ? fopen(name, "w+bD") : NULL;
}
