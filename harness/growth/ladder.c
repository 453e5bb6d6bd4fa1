/* Sizes rise in long steps while the cost is small or in proportion, and the climb ends at the
 * shape's reach. A cost that rises faster is followed further, until it falls back into proportion
 * or is too large for a cache, a collector or a compiler to explain. Nothing is held against a
 * parser on one reading. */
#include "growth/ladder.h"

#include <math.h>

enum {
    FIRST_BYTES = 4096,
    MOST_BYTES_IN_DOUBT = 600000, /* up to here, a mere doubt is worth a step past the reach */
    MOST_BYTES = 48 << 20,
    ENOUGH_MEMORY = 256 << 20,
    MOST_MEMORY = 1 << 30,
    ALLOWED_EXPANSION = 32 << 20 /* bytes that a parser's limit may let through */
};

/* Exponents. A square law gives 2, and n log n about 1.1. A hash table that outgrows the cache of a
 * busy machine gives up to 1.6 over a fourfold rise in size, and 1.4 over a sixteenfold one. */
static const double DOUBTFUL = 1.2, RISING = 1.55, STEEP = 1.65;

/* Seconds of processor time. */
static const double ENOUGH_TIME = 0.4;   /* at which a cost in proportion is followed no further */
static const double MOST_TIME = 3;       /* and a cost that is rising, but never steep */
static const double NARROWING = 0.03;    /* for finding where a refusal or crash begins */
static const double TIMEOUT_SHARE = 0.4; /* of --timeout, at which a trial is stopped */
static const double SLOWEST_PACE = 1e-6; /* for a byte, in case that text is itself too slow */

/* Trials */

static growth_point take(ladder *l, size_t count, cost most)
{
    climber *c = l->climber;
    reading r = meter_read(&c->meter, recipe_expand(&l->shape, count, l->request, &c->files), most);
    return (growth_point){
        count,   recipe_size(&l->shape, count), l->shape.expands ? 0 : r.output, r.spent, r.outcome,
        r.capped};
}

void climber_open(climber *c, tested_parser *parser)
{
    enum { COUNT = 16 * 1024, READINGS = 3 };
    meter_open(&c->meter, parser);
    ladder plain = {c, recipe_read("document <a>{text &amp; }</a>"), .request.id = "pace"};
    for (int i = 0; i < READINGS; i++)
        plain.last = curve_add(&plain.curve, take(&plain, COUNT, (cost){1, MOST_MEMORY}));
    c->pace = fmin(plain.last.spent.seconds / (double)plain.last.bytes, SLOWEST_PACE);
}

void climber_close(climber *c)
{
    meter_close(&c->meter);
    recipe_files_free(&c->files);
}

/* Three times what the point below predicts, so that to reach the cap is to grow too fast. Up to
 * its limit a parser's cost rises with the expansion, so there a slow one is given more time. */
static cost cap_for(ladder *l, size_t count)
{
    double timeout = l->climber->meter.parser->settings.timeout;
    cost most = {count > 1 ? TIMEOUT_SHARE * timeout : timeout, MOST_MEMORY};
    const growth_point *below = curve_at_most(&l->curve, count - 1);
    if (l->shape.expands)
        most.seconds = fmax(most.seconds, ALLOWED_EXPANSION * l->climber->pace);
    else if (below)
        most.seconds =
            fmax(most.seconds, 3 * below->spent.seconds * (double)recipe_size(&l->shape, count) /
                                   (double)below->bytes);
    return most;
}

static growth_point measure(ladder *l, size_t count)
{
    return curve_add(&l->curve, take(l, count, cap_for(l, count)));
}

static growth_point take_afresh(ladder *l, size_t count)
{
    meter_restart(&l->climber->meter);
    return take(l, count, cap_for(l, count));
}

/* Reading the curve */

static bool is_broken(const growth_point *p)
{
    return !p->capped && (p->outcome == ASSAY_CRASH || p->outcome == ASSAY_TIMEOUT ||
                          p->outcome == ASSAY_PROTOCOL);
}

static bool is_refused(const growth_point *p)
{
    return !p->capped && !is_broken(p) && p->outcome != ASSAY_ACCEPT;
}

