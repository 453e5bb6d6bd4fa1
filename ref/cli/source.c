/* From an operand to its bytes. */
#include <errno.h>
#include <fcntl.h>
#include <strings.h>
#include <unistd.h>

#include "fetch/traits.h"
#include "gzip/unpack.h"
#include "remote.h"
#include "xmlref/resolve.h"

enum { READ_SIZE = 65536 };

typedef struct local_source {
    xmlref_options options;
    byte_consumer *take;
    void *user;
    xmlref_buffer *messages;
    unpacker packed;
    uint64_t unpacked, most_unpacked;
    int status;
} local_source;

uint64_t most_unpacked(const settings *common)
{
    uint64_t limit = DEFAULT_MAX_SIZE;
    if (common->max_size && !read_limit(common->max_size, &limit))
        cli_misuse("--max-size takes a whole number, or -1 for no limit");
    return limit;
}

static bool pass_on(void *user, xmlref_string bytes)
{
    local_source *from = user;
    from->unpacked += from->packed.form == PACKING_NONE ? 0 : bytes.length;
    if (from->unpacked > from->most_unpacked) {
        describe_failure(from->messages, from->options.name, UNPACKS_TOO_FAR);
        from->status = EXIT_LIMIT;
    } else {
        from->status = from->take(from->user, &from->options, bytes, false);
    }
    return from->status == GO_ON;
}

/* Returns NULL, or why the bytes could not be had. The end is passed on only if all of them were.
 */
static const char *read_to_end(local_source *from, int file)
{
    char bytes[READ_SIZE];
    ssize_t count;
    while ((count = read(file, bytes, sizeof bytes)) > 0)
        if (!xmlref_unpack(&from->packed, (xmlref_string){bytes, (size_t)count}))
            return from->packed.fault;
    if (count < 0)
        return strerror(errno);
    if (xmlref_unpack_end(&from->packed))
        from->status = from->take(from->user, &from->options, xmlref_string_of(""), true);
    return from->packed.fault;
}

static int read_file(const char *path, const settings *common, byte_consumer *take, void *user,
                     xmlref_buffer *messages)
{
    local_source from = {common->parser,
                         take,
                         user,
                         messages,
                         .packed = {.take = pass_on, .user = &from},
                         .most_unpacked =
                             common->holds_document ? most_unpacked(common) : UINT64_MAX};
    from.options.name = path;
    bool standard_input = strcmp(path, "-") == 0;
    int file = standard_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    const char *fault = file < 0 ? strerror(errno) : read_to_end(&from, file);
    if (fault)
        describe_failure(messages, path, fault);
    if (file >= 0 && !standard_input)
        close(file);
    xmlref_unpacker_free(&from.packed);
    return fault ? EXIT_USAGE : from.status;
}

const char *local_file(const char *operand, xmlref_buffer *room)
{
    if (!is_url(operand))
        return operand;
    return strncasecmp(operand, "file:", 5) == 0 && xmlref_resolve_path("", operand, room)
               ? room->data
               : NULL;
}

int read_bytes(const char *operand, const settings *common, byte_consumer *take, void *user,
               xmlref_buffer *messages)
{
    xmlref_buffer room = {0};
    const char *path = local_file(operand, &room);
    int status = path ? read_file(path, common, take, user, messages)
                      : read_url(operand, common, take, user, messages);
    xmlref_buffer_free(&room);
    return status;
}
