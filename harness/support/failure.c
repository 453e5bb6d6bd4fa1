#include "support/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_MESSAGE = 8192 };

static char message[LONGEST_MESSAGE];

bool fail(const char *format, ...)
{
    char text[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(message, text, strlen(text) + 1);
    return false;
}

void give_up(const char *reason)
{
    enum { STATUS_OF_TROUBLE = 2 };
    fprintf(stderr, "xmlassay: %s\n", reason);
    exit(STATUS_OF_TROUBLE);
}

const char *failure_message(void)
{
    return message;
}