/* Of time, from the nearest point that is smaller by at least `factor`. */
static double rise(const ladder *l, const growth_point *p, size_t factor)
{
    const growth_point *low = curve_at_most(&l->curve, p->count / factor);
    return low ? time_exponent(low, p) : 0;
}

/* The short and the long span each see past one point that is too high. */
static bool is_doubtful(const ladder *l, const growth_point *p)
{
    return rise(l, p, 2) >= RISING || rise(l, p, 4) >= DOUBTFUL || rise(l, p, 16) >= DOUBTFUL;
}

/* The time that no step from one cache or generation of the heap to the next accounts for. */
static double grave_time(const ladder *l, const growth_point *p)
{
    const climber *c = l->climber;
    double bytes = (double)p->bytes, usual = fmin(0.15 + 0.5e-6 * bytes, 1);
    return fmin(fmax(usual, 8 * c->pace * bytes) + 4 * c->meter.start_up.seconds, MOST_TIME);
}

/* More memory than a tree of objects takes for each byte, or as much as a climb goes to. */
static bool is_lavish(const growth_point *p)
{
    return p->spent.memory > ((size_t)64 << 20) + 512 * (p->bytes + p->output) ||
           p->spent.memory >= ENOUGH_MEMORY + p->bytes;
}

static bool is_grave(const ladder *l, const growth_point *p)
{
    return p->spent.seconds >= grave_time(l, p) || is_lavish(p);
}

/* Confirming */

/* Both doublings must show it, as one sudden step may be the heap's. */
static bool is_steep(const growth_point three[3],
                     double (*exponent)(const growth_point *, const growth_point *))
{
    return exponent(&three[0], &three[2]) >= STEEP && exponent(&three[0], &three[1]) >= DOUBTFUL &&
           exponent(&three[1], &three[2]) >= RISING;
}

static bool confirm_time(ladder *l, growth_point *p)
{
    if (p->count < 4 || !is_grave(l, p) || rise(l, p, 4) < RISING)
        return false;
    growth_point three[3];
    for (int i = 0; i < 3; i++)
        three[i] = measure(l, p->count >> (2 - i));
    *p = three[2];
    if (!is_grave(l, p) || !is_steep(three, time_exponent))
        return false;
    if (p->count < 16 || p->spent.seconds >= MOST_TIME)
        return true;
    growth_point low = measure(l, p->count / 16);
    return low.spent.seconds <= l->climber->meter.resolution || time_exponent(&low, p) >= RISING;
}

static bool confirm_memory(ladder *l, growth_point *p)
{
    if (p->count < 4 || !is_lavish(p))
        return false;
    growth_point three[3];
    for (int i = 0; i < 3; i++)
        three[i] = take_afresh(l, p->count >> (2 - i));
    for (int i = 0; i < 3; i++)
        *p = curve_add(&l->curve, three[i]);
    return three[0].spent.memory && is_lavish(&three[2]) && is_steep(three, memory_exponent);
}

/* Bisects for the first count with an answer like that of `found`, for as long as that is cheap. */
static void narrow(ladder *l, const growth_point *found, bool (*is_alike)(const growth_point *))
{
    const meter *m = &l->climber->meter;
    const growth_point *below = curve_at_most(&l->curve, found->count - 1);
    threshold *change = &l->change;
    *change = (threshold){below ? below->count : 0, found->count};
    l->message = keep(xmlref_buffer_string(&m->message));
    double end = m->total + NARROWING + 2 * m->start_up.seconds;
    while (change->from - change->before > 1 &&
           (!change->before || m->total + found->spent.seconds < end)) {
        size_t count = change->before ? change->before + (change->from - change->before) / 2 : 1;
        growth_point p = take(l, count, cap_for(l, found->count));
        *(is_alike(&p) ? &change->from : &change->before) = count;
    }
}

/* Climbing */

/* The count for the shape's reach, rounded up so that it can be halved many times. */
static size_t top_count(const recipe *shape)
{
    size_t count = recipe_count_for(shape, shape->reach), unit = 1;
    while (count > 8 * unit)
        unit *= 2;
    return (count + unit - 1) / unit * unit;
}

/* An adapter's trace can be far longer than the document, as it repeats a namespace name. */
static bool has_long_answer(const growth_point *p, size_t least)
{
    return p->output > least + 32 * p->bytes;
}

