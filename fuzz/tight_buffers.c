/* A buffer's first block is ample, so on small inputs an overrun would stay inside it and nothing
 * would ever move. Here the first block is only as large as was asked for. */
#include "xmlref/buffer.h"

bool grow_tightly(xmlref_buffer *buffer, size_t more) __asm__("__wrap_xmlref_buffer_grow");
bool real_grow(xmlref_buffer *buffer, size_t more) __asm__("__real_xmlref_buffer_grow");

bool grow_tightly(xmlref_buffer *buffer, size_t more)
{
    if (buffer->capacity)
        return real_grow(buffer, more);
    buffer->capacity = 1;
    bool grown = real_grow(buffer, more);
    if (!grown)
        buffer->capacity = 0;
    return grown;
}
