/* External entities from local files. */
#include "xmlref/resolve.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/platform.h"
#include "support/uri.h"
#include "support/words.h"

static bool is_local(uri reference)
{
    xmlref_string host = reference.authority;
    return (!reference.scheme.length || is_word(reference.scheme, "file:")) &&
           (!host.length ||
            ((is_word(host, "//") || is_word(host, "//localhost")) && reference.path.length));
}

static void append_unescaped(xmlref_buffer *path, const char *p, const char *end)
{
    for (; p < end; p++) {
        char byte = *p;
        if (byte == '%' && hex_value(p[1]) < 16 && hex_value(p[2]) < 16 &&
            strncmp(p, "%00", 3) != 0) {
            byte = (char)(hex_value(p[1]) * 16 + hex_value(p[2]));
            p += 2;
        }
        xmlref_buffer_append(path, &byte, 1);
    }
}

/* A file system, unlike a URI, has no empty segments. On Windows two at the start would name a
 * host, so none may be left. */
static void squeeze_slashes(xmlref_buffer *path, size_t start)
{
    size_t kept = start;
    for (size_t i = start; i < path->length; i++)
        if (path->data[i] != '/' || kept == start || path->data[kept - 1] != '/')
            path->data[kept++] = path->data[i];
    path->length = kept;
}

/* The path of file:///C:/a is C:/a. */
static void uncover_drive(xmlref_buffer *path, size_t start)
{
    char *p = path->data + start;
    if (path->length - start >= 3 && p[0] == '/' && is_letter((uint8_t)p[1]) && p[2] == ':')
        memmove(p, p + 1, --path->length - start);
}

static void append_folder(xmlref_buffer *path, const char *base)
{
    size_t length = strlen(base);
    while (length && base[length - 1] != '/' && !(ON_WINDOWS && base[length - 1] == '\\'))
        length--;
    xmlref_buffer_append(path, base, length);
}

/* The base is a file's name and not a URI, and a '?' is a part of such a name. */
bool xmlref_resolve_path(const char *base, const char *system_id, xmlref_buffer *path)
{
    uri reference = xmlref_split_uri(xmlref_string_of(system_id));
    const char *name = reference.path.data, *end = reference.fragment.data;
    size_t start = path->length;
    if (!is_local(reference))
        return false;
    if (name == end)
        xmlref_buffer_append_text(path, base);
    else if (*name != '/')
        append_folder(path, base);
    append_unescaped(path, name, end);
    if (!xmlref_buffer_reserve(path, 1))
        return false;
    use_slashes(path->data + start, path->length - start);
    squeeze_slashes(path, start);
    if (ON_WINDOWS)
        uncover_drive(path, start);
    xmlref_remove_dot_segments(path, start);
    path->data[path->length] = '\0';
    return !path->failed;
}

/* Returns NULL, or the reason for failing. */
static const char *read_regular_file(int file, xmlref_buffer *bytes)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return "not a regular file";
    size_t rest = (size_t)status.st_size;
    if (!xmlref_buffer_reserve(bytes, rest))
        return strerror(ENOMEM);
    for (ssize_t count; rest && (count = read(file, bytes->data + bytes->length, rest));) {
        if (count < 0)
            return strerror(errno);
        bytes->length += (size_t)count;
        rest -= (size_t)count;
    }
    return NULL;
}

xmlref_resolution xmlref_resolve_file(void *user, xmlref_request *request)
{
    (void)user;
    const char *reason = "only local files are read, never the network";
    if (xmlref_resolve_path(request->base, request->system_id, request->name)) {
        /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
        int file =
            open(request->name->data, O_RDONLY | O_BINARY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
        reason = file < 0 ? strerror(errno) : read_regular_file(file, request->bytes);
        if (file >= 0)
            close(file);
        if (!reason)
            return XMLREF_LOADED;
        xmlref_buffer_append_text(request->name, ": ");
    }
    xmlref_buffer_append_text(request->name, reason);
    return XMLREF_FAILED;
}
