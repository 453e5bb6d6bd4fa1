#include "program.h"

#include <limits.h>
#include <locale.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#elif defined __FreeBSD__
#include <sys/auxv.h>
#endif

void prepare_streams(void)
{
}

void survive_closed_pipes(void)
{
    signal(SIGPIPE, SIG_IGN);
}

void catch_interrupts(void (*handler)(int))
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(numbers[i], &(struct sigaction){.sa_handler = handler}, NULL);
    }
}

void use_utf8_locale(void)
{
#ifdef __APPLE__
    setlocale(LC_CTYPE, "UTF-8");
#else
    setlocale(LC_CTYPE, "C.UTF-8");
#endif
}

size_t count_processors(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return count > 1 ? (size_t)count : 1;
}

bool find_own_file(char *path)
{
#ifdef __APPLE__
    char named[PATH_MAX];
    return _NSGetExecutablePath(named, &(uint32_t){sizeof named}) == 0 && realpath(named, path);
#elif defined __FreeBSD__
    char named[PATH_MAX];
    return elf_aux_info(AT_EXECPATH, named, sizeof named) == 0 && realpath(named, path);
#else
    return realpath("/proc/self/exe", path);
#endif
}

const char *scratch_folder(void)
{
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen ? chosen : P_tmpdir;
}

FILE *open_scratch_file(void)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s/xmlref-XXXXXX", scratch_folder());
    int file = mkstemp(name);
    return file >= 0 && unlink(name) == 0 ? fdopen(file, "w+") : NULL;
}
