/* The protocol loop of every adapter in C or C++. The build defines ASSAY_DRIVER. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "adapters/driver.h"
#include "support/platform.h"

enum { READ_SIZE = 64 * 1024 };

static void put_frame(const char *name, xmlref_string content)
{
    printf("%s %zu\n", name, content.length);
    fwrite(content.data, 1, content.length, stdout);
    putchar('\n');
}

static void put_trace(const assay_answer *answer)
{
    printf("%s %zu\n", assay_outcome_names[ASSAY_ACCEPT],
           answer->spilled_length + answer->trace.length);
    if (answer->spilled) {
        static char piece[READ_SIZE];
        rewind(answer->spilled);
        for (size_t count; (count = fread(piece, 1, sizeof piece, answer->spilled));)
            fwrite(piece, 1, count, stdout);
    }
    fwrite(xmlref_buffer_string(&answer->trace).data, 1, answer->trace.length, stdout);
    putchar('\n');
}

static bool flush_frames(void)
{
    return fflush(stdout) == 0 && !ferror(stdout);
}

static bool greet(const assay_driver *driver)
{
    xmlref_buffer profile = {0};
    bool made =
        xmlref_buffer_format(&profile, "%sversion %s\n", driver->profile, driver->version());
    put_frame("xmlassay-adapter", xmlref_string_of(ASSAY_PROTOCOL_VERSION));
    put_frame("profile", xmlref_buffer_string(&profile));
    xmlref_buffer_free(&profile);
    return made && flush_frames();
}

/* Drops what has been used from `in`, and reads more after the rest. */
static bool read_more(xmlref_buffer *in, xmlref_string *rest)
{
    if (in->data && rest->data != in->data)
        memmove(in->data, rest->data, rest->length);
    in->length = rest->length;
    ssize_t count = xmlref_buffer_reserve(in, READ_SIZE)
                        ? read(STDIN_FILENO, in->data + in->length, in->capacity - in->length)
                        : -1;
    if (count <= 0)
        return false;
    in->length += (size_t)count;
    *rest = xmlref_buffer_string(in);
    return true;
}

static bool serve(const assay_driver *driver)
{
    xmlref_buffer in = {0}, entities = {0};
    xmlref_string rest = {0};
    assay_answer answer = {.may_spill = true};
    bool good = greet(driver);
    while (good) {
        assay_request request;
        assay_frame_status status = assay_request_read(&rest, &request, &entities);
        if (status == ASSAY_FRAME_SHORT && read_more(&in, &rest))
            continue;
        if (status != ASSAY_FRAME_WHOLE)
            break;
        answer.verdict_only = request.verdict_only;
        assay_parse(driver, &request, &answer);
        put_frame("case", xmlref_string_of(request.id));
        if (answer.outcome == ASSAY_ACCEPT)
            put_trace(&answer);
        else
            put_frame(assay_outcome_names[answer.outcome], xmlref_buffer_string(&answer.message));
        good = flush_frames();
    }
    assay_answer_free(&answer);
    xmlref_buffer_free(&in);
    xmlref_buffer_free(&entities);
    return good && !rest.length;
}

int main(int argc, char **argv)
{
    const assay_driver *driver = &ASSAY_DRIVER;
    use_binary_files();
    if (argc > 1 && !(driver->configure && driver->configure(argc - 1, argv + 1))) {
        fprintf(stderr, "%s: these arguments are not known\n", argv[0]);
        return 2;
    }
    return serve(driver) ? EXIT_SUCCESS : 2;
}
