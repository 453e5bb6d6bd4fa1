#include "support/spool.h"

#include <errno.h>

#include "support/failure.h"

enum { LEAST_READ = 64 * 1024 };

static _Noreturn void give_up_on_file(void)
{
    give_up(keep_format("cannot keep a parser's output in a temporary file: %s", strerror(errno)));
}

/* The file is not left open, as there can be more spools than a process may have files. */
void spool_append(spool *s, const char *folder, xmlref_string bytes)
{
    static size_t made;
    if (!folder)
        give_up(failure_message());
    if (!s->path.data) {
        s->path = BUFFER;
        xmlref_buffer_format(&s->path, "%s/output.%zu", folder, made++);
    }
    FILE *file = fopen(buffer_text(&s->path), "ab");
    if (!file || fwrite(bytes.data, 1, bytes.length, file) < bytes.length || fclose(file) != 0)
        give_up_on_file();
    s->length += bytes.length;
}

void spool_empty(spool *s)
{
    if (s->path.data)
        remove(s->path.data);
    xmlref_buffer_free(&s->path);
    *s = (spool){0};
}

text_reader text_open(long_text text)
{
    if (!text.start->length)
        return (text_reader){.rest = text.end, .whole = true};
    FILE *file = fopen(text.start->path.data, "rb");
    if (!file)
        give_up_on_file();
    return (text_reader){.rest = {"", 0}, .file = file, .end = text.end, .held = BUFFER};
}

void text_close(text_reader *reader)
{
    if (reader->file)
        fclose(reader->file);
    xmlref_buffer_free(&reader->held);
}

/* A caller that needs more and more gets it in ever larger steps, so that its searches stay linear.
 */
void text_read_more(text_reader *reader)
{
    xmlref_buffer *held = &reader->held;
    size_t wanted = LEAST_READ + reader->rest.length / 8;
    if (held->data)
        memmove(held->data, reader->rest.data, held->length = reader->rest.length);
    xmlref_buffer_reserve(held, wanted);
    size_t count = fread(held->data + held->length, 1, wanted, reader->file);
    if (ferror(reader->file))
        give_up_on_file();
    held->length += count;
    if ((reader->whole = count < wanted))
        xmlref_buffer_append_string(held, reader->end);
    reader->rest = xmlref_buffer_string(held);
}
