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

static int compare_backwards(const void *a, const void *b)
{
    return strcmp(*(char *const *)b, *(char *const *)a);
}

/* Appends the paths of a folder's entries, the first one last, for the caller to free. */
static void push_entries(walk *state, const char *folder, xmlref_buffer *pending)
{
    size_t before = COUNT(pending, char *);
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (errno = 0, entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        xmlref_buffer path = {0};
        if (!xmlref_buffer_format(&path, "%s%s%s", folder, slash, entry->d_name) ||
            !xmlref_buffer_append(pending, &path.data, sizeof path.data))
            cli_die("out of memory");
    }
    if (errno)
        add_file(state, folder, errno);
    if (listing)
        closedir(listing);
    if (COUNT(pending, char *) > before)
        qsort(ITEMS(pending, char *) + before, COUNT(pending, char *) - before, sizeof(char *),
              compare_backwards);
}

static void walk_folder(walk *state, const char *folder)
{
    xmlref_buffer pending = {0};
    push_entries(state, folder, &pending);
    while (pending.length) {
        pending.length -= sizeof(char *);
        char *path = ITEMS(&pending, char *)[COUNT(&pending, char *)];
        struct stat about;
        if (lstat(path, &about) != 0)
            add_file(state, path, errno);
        else if (S_ISDIR(about.st_mode))
            push_entries(state, path, &pending);
        else
            consider_file(state, path, strrchr(path, '/') + 1, about);
        xmlref_resize(NULL, path, 0);
    }
    xmlref_buffer_free(&pending);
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
