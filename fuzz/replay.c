/* Runs a target on files and on the files in folders, with no fuzzing engine. Of libFuzzer's
 * options it knows two: -max_len=N passes over longer inputs, and -runs=N times N more passes over
 * all. */
#include <ftw.h>
#include <time.h>

#include "target.h"

#pragma weak LLVMFuzzerInitialize

static xmlref_buffer inputs; /* of xmlref_string */
static size_t longest = SIZE_MAX;

/* The block has the input's exact size, so that a sanitizer sees a read past its end. */
static int replay(const char *path, const struct stat *status, int kind)
{
    if (kind == FTW_D || (kind == FTW_F && (size_t)status->st_size > longest))
        return 0;
    FILE *file = fopen(path, "rb");
    if (!file)
        return -1;
    size_t size = (size_t)status->st_size;
    char *data = malloc(size);
    bool read = data && fread(data, 1, size, file) == size;
    fclose(file);
    xmlref_buffer_append(&inputs, &(xmlref_string){data, size}, sizeof(xmlref_string));
    if (!read)
        return -1;
    fprintf(stderr, "Running: %s\n", path);
    return LLVMFuzzerTestOneInput((const uint8_t *)data, size);
}

static double inputs_a_second(const xmlref_string *list, size_t count, size_t passes)
{
    clock_t start = clock();
    for (size_t pass = 0; pass < passes; pass++)
        for (size_t i = 0; i < count; i++)
            LLVMFuzzerTestOneInput((const uint8_t *)list[i].data, list[i].length);
    return (double)(count * passes) * CLOCKS_PER_SEC / (double)(clock() - start + 1);
}

int main(int count, char **arguments)
{
    size_t passes = 0;
    if (LLVMFuzzerInitialize)
        LLVMFuzzerInitialize(&count, &arguments);
    for (int i = 1; i < count; i++) {
        sscanf(arguments[i], "-runs=%zu", &passes);
        sscanf(arguments[i], "-max_len=%zu", &longest);
        if (arguments[i][0] != '-' && ftw(arguments[i], replay, 8) != 0) {
            perror(arguments[i]);
            return 2;
        }
    }
    size_t replayed = inputs.length / sizeof(xmlref_string);
    if (!replayed) {
        fprintf(stderr, "usage: %s [-max_len=N] [-runs=N] FILE_OR_FOLDER...\n", arguments[0]);
        return 2;
    }
    printf("Replayed %zu inputs\n", replayed);
    if (passes)
        printf("%.0f inputs a second of CPU time\n",
               inputs_a_second((const void *)inputs.data, replayed, passes));
    return 0;
}
