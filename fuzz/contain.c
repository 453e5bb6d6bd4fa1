#include "contain.h"

#include <setjmp.h>

#include "target.h"

/* The linker's --wrap sends the runner's uses of these names here. */
#define IN_PLACE_OF(name) __asm__("__wrap_" #name)
_Noreturn void leave(int status) IN_PLACE_OF(exit);
void note_message(FILE *stream, const char *first, const char *rest, xmlref_string text)
    IN_PLACE_OF(print_lines);
char *keep_for_now(xmlref_string bytes) IN_PLACE_OF(keep);
void *keep_buffer_for_now(xmlref_buffer *buffer) IN_PLACE_OF(keep_buffer);
extern const xmlref_allocator listing_allocator IN_PLACE_OF(exiting_allocator);
_Noreturn void real_exit(int status) __asm__("__real_exit");

static jmp_buf *escape;
static bool explained;
static xmlref_buffer blocks;

static void *resize(void *user, void *block, size_t size)
{
    (void)user;
    void **list = (void *)blocks.data;
    for (size_t i = blocks.length / sizeof block; block && i--;)
        if (list[i] == block)
            return list[i] = xmlref_resize(NULL, block, size);
    block = xmlref_resize(NULL, block, size);
    xmlref_buffer_append(&blocks, &block, sizeof block);
    return block;
}

const xmlref_allocator listing_allocator = {resize, NULL};

void *keep_buffer_for_now(xmlref_buffer *buffer)
{
    char *block = resize(NULL, buffer->data, buffer->length + 1);
    block[buffer->length] = '\0';
    *buffer = (xmlref_buffer){.allocator = &listing_allocator};
    return block;
}

char *keep_for_now(xmlref_string bytes)
{
    xmlref_buffer copy = {.allocator = &listing_allocator};
    xmlref_buffer_append_string(&copy, bytes);
    return keep_buffer_for_now(&copy);
}

void note_message(FILE *stream, const char *first, const char *rest, xmlref_string text)
{
    (void)stream, (void)first, (void)rest;
    explained = memmem(text.data, text.length, ": error: ", strlen(": error: "));
}

void leave(int status)
{
    if (!escape)
        real_exit(status);
    require(status == 2 && explained, "a mistake gets a message and the status 2");
    longjmp(*escape, 1);
}

bool contain(void (*reader)(xmlref_string, xmlref_buffer *), xmlref_string text, xmlref_buffer *out)
{
    jmp_buf here;
    volatile bool returned = false;
    escape = &here;
    explained = false;
    if (!setjmp(here)) {
        reader(text, out);
        returned = true;
    }
    escape = NULL;
    for (size_t i = 0; i < blocks.length / sizeof(void *); i++)
        free(((void **)(void *)blocks.data)[i]);
    blocks.length = 0;
    return returned;
}

void require_same_however_saved(void (*reader)(xmlref_string, xmlref_buffer *), xmlref_string text)
{
    static const char mark[] = "\xEF\xBB\xBF";
    xmlref_buffer saved = {0}, first = {0}, second = {0};
    if (text.length < strlen(mark) || memcmp(text.data, mark, strlen(mark)) != 0)
        xmlref_buffer_append_text(&saved, mark);
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '\n')
            xmlref_buffer_append_text(&saved, " \r\n\r");
        xmlref_buffer_append(&saved, text.data + i, 1);
    }
    bool read = contain(reader, text, &first);
    require(read == contain(reader, xmlref_buffer_string(&saved), &second) &&
                (!read ||
                 xmlref_string_equal(xmlref_buffer_string(&first), xmlref_buffer_string(&second))),
            "how a file is saved makes no difference");
    xmlref_buffer_free(&saved);
    xmlref_buffer_free(&first);
    xmlref_buffer_free(&second);
}
