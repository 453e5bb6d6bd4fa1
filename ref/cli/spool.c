#include "spool.h"

#include <errno.h>

#include "cli.h"
#include "support/platform/program.h"

enum { MOST_IN_MEMORY = 4 << 20, COPY_SIZE = 65536 };

static _Noreturn void fail(void)
{
    cli_die("cannot hold the output in %s: %s; TMPDIR names another folder", scratch_folder(),
            strerror(errno));
}

void settle_spool(spool *held)
{
    if (held->pending.failed)
        cli_die("out of memory");
    if (held->pending.length < MOST_IN_MEMORY)
        return;
    if (!held->overflow)
        held->overflow = open_scratch_file();
    if (!held->overflow || !drain(&held->pending, held->overflow))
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
