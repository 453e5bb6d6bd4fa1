#include "compare/inputs.h"

#include <sys/stat.h>

#include "support/files.h"
#include "support/platform.h"
#include "support/words.h"

static void add_path(xmlref_buffer *paths, const char *path)
{
    char *copy = keep(xmlref_string_of(path));
    use_slashes(copy, strlen(copy));
    PUSH(paths, copy);
}

/* What cannot be read is an input, so that loading it says why. */
static void consider_entry(void *paths, const char *path)
{
    file_kind kind = kind_of_file(path, false);
    const char *extension = strrchr(path, '.');
    bool unreadable =
        kind == FILE_ABSENT || (kind == FILE_FOLDER && !list_folder(path, consider_entry, paths));
    if (unreadable || (extension && is_word(xmlref_string_of(extension), ".xml") &&
                       kind_of_file(path, true) <= FILE_REGULAR))
        add_path(paths, path);
}

/* A file that is named itself can have any name, and be a pipe. */
void find_inputs(const char *operand, xmlref_buffer *paths)
{
    if (strcmp(operand, "-") == 0 || kind_of_file(operand, true) != FILE_FOLDER ||
        !list_folder(operand, consider_entry, paths))
        add_path(paths, operand);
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
