#include "growth/meter.h"

#include <math.h>

#include "parser/worker.h"

enum { START_UP_READINGS = 3, MESSAGE_KEPT = 1000, MOST_RETAINED = 512 << 20 };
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

static void take_usage(trial *t)
{
    usage now = usage_read(&t->meter->group);
    cost *spent = &t->result.spent;
    spent->seconds = fmax(spent->seconds, now.seconds - t->before.seconds);
    if (now.peak > t->before.resident + spent->memory)
        spent->memory = now.peak - t->before.resident;
}

static process_state observe(void *user, const process *child)
{
    trial *t = user;
    const meter *m = t->meter;
    bool ended = process_has_ended(child);
    t->meter->group = ended ? (process_group){{child->id}, 1} : usage_find_group(child->id);
    if (ended)
        t->result.spent.memory = 0; /* What was seen on the way may be only part of the peak. */
    take_usage(t);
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

/* So that an adapter's start is not charged to the next document. */
static void start_adapter(meter *m, const process *child)
{
    trial first = {.meter = m, .request = TRIAL_REQUEST, .most = {HUGE_VAL, SIZE_MAX / 2}};
    parser_ask_observed(m->parser, &(interview){1, prepare, receive, &first}, observe);
    m->total += first.result.spent.seconds;
    m->group = child->id ? usage_find_group(child->id) : (process_group){0};
}

/* The cost includes the start-up. */
static reading read_whole(meter *m, assay_request request, cost most)
{
    const process *child = parser_first_process(m->parser);
    if (!m->parser->settings.adapter)
        m->group.count = 0;
    else if (!child->id || !m->group.count)
        start_adapter(m, child);
    usage_forget_peak(&m->group);
    trial t = {.meter = m, .request = request, .most = most, .before = usage_read(&m->group)};
    parser_ask_observed(m->parser, &(interview){1, prepare, receive, &t}, observe);
    if (child->id)
        take_usage(&t);
    m->total += t.result.spent.seconds;
    if (t.before.resident + t.result.spent.memory > MOST_RETAINED)
        meter_restart(m);
    return t.result;
}

static void set_start_up(meter *m, double seconds)
{
    m->start_up.seconds = seconds;
    m->resolution = FINEST_RESOLUTION + seconds / 4;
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
