#include "kit/surroundings.h"

#include <errno.h>
#include <stdio.h>

#include "parser/process.h"
#include "suite/suite.h"
#include "support/files.h"

/* The suite is part of the program, since a fuzzing service copies little else. */
__asm__(".pushsection .rodata\n"
        "kit_suite: .incbin \"" KIT_SUITE "\"\n"
        "kit_suite_end:\n"
        ".popsection");
extern const char kit_suite[] __attribute__((visibility("hidden")));
extern const char kit_suite_end[] __attribute__((visibility("hidden")));

static const char BUILT_IN[] = "the built-in suite";

/* The clock counts bytes, so that reducing an input always ends at the same step. */
enum { BYTES_FOR_A_QUESTION = 300, BYTES_FOR_A_SECOND = 100000 };
static uint64_t bytes_asked;

double seconds_now(void)
{
    return (double)bytes_asked / BYTES_FOR_A_SECOND;
}

bool parser_ask(tested_parser *parser, const interview *questions)
{
    static assay_answer answer;
    const linked_parser *linked = (const linked_parser *)parser;
    for (size_t number = 0; number < questions->count; number++) {
        question asked = {0};
        questions->prepare(questions->user, number, &asked);
        asked.request.mode = linked->mode;
        if (!linked->takes_chunks)
            asked.request.chunks = NULL;
        bytes_asked += BYTES_FOR_A_QUESTION + asked.request.document.length;
        assay_parse(linked->driver, &asked.request, &answer);
        const xmlref_buffer *content =
            answer.outcome == ASSAY_ACCEPT ? &answer.trace : &answer.message;
        if (!questions->receive(questions->user, number,
                                (reply){answer.outcome, xmlref_buffer_string(content)}))
            break;
    }
    return true;
}

const char *data_path(const char *name)
{
    (void)name;
    return BUILT_IN;
}

bool load_file(const char *path, xmlref_buffer *bytes)
{
    if (path == BUILT_IN)
        return xmlref_buffer_append(bytes, kit_suite,
                                    (uintptr_t)kit_suite_end - (uintptr_t)kit_suite);
    FILE *file = fopen(path, "rb");
    char block[BUFSIZ];
    for (size_t count; file && (count = fread(block, 1, sizeof block, file));)
        xmlref_buffer_append(bytes, block, count);
    bool read = (file && !ferror(file)) || fail("cannot read %s: %s", path, strerror(errno));
    if (file)
        fclose(file);
    return read;
}

bool catalog_translate(const char *path, xmlref_string bytes, bool validate, xmlref_buffer *frames)
{
    (void)bytes, (void)validate, (void)frames;
    return fail("%s is damaged", path);
}
