/* Runs a target on files and on the files in folders, with no fuzzing engine. It takes the same
 * arguments as a libFuzzer program does for that job, and ignores the options. */
#include <ftw.h>

#include "target.h"

static size_t replayed;

/* The block has the input's exact size, so that a sanitizer sees a read past its end. */
static int replay(const char *path, const struct stat *status, int kind)
{
    if (kind == FTW_D)
        return 0;
    size_t size = (size_t)status->st_size;
    uint8_t *data = malloc(size);
    FILE *file = fopen(path, "rb");
    bool read = file && data && fread(data, 1, size, file) == size;
    if (file)
        fclose(file);
    if (read) {
        fprintf(stderr, "Running: %s\n", path);
        LLVMFuzzerTestOneInput(data, size);
        replayed++;
    }
    free(data);
    return read ? 0 : -1;
}

int main(int count, char **arguments)
{
    for (int i = 1; i < count; i++) {
        if (arguments[i][0] != '-' && ftw(arguments[i], replay, 8) != 0) {
            perror(arguments[i]);
            return 2;
        }
    }
    if (!replayed) {
        fprintf(stderr, "usage: %s FILE_OR_FOLDER...\n", arguments[0]);
        return 2;
    }
    fprintf(stderr, "Replayed %zu inputs.\n", replayed);
    return 0;
}