/* `capped` is the count of a trial that was stopped and has yet to be repeated, or 0. */
static bool goes_on(ladder *l, growth_point *p, size_t top, size_t capped)
{
    if (l->shape.expands)
        return !is_refused(p) && (p->count < top || p->count < capped ||
                                  (p->count < 16 * top && rise(l, p, 4) >= RISING));
    if (has_long_answer(p, 4 << 20) || p->spent.memory >= ENOUGH_MEMORY + p->bytes)
        return false;
    if (p->count < capped || (p->count < top && p->spent.seconds < ENOUGH_TIME))
        return true;
    if (!is_doubtful(l, p) || p->bytes > MOST_BYTES / 2 || p->spent.seconds >= MOST_TIME)
        return false;
    /* Noise may have raised either end of the span, and the lower is the cheaper to read again. */
    bool small = p->count < 4 * top && p->bytes <= MOST_BYTES_IN_DOUBT;
    if (!small || p->spent.seconds >= ENOUGH_TIME) {
        measure(l, (p->count + 3) / 4);
        if (rise(l, p, 4) < RISING)
            return false;
    }
    *p = measure(l, p->count);
    if (p->spent.seconds < ENOUGH_TIME && (p->count < top || (small && is_doubtful(l, p))))
        return true;
    return rise(l, p, 4) >= RISING;
}

/* The longest step after which a square law would still cost little. */
static size_t step_after(const ladder *l, const growth_point *p)
{
    double seconds = p->spent.seconds;
    if (has_long_answer(p, 0) || p->spent.memory > ENOUGH_MEMORY / 4 || p->bytes > MOST_BYTES / 8)
        return 2;
    if (is_doubtful(l, p))
        return seconds * pow(4, fmin(rise(l, p, 4), 2)) < 2 * grave_time(l, p) ? 4 : 2;
    if (seconds <= fmax(0.003, l->climber->meter.resolution))
        return 8;
    return seconds < ENOUGH_TIME / 3 ? 4 : 2;
}

static size_t next_count(const ladder *l, const growth_point *p, size_t top, bool careful)
{
    size_t count = p->count * (careful ? 2 : step_after(l, p));
    size_t bound = p->count < top ? top : p->count < 4 * top ? 4 * top : count;
    return count < bound ? count : bound;
}

/* Returns whether the point shows a failure, other than by reaching a cap. */
static bool fails_at(ladder *l, growth_point *p)
{
    if (is_broken(p)) {
        *p = curve_add(&l->curve, take_afresh(l, p->count));
        if (is_broken(p)) {
            l->outcome = p->outcome;
            if (p->outcome != ASSAY_TIMEOUT)
                narrow(l, p, is_broken);
            return true;
        }
    }
    if (is_refused(p) && l->well_formed && !l->change.from)
        narrow(l, p, is_refused);
    if (p->capped || l->shape.expands || !(confirm_memory(l, p) || confirm_time(l, p)))
        return false;
    l->outcome = ASSAY_SUPERLINEAR;
    return true;
}

void ladder_climb(ladder *l)
{
    size_t top = top_count(&l->shape), count = top;
    while (count > 1 && recipe_size(&l->shape, count) > FIRST_BYTES + FIRST_BYTES / 4)
        count /= 2;
    l->outcome = ASSAY_ACCEPT;
    for (size_t capped = 0;;) {
        growth_point *p = &l->last;
        *p = measure(l, count);
        if (fails_at(l, p))
            return;
        const growth_point *below = curve_at_most(&l->curve, count - 1);
        if (p->capped && capped) {
            l->outcome = below ? ASSAY_SUPERLINEAR : ASSAY_TIMEOUT;
            return;
        }
        if (p->capped) {
            /* Climb to it again by doubling, which also warms the new process. */
            capped = count;
            count = below ? below->count : 1;
        } else if (goes_on(l, p, top, capped)) {
            count = next_count(l, p, top, capped);
        } else {
            return;
        }
    }
}

void ladder_follow(ladder *l, const growth_curve *other)
{
    for (size_t i = 0; i < other->length && !l->last.capped; i++)
        l->last = measure(l, other->points[i].count);
}
