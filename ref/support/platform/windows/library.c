/* The functions that platform.h declares for Windows. */
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <windows.h>

#include <ntsecapi.h>

int getentropy(void *bytes, size_t length)
{
    return RtlGenRandom(bytes, (ULONG)length) ? 0 : -1;
}

/* The C library's own also takes NUL for a terminal. */
int isatty(int file)
{
    DWORD mode;
    return GetConsoleMode((HANDLE)_get_osfhandle(file), &mode) != 0;
}

/* Junctions are links too. Other reparse points, such as files in a cloud, are not. */
int lstat(const char *path, struct stat *status)
{
    WIN32_FIND_DATAA entry;
    HANDLE search = FindFirstFileA(path, &entry);
    bool is_link = search != INVALID_HANDLE_VALUE && FindClose(search) &&
                   entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
                   IsReparseTagNameSurrogate(entry.dwReserved0);
    if (!is_link)
        return stat(path, status);
    *status = (struct stat){.st_mode = XMLREF_S_IFLNK};
    return 0;
}

void *memmem(const void *bytes, size_t length, const void *wanted, size_t wanted_length)
{
    if (!wanted_length || length < wanted_length)
        return wanted_length ? NULL : (void *)bytes;
    const char *p = bytes, *end = p + (length - wanted_length) + 1;
    for (; (p = memchr(p, *(const char *)wanted, (size_t)(end - p))); p++)
        if (memcmp(p, wanted, wanted_length) == 0)
            return (void *)p;
    return NULL;
}

char *realpath(const char *path, char *real)
{
    static const char prefix[] = "\\\\?\\", shared[] = "\\\\?\\UNC\\";
    char found[32 * 1024] = "", *start = found;
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file != INVALID_HANDLE_VALUE) {
        GetFinalPathNameByHandleA(file, found, sizeof found, 0);
        CloseHandle(file);
    }
    if (strncmp(found, shared, strlen(shared)) == 0)
        *(start += strlen(shared) - 2) = '\\';
    else if (strncmp(found, prefix, strlen(prefix)) == 0)
        start += strlen(prefix);
    size_t length = strlen(start);
    if (!length || (real && length >= PATH_MAX)) {
        errno = length ? ENAMETOOLONG : ENOENT;
        return NULL;
    }
    use_slashes(start, length);
    return real ? memcpy(real, start, length + 1) : strdup(start);
}

char *strndup(const char *text, size_t most)
{
    size_t length = strnlen(text, most);
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}
