#include "files.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <locale.h>
#include <regex.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "cli.h"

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
static void consider_file(walk *state, const FTSENT *entry)
{
    struct stat target;
    bool wanted = is_wanted(state, entry->fts_name);
    if (entry->fts_info == FTS_F || stat(entry->fts_path, &target) != 0 ||
        S_ISREG(target.st_mode)) {
        if (wanted)
            add_file(state, entry->fts_path, 0);
    } else if (S_ISDIR(target.st_mode)) {
        cli_warn("%s: passed over, as it is a link to a folder", entry->fts_path);
    } else if (wanted) {
        cli_warn("%s: passed over, as it is not a regular file", entry->fts_path);
    }
}

static int compare_names(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void walk_folder(walk *state, char *folder)
{
    FTS *tree = fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR,
                         compare_names);
    for (FTSENT *entry; tree && (entry = fts_read(tree));) {
        int kind = entry->fts_info;
        if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
            add_file(state, entry->fts_path, entry->fts_errno);
        else if (kind != FTS_D && kind != FTS_DP && kind != FTS_DC)
            consider_file(state, entry);
    }
    /* At the end of a whole walk, fts_read sets errno to 0. */
    if (errno)
        add_file(state, folder, errno);
    if (tree)
        fts_close(tree);
}

static void prepare_patterns(walk *state)
{
    const file_list *list = state->list;
    const char *const *globs = (const void *)list->globs.data;
    for (size_t i = 0; i < list->globs.length / sizeof *globs; i++)
        if (strchr(globs[i], '/'))
            cli_misuse("--glob matches a file's name, which has no '/': %s", globs[i]);
    /* So that '?' and '.' match a character, and not one byte of it. */
    if (list->globs.length || list->match)
        setlocale(LC_CTYPE, "C.UTF-8");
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
