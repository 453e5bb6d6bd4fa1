/* An adapter for any system, which does what a document's first word says and otherwise answers as
 * for <a/>. Given a file it is a plain command. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../../../ref/support/platform.h"

static int begins(const char *document, const char *word)
{
    return strncmp(document, word, strlen(word)) == 0;
}

static void burn(size_t steps)
{
    for (volatile size_t left = steps; left; left--)
        continue;
}

static void occupy(size_t size)
{
    volatile char *block = malloc(size);
    for (size_t i = 0; i < size; i += 4096)
        block[i] = 1;
    free((char *)block);
}

static void act(const char *document, size_t length)
{
    static const char noise[65536];
    double square = (double)length * (double)length;
    if (begins(document, "crash"))
        *(volatile int *)(size_t)!length = 1;
    while (begins(document, "hang"))
        sleep(1);
    if (begins(document, "flood"))
        printf("accept 999999999\n");
    while (begins(document, "flood"))
        fwrite(noise, 1, sizeof noise, stdout);
    if (begins(document, "burn"))
        burn((size_t)(square / 5));
    if (begins(document, "occupy"))
        occupy((size_t)(square / 30));
}

static void put(const char *name, const char *content)
{
    printf("%s %d\n%s\n", name, (int)strlen(content), content);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    static char name[64], content[1 << 24];
    use_binary_files();
    if (argc > 1) {
        act(content, fread(content, 1, sizeof content, fopen(argv[1], "r")));
        return begins(content, "reject") ? -1 : 0;
    }
    put("xmlassay-adapter", "1");
    put("profile", "xmlassay-profile 1\nname faulty\nchoices");
    while (fgets(name, sizeof name, stdin)) {
        size_t length = strtoul(strchr(name, ' '), NULL, 10);
        content[fread(content, 1, length + 1, stdin) - 1] = '\0';
        if (begins(name, "case "))
            put("case", content);
        if (begins(name, "document ")) {
            act(content, length);
            put("accept", "start \"a\"\nend \"a\"\n");
        }
    }
    return 0;
}
