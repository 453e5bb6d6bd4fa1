/* Runs the nodes that are ready on a few threads, and writes their output in document order. */
#include "cookies.h"
#include "expansion.h"

enum {
    DEFAULT_PARALLEL = 16,
    MOST_WAITING_COOKIES = 16 << 20, /* bytes, in all, that wait for a request around them */
    MOST_HELD = 256 << 20 /* bytes of results that wait for an earlier one, before new ones wait */
};

bool xmlref_emit(xmlref_expansion *job, xmlref_string bytes)
{
    if (bytes.length && !job->stopped && !job->settings.write(job->settings.user, bytes))
        job->stopped = true;
    return !job->stopped;
}

static void emit_content(xmlref_expansion *job, node *at, size_t end)
{
    if (end > at->written)
        xmlref_emit(job, (xmlref_string){at->content.data + at->written, end - at->written});
    at->written = end;
}

/* Writes as far as the first request that has not run, and frees what it has written. */
static void emit_finished(xmlref_expansion *job)
{
    for (node *at; (at = job->writing) && (!at->asked || at->has_run);) {
        if (at->kept && !at->opened)
            xmlref_emit(job, xmlref_buffer_string(&at->tag));
        at->opened = true;
        emit_content(job, at, at->first_child ? at->first_child->offset : at->content.length);
        if (at->first_child) {
            job->writing = at->first_child;
            continue;
        }
        if (!at->done)
            return;
        if (at->kept)
            xmlref_emit(job, xmlref_string_of("</parse>"));
        if (at->asked && !job->stopped)
            xmlref_request_report(at->asked, text_of(&at->final_url), &job->settings);
        job->held -= at->held;
        job->writing = at->parent;
        if (at->parent) {
            at->parent->first_child = at->next;
            xmlref_node_free(at);
        }
    }
}

/* Cookies flow outwards only, so siblings never see each other's. They count as waiting until a
 * request takes them. */
static void gather_cookies(xmlref_expansion *job, node *at)
{
    for (node *child = at->first_child; child; child = child->next) {
        job->waiting_cookies -= at->asked ? child->cookies.length : 0;
        xmlref_move_cookies(&at->cookies, &child->cookies);
    }
    if (at->asked)
        xmlref_trim_cookies(&at->cookies, at->asked);
}

/* Keeps a finished request's cookies if another will want them, and there is room. */
static void leave_cookies(xmlref_expansion *job, node *at)
{
    /* A followed request starts with its generator's cookies. Handing those back could undo a
     * change that a sibling has made. */
    if (at->generator && at->within_request)
        xmlref_subtract_cookies(&at->cookies, &at->generator->cookies);
    bool fits = job->waiting_cookies + at->cookies.length <= MOST_WAITING_COOKIES;
    if (at->within_request && !fits)
        xmlref_request_warn(at->asked, "its cookies are dropped, since %d bytes of others wait",
                            MOST_WAITING_COOKIES);
    if (!at->within_request || !fits)
        xmlref_buffer_free(&at->cookies);
    job->waiting_cookies += at->cookies.length;
}

/* The newest goes first, which finishes one branch before the next is begun. */
static void release(xmlref_expansion *job, node *at)
{
    if (!--at->waiting) {
        at->next_ready = job->ready;
        job->ready = at;
    }
}

static void finish(xmlref_expansion *job, node *at)
{
    gather_cookies(job, at);
    if (at->asked)
        leave_cookies(job, at);
    at->done = true;
    for (node *waiter = at->first_waiter; waiter; waiter = waiter->next_waiter)
        release(job, waiter);
    if (at->parent)
        release(job, at->parent);
}

/* Called with the lock, which it gives up while the request runs. */
static void run(xmlref_expansion *job, node *at, connections **kept)
{
    node *ready = NULL, *around = at->around;
    if (at->generator && at->generator->cookies.length)
        xmlref_buffer_append_string(&at->cookies, xmlref_buffer_string(&at->generator->cookies));
    gather_cookies(job, at);
    /* Results inside an element that has yet to run cannot be written, so waiting frees nothing. */
    bool crowded = job->held > MOST_HELD;
    size_t before = at->content.length;
    job->excess = crowded ? job->excess : 0;
    if (job->excess > xmlref_most_text(&job->defaults))
        xmlref_request_fail(at->asked, STATUS_FAILED,
                            "too many results wait in memory; --max-size raises the limit");
    job->running++;
    pthread_mutex_unlock(&job->lock);
    node *result = xmlref_perform(job, at, kept, &ready);
    pthread_mutex_lock(&job->lock);
    job->running--;
    at->has_run = true;
    at->held += at->content.length - before;
    job->held += at->held;
    job->excess += crowded ? at->held : 0;
    if (around && around->asked->outcome.depth <= at->asked->outcome.depth)
        around->asked->outcome.depth = at->asked->outcome.depth + 1;
    if (!result) {
        finish(job, at);
        return;
    }
    xmlref_node_adopt(at, result);
    node *last = ready;
    while (last->next_ready)
        last = last->next_ready;
    last->next_ready = job->ready;
    job->ready = ready;
}

static void *work(void *user);

/* Threads are started as they are needed. If one cannot be, the others do its share. */
static void call_for_help(xmlref_expansion *job)
{
    size_t limit = job->settings.parallel ? job->settings.parallel : DEFAULT_PARALLEL;
    pthread_t thread;
    if (job->idle)
        pthread_cond_signal(&job->changed);
    else if (job->threads.length / sizeof thread + 1 < limit &&
             xmlref_buffer_reserve(&job->threads, sizeof thread) &&
             pthread_create(&thread, NULL, work, job) == 0)
        xmlref_buffer_append(&job->threads, &thread, sizeof thread);
}

static void *work(void *user)
{
    xmlref_expansion *job = user;
    connections *kept = NULL;
    pthread_mutex_lock(&job->lock);
    while (job->writing && !job->stopped) {
        node *at = job->ready;
        bool is_request = at && at->asked && !at->has_run;
        if (!at || (is_request && job->running && job->held > MOST_HELD)) {
            job->idle++;
            pthread_cond_wait(&job->changed, &job->lock);
            job->idle--;
            continue;
        }
        job->ready = at->next_ready;
        if (is_request && job->ready)
            call_for_help(job);
        if (is_request)
            run(job, at, &kept);
        else
            finish(job, at);
        emit_finished(job);
    }
    pthread_cond_broadcast(&job->changed);
    pthread_mutex_unlock(&job->lock);
    xmlref_connections_free(kept);
    return NULL;
}

void xmlref_schedule(xmlref_expansion *job)
{
    job->ready = job->document.first_ready;
    job->writing = job->document.top;
    work(job);
    /* No thread is started once one has seen the end. */
    const pthread_t *threads = (void *)job->threads.data;
    for (size_t i = 0; i < job->threads.length / sizeof *threads; i++)
        pthread_join(threads[i], NULL);
}
