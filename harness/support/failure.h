/* How the runner's libraries report an error: they record a message and return false or NULL. Only
 * the commands in cli/ print the message and exit. */
#ifndef ASSAY_FAILURE_H
#define ASSAY_FAILURE_H

#include <stdbool.h>

/* Records the message, in place of any earlier one, and returns false. */
bool fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The latest message. It lasts until the next failure, and may be an argument of that one. */
const char *failure_message(void);

/* The exception: for what no caller could do anything about, such as a lack of memory. */
_Noreturn void give_up(const char *reason);

#endif
