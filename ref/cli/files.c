#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <regex.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "cli.h"
#include "support/array.h"
#include "support/platform/program.h"

typedef struct walk {
    const file_list *list;
    regex_t expression;
    xmlref_buffer found; /* of listed_file */
} walk;

static void add_file(walk *state, const char *path, int error)
{
    listed_file file = {strdup(path), error};
    if (!file.path || !xmlref_buffer_append(&state->found, &file, sizeof file))
        cli_die("out of memory");
}

static bool is_wanted(const walk *state, const char *name)
{
    const char *const *globs = (const void *)state->list->globs.data;
    size_t count = state->list->globs.length / sizeof *globs;
    for (size_t i = 0; i < count; i++)
        if (fnmatch(globs[i], name, FNM_CASEFOLD) == 0)
            return true;
    if (state->list->match)
        return regexec(&state->expression, name, 0, NULL, 0) == 0;
    return !count && (fnmatch("*.xml", name, FNM_CASEFOLD) == 0 ||
                      fnmatch("*.xml.gz", name, FNM_CASEFOLD) == 0 ||
                      fnmatch("*.svgz", name, FNM_CASEFOLD) == 0);
}

/* A link to a folder could lead in a circle or out of the tree, and a pipe could wait for ever. */
static void consider_file(walk *state, const char *path, const char *name, struct stat about)
{
    bool wanted = is_wanted(state, name);
    if (S_ISREG(about.st_mode) || stat(path, &about) != 0 || S_ISREG(about.st_mode)) {
        if (wanted)
            add_file(state, path, 0);
    } else if (S_ISDIR(about.st_mode)) {
        cli_warn("%s: passed over, as it is a link to a folder", path);
    } else if (wanted) {
        cli_warn("%s: passed over, as it is not a regular file", path);
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Appends them in order, for the caller to free. Returns 0 or the number of an error. */
static int read_names(const char *folder, xmlref_buffer *names)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return errno;
    for (const struct dirent *entry; errno = 0, entry = readdir(listing);) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        char *name = strdup(entry->d_name);
        if (!name || !xmlref_buffer_append(names, &name, sizeof name))
            cli_die("out of memory");
    }
    int error = errno;
    closedir(listing);
    if (names->length)
        qsort(names->data, COUNT(names, char *), sizeof(char *), compare_names);
    return error;
}

/* The longest path that the system takes bounds the depth. */
static void walk_folder(walk *state, const char *folder)
{
    xmlref_buffer names = {0}, path = {0};
    int error = read_names(folder, &names);
    if (error)
        add_file(state, folder, error);
    for (size_t i = 0; i < COUNT(&names, char *); i++) {
        char *name = ITEMS(&names, char *)[i];
        struct stat about;
        path.length = 0;
        if (!xmlref_buffer_format(&path, "%s%s%s", folder,
                                  folder[strlen(folder) - 1] == '/' ? "" : "/", name))
            cli_die("out of memory");
        if (lstat(path.data, &about) != 0)
            add_file(state, path.data, errno);
        else if (S_ISDIR(about.st_mode))
            walk_folder(state, path.data);
        else
            consider_file(state, path.data, name, about);
        free(name);
    }
    xmlref_buffer_free(&names);
    xmlref_buffer_free(&path);
}

static void prepare_patterns(walk *state)
{
    const file_list *list = state->list;
    const char *const *globs = (const void *)list->globs.data;
    for (size_t i = 0; i < list->globs.length / sizeof *globs; i++)
        if (strchr(globs[i], '/'))
            cli_misuse("--glob matches a file's name, which has no '/': %s", globs[i]);
    if (list->globs.length || list->match)
        use_utf8_locale();
    int error =
        list->match ? regcomp(&state->expression, list->match, REG_EXTENDED | REG_NOSUB) : 0;
    if (error) {
        char reason[200];
        regerror(error, &state->expression, reason, sizeof reason);
        cli_misuse("--match '%s': %s", list->match, reason);
    }
}

int list_files(file_list *list, char *const *operands, int count)
{
    walk state = {.list = list};
    int status = 0;
    prepare_patterns(&state);
    for (int i = 0; i < count; i++) {
        struct stat about;
        size_t before = state.found.length;
        if (strcmp(operands[i], "-") == 0 || stat(operands[i], &about) != 0 ||
            !S_ISDIR(about.st_mode)) {
            add_file(&state, operands[i], 0);
            continue;
        }
        list->walked = true;
        walk_folder(&state, operands[i]);
        if (state.found.length == before) {
            cli_warn("%s: no file in this folder matches %s", operands[i],
                     list->globs.length || list->match
                         ? "the pattern"
                         : "*.xml, *.xml.gz or *.svgz; --glob chooses other names");
            status = EXIT_USAGE;
        }
    }
    if (list->match)
        regfree(&state.expression);
    list->files = (void *)state.found.data;
    list->count = state.found.length / sizeof *list->files;
    return status;
}

void free_file_list(file_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->files[i].path);
    xmlref_resize(NULL, list->files, 0);
    xmlref_buffer_free(&list->globs);
}

int describe_unlisted(xmlref_buffer *messages, const listed_file *file)
{
    describe_failure(messages, file->path, strerror(file->error));
    return EXIT_USAGE;
}
