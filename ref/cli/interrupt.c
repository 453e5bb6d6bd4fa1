#include "interrupt.h"

#include <signal.h>
#include <stdio.h>

atomic_int interrupting_signal;
static atomic_int deferrals;

static void end_by(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

static void note_signal(int number)
{
    if (atomic_exchange(&interrupting_signal, number) || !deferrals)
        end_by(number);
}

void defer_interrupts(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    /* Without SA_RESTART, so that a write to a full pipe gives up too. */
    const struct sigaction noting = {.sa_handler = note_signal};
    deferrals++;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(numbers[i], &noting, NULL);
    }
}

void allow_interrupts(void)
{
    if (--deferrals || !interrupting_signal)
        return;
    fflush(stdout);
    end_by(interrupting_signal);
}
