#include "interrupt.h"

#include <signal.h>
#include <stdio.h>

#include "support/platform/program.h"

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
    deferrals++;
    catch_interrupts(note_signal);
}

void allow_interrupts(void)
{
    if (--deferrals || !interrupting_signal)
        return;
    fflush(stdout);
    end_by(interrupting_signal);
}
