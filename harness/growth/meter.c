#include "growth/meter.h"

#include <math.h>

#include "parser/worker.h"

enum {
    START_UP_READINGS = 3,
    MESSAGE_KEPT = 1000,
    MOST_RETAINED = 512 << 20,
    MOST_STALE_PEAK = 2 << 20
};
static const double FINEST_RESOLUTION = 0.0002;

/* A process that gets less of a processor than this is waiting, and not slowed by other work. */
static const double LEAST_SHARE = 0.005;

/* A runtime's words for a stack overflow, which a command or an adapter may pass on as a refusal.
 */
static const char *const overflows[] = {"Maximum call stack size exceeded", /* V8 */
                                        "too much recursion",               /* SpiderMonkey */
                                        "maximum recursion depth exceeded", /* Python */
                                        "java.lang.StackOverflowError",
                                        "stack level too deep", /* Ruby */
                                        "goroutine stack exceeds"};

typedef struct trial {
    meter *meter;
    assay_request request;
    cost most;
    usage before;
    double seconds_when_working;
    reading result;
} trial;

static void take_usage(trial *t, const process_group *group)
{
    usage now = usage_read(group);
    cost *spent = &t->result.spent;
    spent->seconds = fmax(spent->seconds, now.seconds - t->before.seconds);
    size_t peak = now.peak > t->before.peak ? now.peak : now.resident;
    if (peak > t->before.resident + spent->memory)
        spent->memory = peak - t->before.resident;
}

static process_state observe(void *user, process *child)
{
    trial *t = user;
    const meter *m = t->meter;
    if (child->group.ended)
        t->result.spent.memory = 0; /* What was seen on the way may be only part of the peak. */
    else
        usage_find_members(&child->group);
    take_usage(t, &child->group);
    cost spent = t->result.spent;
    t->result.capped = spent.seconds > t->most.seconds + m->start_up.seconds ||
                       spent.memory > t->most.memory + m->start_up.memory;
    if (t->result.capped)
        return PROCESS_SPENT;
    if (spent.seconds - t->seconds_when_working < LEAST_SHARE * m->parser->settings.timeout)
        return PROCESS_IDLE;
    t->seconds_when_working = spent.seconds;
    return PROCESS_WORKING;
}

static void prepare(void *user, size_t number, question *out)
{
    (void)number;
    out->request = ((const trial *)user)->request;
    out->expected_size = out->request.document.length;
}

static const char *find_overflow(xmlref_string message)
{
    for (size_t i = 0; i < sizeof overflows / sizeof *overflows; i++)
        if (memmem(message.data, message.length, overflows[i], strlen(overflows[i])))
            return overflows[i];
    return NULL;
}

static bool receive(void *user, size_t number, reply answer)
{
    (void)number;
    trial *t = user;
    xmlref_buffer *message = &t->meter->message;
    const char *overflow = answer.outcome == ASSAY_ACCEPT ? NULL : find_overflow(answer.content);
    t->result.outcome = overflow ? ASSAY_CRASH : answer.outcome;
    t->result.capped |= answer.outcome == ASSAY_FLOOD;
    message->length = 0;
    if (answer.outcome == ASSAY_ACCEPT)
        t->result.output = answer.content.length;
    else if (overflow)
        xmlref_buffer_format(message, "a stack overflow: %s", overflow);
    else
        xmlref_buffer_append(message, answer.content.data,
                             answer.content.length < MESSAGE_KEPT ? answer.content.length
                                                                  : MESSAGE_KEPT);
    t->result.message = xmlref_buffer_string(message);
    return true;
}

static usage usage_before(const process *child)
{
    if (child->group.ended)
        return (usage){0};
    usage_forget_peak(&child->group);
    return usage_read(&child->group);
}

static size_t spike_of(usage used)
{
    return used.peak > used.resident ? used.peak - used.resident : 0;
}

/* So that an adapter's start is not charged to the next document. */
static usage start_adapter(meter *m, process *child)
{
    trial first = {.meter = m, .request = TRIAL_REQUEST, .most = {HUGE_VAL, SIZE_MAX / 2}};
    parser_ask_observed(m->parser, &(interview){1, prepare, receive, &first}, observe);
    m->total += first.result.spent.seconds;
    m->has_started = true;
    if (child->id && !child->group.ended)
        usage_find_members(&child->group);
    usage now = usage_before(child);
    m->first_spike = spike_of(now);
    return now;
}

/* The cost includes the start-up. */
static reading read_whole(meter *m, assay_request request, cost most)
{
    process *child = parser_first_process(m->parser);
    trial t = {.meter = m, .request = request, .most = most, .before = usage_before(child)};
    /* Where a peak cannot be forgotten, an earlier document's would hide this one's. */
    if (m->has_started && spike_of(t.before) > m->first_spike + MOST_STALE_PEAK)
        meter_restart(m);
    if (m->parser->settings.adapter && (!child->id || !m->has_started))
        t.before = start_adapter(m, child);
    parser_ask_observed(m->parser, &(interview){1, prepare, receive, &t}, observe);
    if (child->id)
        take_usage(&t, &child->group);
    m->total += t.result.spent.seconds;
    if (t.before.resident + t.result.spent.memory > MOST_RETAINED)
        meter_restart(m);
    return t.result;
}

static void set_start_up(meter *m, double seconds)
{
    m->start_up.seconds = seconds;
    m->resolution = FINEST_RESOLUTION + 2 * usage_tick + seconds / 4;
}

reading meter_read(meter *m, assay_request request, cost most)
{
    request.verdict_only = true;
    reading result = read_whole(m, request, most);
    cost *spent = &result.spent;
    if (result.outcome == ASSAY_ACCEPT) /* A runtime gets faster as it warms up. */
        set_start_up(m, fmin(m->start_up.seconds, spent->seconds));
    spent->seconds = fmax(spent->seconds - m->start_up.seconds, m->resolution);
    spent->memory -= spent->memory < m->start_up.memory ? spent->memory : m->start_up.memory;
    return result;
}

void meter_restart(meter *m)
{
    process_stop(parser_first_process(m->parser));
}

void meter_open(meter *m, tested_parser *parser)
{
    *m = (meter){.parser = parser, .message = BUFFER};
    cost least = {HUGE_VAL, SIZE_MAX / 2};
    for (int i = 0; i < START_UP_READINGS; i++) {
        cost spent = read_whole(m, TRIAL_REQUEST, (cost){HUGE_VAL, SIZE_MAX / 2}).spent;
        least = (cost){fmin(least.seconds, spent.seconds),
                       least.memory < spent.memory ? least.memory : spent.memory};
    }
    m->start_up.memory = least.memory;
    set_start_up(m, least.seconds);
}

void meter_close(meter *m)
{
    xmlref_buffer_free(&m->message);
}
