/* Ctrl-C, and the other signals that ask a program to end, put off until its files are in order. */
#ifndef XMLREF_INTERRUPT_H
#define XMLREF_INTERRUPT_H

#include <stdatomic.h>

/* The signal that has come, or 0. */
extern atomic_int interrupting_signal;

/* From now on such a signal only sets that. A second one still ends the program at once. Threads
 * may call it. */
void defer_interrupts(void);

/* Undoes one such call. After the last, a signal that has come takes its effect. */
void allow_interrupts(void);

#endif
