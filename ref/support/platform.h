/* The code is written for POSIX with a few GNU functions. This gives what macOS and Windows lack of
 * that, and the build includes it before every file there. */
#ifndef XMLREF_PLATFORM_H
#define XMLREF_PLATFORM_H

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined __APPLE__ || defined _WIN32
#define memrchr xmlref_memrchr
static inline void *memrchr(const void *bytes, int wanted, size_t length)
{
    while (length--)
        if (((const char *)bytes)[length] == (char)wanted)
            return (char *)bytes + length;
    return NULL;
}

#define strchrnul xmlref_strchrnul
static inline char *strchrnul(const char *text, int wanted)
{
    const char *found = strchr(text, wanted);
    return (char *)(found ? found : text + strlen(text));
}
#endif

#ifdef __APPLE__
#include <sys/random.h>
#define fdatasync fsync
#endif

#ifdef _WIN32
#include <io.h>
#define O_CLOEXEC O_NOINHERIT
#define O_NOCTTY 0
#define O_NONBLOCK 0

/* These are in platform/windows/library.c. */
#define getentropy xmlref_getentropy
#define isatty xmlref_isatty
#define lstat xmlref_lstat
#define memmem xmlref_memmem
#define realpath xmlref_realpath
#define strndup xmlref_strndup
int getentropy(void *bytes, size_t length);
int isatty(int file);
int lstat(const char *path, struct stat *status);
void *memmem(const void *bytes, size_t length, const void *wanted, size_t wanted_length);
char *realpath(const char *path, char *real);
char *strndup(const char *text, size_t most);
#define XMLREF_S_IFLNK 0xA000
#define S_ISLNK(mode) (((mode)&S_IFMT) == XMLREF_S_IFLNK)

enum { ON_WINDOWS = 1 };
#else
#define O_BINARY 0
enum { ON_WINDOWS = 0 };
#endif

/* For a program to call first: no file or standard stream has its line ends changed. */
static inline void use_binary_files(void)
{
#ifdef _WIN32
    _fmode = O_BINARY;
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        _setmode(file, O_BINARY);
#endif
}

/* Puts '/' between the parts of a path, which every system takes and the code looks for. */
static inline void use_slashes(char *path, size_t length)
{
    for (size_t i = 0; ON_WINDOWS && i < length; i++)
        path[i] = path[i] == '\\' ? '/' : path[i];
}

#endif
