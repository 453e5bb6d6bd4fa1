#include "spool.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli.h"

enum { MOST_IN_MEMORY = 4 << 20, COPY_SIZE = 65536 };

static const char *temporary_folder(void)
{
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen ? chosen : P_tmpdir;
}

static _Noreturn void fail(void)
{
    cli_die("cannot hold the output in %s: %s; TMPDIR names another folder", temporary_folder(),
            strerror(errno));
}

static FILE *open_overflow(void)
{
    xmlref_buffer name = {0};
    if (!xmlref_buffer_format(&name, "%s/xmlref-XXXXXX", temporary_folder()))
        cli_die("out of memory");
    int file = mkstemp(name.data);
    FILE *stream = file >= 0 && unlink(name.data) == 0 ? fdopen(file, "w+") : NULL;
    if (!stream)
        fail();
    xmlref_buffer_free(&name);
    return stream;
}

void settle_spool(spool *held)
{
    if (held->pending.failed)
        cli_die("out of memory");
    if (held->pending.length < MOST_IN_MEMORY)
        return;
    if (!held->overflow)
        held->overflow = open_overflow();
    if (!drain(&held->pending, held->overflow))
        fail();
}

void release_spool(spool *held, bool wanted)
{
    if (held->overflow && wanted) {
        char bytes[COPY_SIZE];
        if (fseek(held->overflow, 0, SEEK_SET) != 0)
            fail();
        for (size_t count; (count = fread(bytes, 1, sizeof bytes, held->overflow));)
            if (fwrite(bytes, 1, count, stdout) != count)
                break;
        if (ferror(held->overflow))
            fail();
    }
    if (held->overflow)
        fclose(held->overflow);
    if (wanted)
        drain(&held->pending, stdout);
    held->overflow = NULL;
    held->pending.length = 0;
}
