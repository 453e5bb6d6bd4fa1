#ifndef XMLREF_ARRAY_H
#define XMLREF_ARRAY_H

#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* An xmlref_buffer, given by its address, as an array of `type`. */
#define ITEMS(buffer, type) ((type *)(void *)(buffer)->data)
#define COUNT(buffer, type) ((buffer)->length / sizeof(type))
#define LAST(buffer, type) ((type *)(void *)((buffer)->data + (buffer)->length) - 1)

#endif
