#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "text.h"
#include "xmlref/resolve.h"

enum { READ_SIZE = 65536 };

static bool is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool xmlref_folders_init(folders *places, const xmlref_fetch_settings *settings,
                         xmlref_buffer *problem)
{
    char real[PATH_MAX];
    /* A pipe has no folder, though its name may be in /dev. */
    if (settings->document && realpath(settings->document, real) && is_regular(real)) {
        xmlref_buffer_append(&places->home, real, (size_t)(strrchr(real, '/') + 1 - real));
        append_item(&places->allowed, xmlref_string_of(text_of(&places->home)));
    }
    for (const char *const *folder = settings->folders; folder && *folder; folder++) {
        if (!realpath(*folder, real)) {
            xmlref_buffer_format(problem, "%s: %s", *folder, strerror(errno));
            return false;
        }
        xmlref_buffer_append_text(&places->allowed, real);
        append_item(&places->allowed, xmlref_string_of(real[1] ? "/" : ""));
    }
    if (!places->home.failed && !places->allowed.failed)
        return true;
    xmlref_buffer_append_text(problem, "out of memory");
    return false;
}

void xmlref_folders_free(folders *places)
{
    xmlref_buffer_free(&places->home);
    xmlref_buffer_free(&places->allowed);
}

static bool is_allowed(const folders *places, const char *real)
{
    for (const char *folder = NULL; (folder = next_item(&places->allowed, folder));)
        if (strncmp(real, folder, strlen(folder)) == 0)
            return true;
    return false;
}

/* Cuts a path back to the last folder in it that exists, and judges that. */
static bool would_be_allowed(const folders *places, xmlref_buffer *path)
{
    char real[PATH_MAX + 1];
    path->length = path->length < PATH_MAX ? path->length : PATH_MAX;
    do {
        const char *text = text_of(path), *slash = strrchr(text, '/');
        path->length = slash ? (size_t)(slash - text) : 0;
    } while (path->length && !realpath(text_of(path), real));
    if (path->length)
        memcpy(real + strlen(real), "/", 2);
    return path->length && is_allowed(places, real);
}

const char *xmlref_confine(const folders *places, const char *name, xmlref_buffer *path)
{
    char real[PATH_MAX];
    xmlref_buffer whole = {0};
    if (places && *name != '/')
        xmlref_buffer_append_string(&whole, xmlref_buffer_string(&places->home));
    xmlref_buffer_append_text(&whole, !whole.length && *name && *name != '/' ? "./" : "");
    xmlref_buffer_append_text(&whole, name);
    int error = realpath(text_of(&whole), real) ? 0 : errno;
    /* The message goes into the output, so it does not tell whether an outside file exists. */
    bool outside = places && !(error ? would_be_allowed(places, &whole) : is_allowed(places, real));
    xmlref_buffer_free(&whole);
    if (outside)
        return "the file is outside the document's folder; --allow-folder names another";
    if (error)
        return strerror(error);
    if (!is_regular(real))
        return "not a regular file";
    return xmlref_buffer_format(path, "%s", real) ? NULL : "out of memory";
}

int xmlref_read_pieces(int file, bool (*take)(void *user, xmlref_string bytes), void *user)
{
    char bytes[READ_SIZE];
    ssize_t count;
    while ((count = read(file, bytes, sizeof bytes)) > 0)
        if (!take(user, (xmlref_string){bytes, (size_t)count}))
            return 0;
    return count < 0 ? errno : 0;
}

int xmlref_read_file(const char *path, bool (*take)(void *user, xmlref_string bytes), void *user)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return errno;
    int error = xmlref_read_pieces(file, take, user);
    close(file);
    return error;
}

xmlref_resolution xmlref_resolve_confined(const folders *places, xmlref_request *entity)
{
    xmlref_buffer path = {0}, real = {0};
    const char *reason = NULL;
    /* The path is relative to the working folder, and not to the document's. */
    folders from_here = {.allowed = places->allowed};
    if (xmlref_resolve_path(entity->base, entity->system_id, &path))
        reason = xmlref_confine(&from_here, text_of(&path), &real);
    if (reason)
        xmlref_buffer_format(entity->name, "%s: %s", text_of(&path), reason);
    bool refused = reason || path.failed;
    xmlref_buffer_free(&path);
    xmlref_buffer_free(&real);
    return refused ? XMLREF_FAILED : xmlref_resolve_file(NULL, entity);
}
