/* External entities from local files. */
#include "xmlref/resolve.h"

#include <errno.h>
#include <fcntl.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "characters.h"

/* The path of a URI reference (RFC 3986) that names a local file, or NULL. */
static const char *local_path(const char *uri)
{
    if (strncasecmp(uri, "file:", 5) == 0) {
        uri += 5;
    } else if (is_letter((uint8_t)*uri)) {
        const char *p = uri;
        while (is_letter((uint8_t)*p) || is_digit((uint8_t)*p) || (*p && strchr("+-.", *p)))
            p++;
        if (*p == ':')
            return NULL;
    }
    if (strncmp(uri, "//", 2) != 0)
        return uri;
    uri += strncasecmp(uri, "//localhost", 11) == 0 ? 11 : 2;
    return *uri == '/' ? uri : NULL;
}

static void append_unescaped(xmlref_buffer *path, const char *p)
{
    for (; *p && *p != '#'; p++) {
        char byte = *p;
        if (byte == '%' && hex_value(p[1]) < 16 && hex_value(p[2]) < 16 &&
            strncmp(p, "%00", 3) != 0) {
            byte = (char)(hex_value(p[1]) * 16 + hex_value(p[2]));
            p += 2;
        }
        xmlref_buffer_append(path, &byte, 1);
    }
}

/* Folds '.' and '..' in place, and returns the new end. */
static char *fold_dots(char *path)
{
    char *out = path + (*path == '/'), *floor = out;
    for (const char *p = out; *p;) {
        size_t length = strcspn(p, "/"), whole = length + (p[length] == '/');
        bool up = length == 2 && strncmp(p, "..", 2) == 0;
        if (up && out > floor) {
            for (out--; out > floor && out[-1] != '/';)
                out--;
        } else if (length > 1 || (length == 1 && *p != '.')) {
            out = (char *)memmove(out, p, whole) + whole;
            floor = up ? out : floor;
        }
        p += whole;
    }
    *out = '\0';
    return out;
}

bool xmlref_resolve_path(const char *base, const char *system_id, xmlref_buffer *path)
{
    const char *relative = local_path(system_id), *slash = strrchr(base, '/');
    size_t start = path->length;
    if (!relative)
        return false;
    if (!*relative || *relative == '#')
        xmlref_buffer_append_text(path, base);
    else if (*relative != '/' && slash)
        xmlref_buffer_append(path, base, (size_t)(slash + 1 - base));
    append_unescaped(path, relative);
    if (!xmlref_buffer_append(path, "", 1))
        return false;
    path->length = (size_t)(fold_dots(path->data + start) - path->data);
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
        int file = open(request->name->data, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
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
