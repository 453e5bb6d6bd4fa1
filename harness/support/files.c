#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "platform/platform.h"
#include "support/platform.h"

enum { LONGEST_PATH = 32 * 1024 };

/* Calls uv_fs_NAME and waits. Gives a result that is not negative, or libuv's error. */
#define FS(name, ...) conclude(uv_fs_##name(NULL, &request, __VA_ARGS__, NULL))
static uv_fs_t request;

static int conclude(int result)
{
    uv_fs_req_cleanup(&request);
    return result;
}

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

static bool load_path(const char *path, xmlref_buffer *bytes)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool loaded = (file >= 0 && read_all(file, bytes)) || cannot("read", path);
    if (file >= 0)
        close(file);
    return loaded;
}

bool load_file(const char *path, xmlref_buffer *bytes)
{
    return strcmp(path, "-") != 0 ? load_path(path, bytes)
                                  : read_all(STDIN_FILENO, bytes) || cannot("read", path);
}

static void make_folders(const char *path)
{
    xmlref_buffer folder = BUFFER;
    xmlref_buffer_format(&folder, "%s", path);
    use_slashes(folder.data, folder.length);
    for (char *slash = folder.data; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        FS(mkdir, folder.data, 0777); /* A failure shows when the file is opened. */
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
    FILE *file = fopen(path, "wb");
    if (!file && errno == ENOENT) {
        make_folders(path);
        file = fopen(path, "wb");
    }
    if (!file)
        return cannot("write", path);
    bool written = put_bytes(file, bytes) || cannot("write", path);
    return (fclose(file) == 0 || cannot("write", path)) && written;
}

file_kind kind_of_file(const char *path, bool follow)
{
    if ((follow ? FS(stat, path) : FS(lstat, path)) != 0)
        return FILE_ABSENT;
    uint64_t type = request.statbuf.st_mode & S_IFMT;
    return type == S_IFREG ? FILE_REGULAR : type == S_IFDIR ? FILE_FOLDER : FILE_OTHER;
}

bool is_same_file(const char *a, const char *b)
{
    if (strcmp(a, b) == 0)
        return true;
    if (kind_of_file(a, true) != FILE_REGULAR)
        return false;
    uv_stat_t first = request.statbuf;
    return FS(stat, b) == 0 && first.st_dev == request.statbuf.st_dev &&
           first.st_ino == request.statbuf.st_ino;
}

static bool replace_file(const char *path, xmlref_string bytes)
{
    char *real = realpath(path, NULL);
    if (!real)
        return cannot("write", path);
    char *draft = keep_format("%s.XXXXXX", real);
    int descriptor = mkstemp(draft);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    bool written = file && put_bytes(file, bytes);
    int error = written ? FS(fsync, descriptor) : 0;
    written = (file && fclose(file) == 0 && written) || cannot("write", path);
    if (written) {
        error = error ? error : FS(stat, real);
        error = error ? error : FS(chmod, draft, (int)(request.statbuf.st_mode & 0777));
        error = error ? error : FS(rename, draft, real);
        written = !error || fail("cannot write %s: %s", path, uv_strerror(error));
    }
    if (!written && descriptor >= 0)
        FS(unlink, draft);
    free(real);
    return written;
}

bool change_file(const char *path,
                 bool (*change)(void *user, xmlref_string old, xmlref_buffer *out), void *user)
{
    make_folders(path);
    int lock = lock_file(path);
    if (lock < 0)
        return cannot("write", path);
    xmlref_buffer old = BUFFER, out = BUFFER;
    bool changed = (kind_of_file(path, true) == FILE_REGULAR ||
                    fail("cannot write %s: not a regular file", path)) &&
                   load_path(path, &old) && change(user, xmlref_buffer_string(&old), &out) &&
                   (xmlref_string_equal(xmlref_buffer_string(&old), xmlref_buffer_string(&out)) ||
                    replace_file(path, xmlref_buffer_string(&out)));
    close(lock);
    xmlref_buffer_free(&old);
    xmlref_buffer_free(&out);
    return changed;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool list_folder(const char *folder, void (*visit)(void *user, const char *path), void *user)
{
    uv_fs_t listing;
    int count = uv_fs_scandir(NULL, &listing, folder, 0, NULL);
    const char *slash = *folder && folder[strlen(folder) - 1] == '/' ? "" : "/";
    xmlref_buffer paths = BUFFER;
    for (uv_dirent_t entry; count > 0 && uv_fs_scandir_next(&listing, &entry) == 0;) {
        xmlref_buffer path = BUFFER;
        xmlref_buffer_format(&path, "%s%s%s", folder, slash, entry.name);
        PUSH(&paths, path.data);
    }
    uv_fs_req_cleanup(&listing);
    if (paths.length)
        qsort(paths.data, COUNT(&paths, char *), sizeof(char *), compare_paths);
    for (size_t i = 0; i < COUNT(&paths, char *); i++) {
        visit(user, ITEMS(&paths, char *)[i]);
        free(ITEMS(&paths, char *)[i]);
    }
    xmlref_buffer_free(&paths);
    return count >= 0 || fail("cannot read %s: %s", folder, uv_strerror(count));
}

const char *make_temporary_folder(void)
{
    char parent[LONGEST_PATH] = "";
    int error = uv_os_tmpdir(parent, &(size_t){sizeof parent});
    const char *pattern = keep_format("%s/xmlassay.XXXXXX", parent);
    error = error ? error : uv_fs_mkdtemp(NULL, &request, pattern, NULL);
    char *made = error ? NULL : keep_format("%s", request.path);
    if (conclude(error))
        fail("cannot make %s: %s", pattern, uv_strerror(error));
    else
        use_slashes(made, strlen(made));
    return made;
}

static void remove_entry(void *user, const char *path)
{
    (void)user;
    remove_tree(path);
}

void remove_tree(const char *path)
{
    if (FS(unlink, path) == 0 || kind_of_file(path, false) != FILE_FOLDER)
        return;
    list_folder(path, remove_entry, NULL);
    FS(rmdir, path);
}

const char *own_path(void)
{
    static char path[LONGEST_PATH];
    int error = *path ? 0 : uv_exepath(path, &(size_t){sizeof path});
    if (error)
        give_up(keep_format("cannot find my own executable: %s", uv_strerror(error)));
    use_slashes(path, strlen(path));
    return path;
}

static const char *beside_executable(const char *folder, const char *name, const char *suffix)
{
    const char *path = own_path();
    return keep_format("%.*s/%s/%s%s", (int)(strrchr(path, '/') - path), path, folder, name,
                       suffix);
}

const char *data_path(const char *name)
{
    return beside_executable(XMLASSAY_DATA_FROM_BIN, name, "");
}

const char *adapter_path(const char *name)
{
    return beside_executable(XMLASSAY_ADAPTERS_FROM_BIN, name, program_suffix);
}
