#include "batch.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "options.h"
#include "support/platform/program.h"

/* As on Linux with glibc. musl and macOS give a thread less than its buffers for reading take. */
enum { STACK_SIZE = 8 << 20 };

typedef struct schedule {
    const batch *tasks;
    pthread_mutex_t lock;
    size_t begun, finished, reported;
    bool *done, stopped, terminal;
} schedule;

/* What the bar on the terminal shows, or -1 while there is none. */
static int percent_shown = -1;

void erase_progress(void)
{
    if (percent_shown >= 0)
        fputs("\r\033[K", stderr);
    percent_shown = -1;
}

static void show_progress(size_t finished, size_t count)
{
    static const char full[] = "#########################";
    int width = sizeof full - 1, percent = (int)(finished * 100 / count);
    if (percent == percent_shown)
        return;
    fflush(stdout);
    fprintf(stderr, "\r[%-*.*s] %zu/%zu", width, width * percent / 100, full, finished, count);
    percent_shown = percent;
}

static void *take_tasks(void *argument)
{
    schedule *plan = argument;
    const batch *tasks = plan->tasks;
    pthread_mutex_lock(&plan->lock);
    while (plan->begun < tasks->count && !plan->stopped) {
        size_t task = plan->begun++;
        pthread_mutex_unlock(&plan->lock);
        tasks->work(tasks->user, task);
        pthread_mutex_lock(&plan->lock);
        plan->done[task] = true;
        plan->finished++;
        while (plan->reported < plan->begun && plan->done[plan->reported])
            plan->stopped |= !tasks->report(tasks->user, plan->reported++);
        if (plan->terminal)
            show_progress(plan->finished, tasks->count);
    }
    pthread_mutex_unlock(&plan->lock);
    return NULL;
}

static size_t count_threads(const batch *tasks)
{
    size_t threads = tasks->threads ? tasks->threads : count_processors();
    return threads < tasks->count ? threads : tasks->count;
}

void run_batch(const batch *tasks)
{
    if (!tasks->count)
        return;
    size_t wanted = count_threads(tasks), started = 1;
    pthread_t *threads = calloc(wanted, sizeof *threads);
    schedule plan = {.tasks = tasks,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .done = calloc(tasks->count, sizeof *plan.done),
                     .terminal = tasks->count > 1 && isatty(STDERR_FILENO)};
    if (!threads || !plan.done)
        cli_die("out of memory");
    pthread_attr_t roomy;
    pthread_attr_init(&roomy);
    pthread_attr_setstacksize(&roomy, STACK_SIZE);
    while (started < wanted && pthread_create(&threads[started], &roomy, take_tasks, &plan) == 0)
        started++;
    pthread_attr_destroy(&roomy);
    take_tasks(&plan);
    while (--started)
        pthread_join(threads[started], NULL);
    erase_progress();
    free(threads);
    free(plan.done);
}
