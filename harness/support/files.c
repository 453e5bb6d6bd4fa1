#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "options.h"

void read_file(const char *path, xmlref_buffer *bytes)
{
    enum { LEAST_READ = 4096 };
    bool standard = strcmp(path, "-") == 0;
    int file = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0)
        cli_die("cannot read %s: %s", path, strerror(errno));
    xmlref_buffer_reserve(bytes, (size_t)status.st_size + LEAST_READ);
    for (ssize_t count = 1; count; bytes->length += (size_t)count) {
        xmlref_buffer_reserve(bytes, LEAST_READ);
        count = read(file, bytes->data + bytes->length, bytes->capacity - bytes->length - 1);
        if (count < 0)
            cli_die("cannot read %s: %s", path, strerror(errno));
    }
    if (!standard)
        close(file);
}

static void make_folders(const char *path)
{
    xmlref_buffer folder = BUFFER;
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        folder.length = 0;
        xmlref_buffer_append(&folder, path, (size_t)(slash - path));
        mkdir(buffer_text(&folder), 0777); /* A failure shows when the file is opened. */
    }
    xmlref_buffer_free(&folder);
}

static bool put_bytes(FILE *file, xmlref_string bytes)
{
    return (!bytes.length || fwrite(bytes.data, bytes.length, 1, file) == 1) && fflush(file) == 0;
}

void write_file(const char *path, xmlref_string bytes)
{
    bool standard = strcmp(path, "-") == 0;
    FILE *file = standard ? stdout : fopen(path, "we");
    if (!file && errno == ENOENT) {
        make_folders(path);
        file = fopen(path, "we");
    }
    if (!file || !put_bytes(file, bytes) || (!standard && fclose(file) != 0))
        cli_die("cannot write %s: %s", standard ? "the output" : path, strerror(errno));
}

void replace_file(const char *path, xmlref_string bytes)
{
    char real[PATH_MAX];
    struct stat status;
    if (realpath(path, real)) /* A link stays a link. */
        path = real;
    if (stat(path, &status) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        status.st_mode = S_IFREG | (0666 & ~mask);
    }
    if (!S_ISREG(status.st_mode))
        cli_die("cannot write %s: not a regular file", path);
    char *draft = keep_format("%s.XXXXXX", path);
    int descriptor = mkstemp(draft);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file || !put_bytes(file, bytes) || fchmod(descriptor, status.st_mode & 0777) != 0 ||
        fsync(descriptor) != 0 || fclose(file) != 0 || rename(draft, path) != 0) {
        const char *reason = strerror(errno);
        unlink(draft);
        cli_die("cannot write %s: %s", path, reason);
    }
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    remove(path);
    return 0;
}

void remove_tree(const char *path)
{
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static const char *beside_executable(const char *folder, const char *name)
{
    char path[PATH_MAX];
    if (!realpath("/proc/self/exe", path))
        cli_die("cannot find my own executable: %s", strerror(errno));
    *strrchr(path, '/') = '\0';
    return keep_format("%s/%s/%s", path, folder, name);
}

const char *data_path(const char *name)
{
    return beside_executable(XMLASSAY_DATA_FROM_BIN, name);
}

const char *adapter_path(const char *name)
{
    return beside_executable(XMLASSAY_ADAPTERS_FROM_BIN, name);
}
