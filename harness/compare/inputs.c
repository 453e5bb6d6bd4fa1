#include "compare/inputs.h"

#include <fts.h>
#include <sys/stat.h>

#include "support/files.h"
#include "support/words.h"

static int compare_names(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* A file that is named itself can have any name, and be a pipe. */
static bool is_input(const FTSENT *entry)
{
    int info = entry->fts_info;
    const char *extension = strrchr(entry->fts_name, '.');
    struct stat status;
    if (info == FTS_DNR || info == FTS_ERR || info == FTS_NS)
        return true;
    if (info == FTS_D || info == FTS_DP || info == FTS_DC)
        return false;
    return entry->fts_level == 0 ||
           (extension && is_word(xmlref_string_of(extension), ".xml") &&
            (stat(entry->fts_path, &status) != 0 || S_ISREG(status.st_mode)));
}

void find_inputs(const char *operand, xmlref_buffer *paths)
{
    FTS *walk = strcmp(operand, "-") == 0
                    ? NULL
                    : fts_open((char *[]){(char *)operand, NULL},
                               FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, compare_names);
    if (!walk) {
        PUSH(paths, operand);
        return;
    }
    for (const FTSENT *entry; (entry = fts_read(walk));) {
        if (is_input(entry)) {
            const char *path = keep(xmlref_string_of(entry->fts_path));
            PUSH(paths, path);
        }
    }
    fts_close(walk);
}

bool is_too_large(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > LARGEST_INPUT;
}

bool input_load(input_file *file, const char *path, bool external)
{
    *file = (input_file){.document = BUFFER, .frames = BUFFER, .entities = BUFFER};
    if (is_too_large(path))
        return fail("%s is over the limit of %d MiB for comparing", path, LARGEST_INPUT >> 20);
    if (!load_file(path, &file->document))
        return false;
    if (external)
        gather_entities(path, xmlref_buffer_string(&file->document), &file->frames);
    assay_frame_write(&file->frames, "document", (xmlref_string){0});
    xmlref_string frames = xmlref_buffer_string(&file->frames);
    assay_request_read(&frames, &file->request, &file->entities);
    while (strncmp(path, "./", 2) == 0 && path[2] != '-')
        path += 1 + strspn(path + 1, "/");
    file->request.id = path;
    file->request.document = xmlref_buffer_string(&file->document);
    return true;
}

void input_unload(input_file *file)
{
    xmlref_buffer_free(&file->document);
    xmlref_buffer_free(&file->frames);
    xmlref_buffer_free(&file->entities);
}
