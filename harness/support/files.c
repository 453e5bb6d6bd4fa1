#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot(const char *verb, const char *path)
{
    return fail("cannot %s %s: %s", verb, path, strerror(errno));
}

static bool read_all(int file, xmlref_buffer *bytes)
{
    enum { LEAST_READ = 4096 };
    struct stat status;
    if (fstat(file, &status) != 0)
        return false;
    xmlref_buffer_reserve(bytes, (size_t)status.st_size + LEAST_READ);
    for (ssize_t count = 1; count; bytes->length += (size_t)count) {
        xmlref_buffer_reserve(bytes, LEAST_READ);
        count = read(file, bytes->data + bytes->length, bytes->capacity - bytes->length - 1);
        if (count < 0)
            return false;
    }
    return true;
}

bool load_file(const char *path, xmlref_buffer *bytes)
{
    bool standard = strcmp(path, "-") == 0;
    int file = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    bool loaded = (file >= 0 && read_all(file, bytes)) || cannot("read", path);
    if (file >= 0 && !standard)
        close(file);
    return loaded;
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

bool save_file(const char *path, xmlref_string bytes)
{
    if (strcmp(path, "-") == 0)
        return put_bytes(stdout, bytes) || cannot("write", "the output");
    FILE *file = fopen(path, "we");
    if (!file && errno == ENOENT) {
        make_folders(path);
        file = fopen(path, "we");
    }
    if (!file)
        return cannot("write", path);
    bool written = put_bytes(file, bytes) || cannot("write", path);
    return (fclose(file) == 0 || cannot("write", path)) && written;
}

static bool is_same_status(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                 S_ISREG(first.st_mode) && is_same_status(&first, &second));
}

/* Whoever held the lock may have put another file at the path, which is then the one to lock. */
static int open_locked(const char *path, struct stat *status)
{
    for (;;) {
        struct stat now;
        int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (file < 0)
            return file;
        bool locked = flock(file, LOCK_EX) == 0 && fstat(file, status) == 0;
        if (locked && stat(path, &now) == 0 && is_same_status(status, &now))
            return file;
        close(file);
        if (!locked)
            return -1;
    }
}

static bool replace_file(const char *path, mode_t mode, xmlref_string bytes)
{
    char real[PATH_MAX];
    if (!realpath(path, real))
        return cannot("write", path);
    char *draft = keep_format("%s.XXXXXX", real);
    int descriptor = mkstemp(draft);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file)
        return cannot("write", path);
    bool written =
        put_bytes(file, bytes) && fchmod(descriptor, mode & 0777) == 0 && fsync(descriptor) == 0;
    if (fclose(file) == 0 && written && rename(draft, real) == 0)
        return true;
    cannot("write", path);
    unlink(draft);
    return false;
}

bool change_file(const char *path,
                 bool (*change)(void *user, xmlref_string old, xmlref_buffer *out), void *user)
{
    struct stat status;
    make_folders(path);
    int file = open_locked(path, &status);
    if (file < 0)
        return cannot("write", path);
    xmlref_buffer old = BUFFER, out = BUFFER;
    bool changed = (S_ISREG(status.st_mode) || fail("cannot write %s: not a regular file", path)) &&
                   (read_all(file, &old) || cannot("read", path)) &&
                   change(user, xmlref_buffer_string(&old), &out) &&
                   (xmlref_string_equal(xmlref_buffer_string(&old), xmlref_buffer_string(&out)) ||
                    replace_file(path, status.st_mode, xmlref_buffer_string(&out)));
    close(file);
    xmlref_buffer_free(&old);
    xmlref_buffer_free(&out);
    return changed;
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

const char *own_path(void)
{
    char path[PATH_MAX];
    if (!realpath("/proc/self/exe", path))
        give_up(keep_format("cannot find my own executable: %s", strerror(errno)));
    return keep_format("%s", path);
}

static const char *beside_executable(const char *folder, const char *name)
{
    const char *path = own_path();
    return keep_format("%.*s/%s/%s", (int)(strrchr(path, '/') - path), path, folder, name);
}

const char *data_path(const char *name)
{
    return beside_executable(XMLASSAY_DATA_FROM_BIN, name);
}

const char *adapter_path(const char *name)
{
    return beside_executable(XMLASSAY_ADAPTERS_FROM_BIN, name);
}
