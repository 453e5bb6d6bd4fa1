/* Times each parser on each file, side by side, and prints one JSON object a file.
 *
 * The parsers take turns in short rounds of processor time, so that whatever else the machine does
 * falls on all alike. Each keeps its fourth best: on a virtual machine the clock sometimes
 * misses part of a round, and then the very best is too good. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "options.h"
#include "parsers.h"

enum { MOST_CONTENDERS = 16, ROUNDS = 15, ROUND_BYTES = 200000 };

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static xmlref_string map_file(const char *path)
{
    struct stat status;
    int file = open(path, O_RDONLY);
    void *data =
        file < 0 || fstat(file, &status) != 0
            ? MAP_FAILED
            : mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0);
    if (data == MAP_FAILED)
        cli_die("cannot read %s", path);
    close(file);
    return (xmlref_string){data, (size_t)status.st_size};
}

/* Megabytes a second, or 0 if the parser refuses the document. */
static double one_round(const contender *parser, xmlref_string document, size_t chunk, tally *seen)
{
    size_t repeats = ROUND_BYTES / document.length + 1;
    double start = cpu_seconds();
    for (size_t i = 0; i < repeats; i++) {
        *seen = (tally){0};
        if (!parser->parse(parser, document, chunk, seen))
            return 0;
    }
    return (double)(document.length * repeats) / (cpu_seconds() - start) / 1e6;
}

static int fastest_first(const void *a, const void *b)
{
    return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

static void time_file(const char *path, const contender *parsers, size_t count, size_t chunk)
{
    xmlref_string document = map_file(path);
    double speeds[MOST_CONTENDERS][ROUNDS];
    tally seen[MOST_CONTENDERS] = {0};
    for (size_t round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < count; i++)
            speeds[i][round] = one_round(&parsers[i], document, chunk, &seen[i]);
    for (size_t i = 0; i < count; i++) {
        qsort(speeds[i], ROUNDS, sizeof **speeds, fastest_first);
        bool same =
            seen[i].elements == seen[0].elements && seen[i].text_bytes == seen[0].text_bytes;
        printf("%s{\"parser\": \"%s\", \"peer\": %s, \"same_events\": %s, \"speed\": %.3f}",
               i ? ", " : "[", parsers[i].name, parsers[i].peer ? "true" : "false",
               same ? "true" : "false", speeds[i][ROUNDS / 4]);
    }
    puts("]");
    munmap((void *)document.data, document.length);
}

static int command_time(int argc, char **argv)
{
    size_t chunk = 0, count = 0;
    const char *prefix = NULL, *interface = NULL;
    const cli_option options[] = {
        {"chunk", "N", "feed N bytes at a time", .number = &chunk},
        {"newest", "PREFIX", "also time the expat and libxml2 in PREFIX/lib", .text = &prefix},
        {"interface", "NAME", "time only this interface of the reference", .text = &interface},
        {0},
    };
    int first = cli_parse(argc, argv, options, NULL);
    contender parsers[MOST_CONTENDERS];
    for (const contender *each = interfaces; each->parse; each++)
        if (strcmp(each->name, interface ? interface : "pull") == 0)
            parsers[count++] = *each;
    if (!count)
        cli_misuse("there is no interface '%s'", interface);
    if (!interface) {
        parsers[count++] = load_expat("libexpat.so");
        parsers[count++] = load_libxml2("libxml2.so");
    }
    if (prefix) {
        char path[4096];
        snprintf(path, sizeof path, "%s/lib/libexpat.so", prefix);
        parsers[count++] = load_expat(path);
        snprintf(path, sizeof path, "%s/lib/libxml2.so", prefix);
        parsers[count++] = load_libxml2(path);
    }
    for (int i = first; i < argc; i++)
        time_file(argv[i], parsers, count, chunk);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    static const cli_command commands[] = {
        {"time", "FILE...", "Time the parsers on each file.", command_time}, {0}};
    return cli_main("throughput", commands, argc, argv);
}
