/* Sizes rise in long steps while the cost is small or in proportion, and the climb ends at the
 * shape's reach. A cost that rises faster is followed further, until it falls back into proportion
 * or is too large for a cache, a collector or a compiler to explain. A reading counts against a
 * parser only if it is repeated, or if the smaller sizes foretold it. */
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
static const double DOUBTFUL = 1.2, SLOWLY_RISING = 1.35, RISING = 1.55, STEEP = 1.65, SQUARE = 1.8;
static const double SCATTER = 0.35; /* between the exponents of two doublings under one law */

/* The part of a grave cost that a shape needs if a simpler one has already shown the harm. */
static const double SUSPECTS_SHARE = 0.06;

/* Seconds of processor time. */
static const double ENOUGH_TIME = 0.4;    /* at which a cost in proportion is followed no further */
static const double MOST_TIME = 3;        /* and a cost that is rising, but never steep */
static const double SOME_TIME = 0.003;    /* below which a cost is too small to steer by */
static const double NARROWING = 0.03;     /* for finding where a refusal or crash begins */
static const double TIMEOUT_SHARE = 0.4;  /* of --timeout, at which a trial is stopped */
static const double LEAST_HARM = 0.25;    /* that a shape must cost to fail by itself */
static const double COSTLY_PACE = 0.5e-6; /* for a byte, which no cache accounts for */
static const double SLOWEST_PACE = 1e-6;  /* for a byte, in case that text is itself too slow */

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

/* The point that the curve has for this count, or else a new one. */
static growth_point point_at(ladder *l, size_t count)
{
    const growth_point *known = curve_at_most(&l->curve, count);
    return known && known->count == count ? *known : measure(l, count);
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

/* Two spans, one after the other, each show a square law or worse. */
static bool keeps_rising(const ladder *l, const growth_point *p)
{
    const growth_point *middle = curve_at_most(&l->curve, p->count / 2);
    return middle && time_exponent(middle, p) >= SQUARE && rise(l, middle, 2) >= STEEP;
}

/* The time for so many bytes that no step from one cache or generation of the heap to the next
 * accounts for. */
static double costly_time(const ladder *l, double bytes)
{
    return fmax(COSTLY_PACE, 8 * l->climber->pace) * bytes;
}

/* The time that matters. It is well above what a square law costs under a usual limit, such as
 * 10,000 attributes, as a verdict is unsteady where the two are close. */
static double harmful_time(const ladder *l, double bytes)
{
    return fmax(fmin(LEAST_HARM + COSTLY_PACE * bytes, 1), 8 * l->climber->pace * bytes);
}

static double grave_time(const ladder *l, double bytes)
{
    double share = l->suspected ? SUSPECTS_SHARE : 1;
    return fmin(share * harmful_time(l, bytes) + 4 * l->climber->meter.start_up.seconds, MOST_TIME);
}

/* More memory than a tree of objects takes for each byte, or as much as a climb goes to. */
static bool is_lavish(const growth_point *p)
{
    return p->spent.memory > ((size_t)64 << 20) + 512 * (p->bytes + p->output) ||
           p->spent.memory >= ENOUGH_MEMORY + p->bytes;
}

static bool is_grave(const ladder *l, const growth_point *p)
{
    return p->spent.seconds >= grave_time(l, (double)p->bytes) || is_lavish(p);
}

bool ladder_ended_early(const ladder *l)
{
    const growth_point *p = &l->last;
    return l->outcome == ASSAY_SUPERLINEAR && l->suspected && !p->capped && !is_lavish(p) &&
           p->spent.seconds < harmful_time(l, (double)p->bytes);
}

/* Confirming */

/* Both doublings must show it, as one sudden step may be the heap's. */
static bool is_steep(const growth_point three[3],
                     double (*exponent)(const growth_point *, const growth_point *))
{
    return exponent(&three[0], &three[2]) >= STEEP && exponent(&three[0], &three[1]) >= DOUBTFUL &&
           exponent(&three[1], &three[2]) >= RISING;
}

/* The two smaller sizes predict the largest, so they confirm it as a second reading would. */
static bool is_foretold(const growth_point three[3])
{
    double first = time_exponent(&three[0], &three[1]),
           second = time_exponent(&three[1], &three[2]);
    return first >= SQUARE && second >= SQUARE && second <= first + SCATTER;
}

/* Whether the cost has risen all the way from a sixteenth of the size. A cost that is still small
 * may have crossed every cache on that way, so it must have risen more. So must a cost that is
 * large only because the parser is slow on any text. */
static bool has_risen_far(ladder *l, const growth_point *p)
{
    bool large = p->spent.seconds >= MOST_TIME;
    if (p->count < 16 || (large && p->spent.seconds >= harmful_time(l, (double)p->bytes)))
        return true;
    bool small = large || p->spent.seconds < LEAST_HARM;
    measure(l, p->count / 16);
    growth_point low = measure(l, p->count / 16);
    return time_exponent(&low, p) >= (small ? STEEP : RISING) ||
           (!small && low.spent.seconds <= l->climber->meter.resolution);
}

/* Noise only adds. So it can hide a rise in the smaller sizes, and feign one in the largest. */
static bool confirm_time(ladder *l, growth_point *p)
{
    if (p->count < 4 || !is_grave(l, p) || rise(l, p, 4) < DOUBTFUL)
        return false;
    growth_point three[3] = {measure(l, p->count / 4)};
    if (time_exponent(&three[0], p) < RISING)
        return false;
    three[1] = point_at(l, p->count / 2);
    three[2] = *p;
    if (!is_foretold(three) && time_exponent(&three[1], p) < STEEP)
        three[1] = measure(l, p->count / 2);
    if (!is_steep(three, time_exponent) || !has_risen_far(l, p))
        return false;
    if (is_foretold(three))
        return true;
    *p = three[2] = measure(l, p->count);
    return is_grave(l, p) && is_steep(three, time_exponent) && has_risen_far(l, p);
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

/* Bisects for the first count with an answer like that of `found`, for as long as that is cheap.
 * A limit may come too late to prevent harm, so a trial that is stopped takes a refusal's place. */
static void narrow(ladder *l, growth_point *found, bool (*is_alike)(const growth_point *))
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
        if (p.capped && is_refused(found)) {
            *change = (threshold){0};
            *found = curve_add(&l->curve, p);
            return;
        }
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
    if (keeps_rising(l, p))
        return true;
    double least = p->spent.seconds >= costly_time(l, (double)p->bytes) ? SLOWLY_RISING : RISING;
    /* Noise may have raised either end of the span, and the lower is the cheaper to read again. */
    bool small = p->count < 4 * top && p->bytes <= MOST_BYTES_IN_DOUBT;
    if (!small || p->spent.seconds >= ENOUGH_TIME) {
        measure(l, (p->count + 3) / 4);
        if (rise(l, p, 4) < least)
            return false;
    }
    *p = measure(l, p->count);
    if (p->spent.seconds < ENOUGH_TIME && (p->count < top || (small && is_doubtful(l, p))))
        return true;
    return rise(l, p, 4) >= least;
}

/* A long step from here might take more memory than the machine should give. */
static bool needs_care(const growth_point *p)
{
    return has_long_answer(p, 0) || p->spent.memory > ENOUGH_MEMORY / 4 ||
           p->bytes > MOST_BYTES / 8;
}

/* The longest step after which a square law would still cost little. */
static size_t step_after(const ladder *l, const growth_point *p)
{
    double seconds = p->spent.seconds;
    if (needs_care(p))
        return 2;
    if (is_doubtful(l, p)) {
        double next = seconds * pow(4, fmin(rise(l, p, 4), 2));
        return next < (rise(l, p, 4) < STEEP ? ENOUGH_TIME : 2 * grave_time(l, (double)p->bytes))
                   ? 4
                   : 2;
    }
    if (seconds <= fmax(SOME_TIME, l->climber->meter.resolution))
        return 8;
    return seconds < ENOUGH_TIME / 3 ? 4 : 2;
}

/* The least factor in size, of up to 8, at which a steep cost will be grave with a little to spare.
 * Doubling past that size would cost up to four times as much. It is 0 if there is none. */
static double factor_to_grave(const ladder *l, const growth_point *p)
{
    enum { LEAST_COUNT = 64, PARTS = 8 };
    double exponent = fmin(rise(l, p, 2), rise(l, p, 4));
    if (l->shape.expands || p->count < LEAST_COUNT || exponent < STEEP || is_grave(l, p))
        return 0;
    for (int parts = PARTS + 2; parts <= 8 * PARTS; parts++) {
        double factor = (double)parts / PARTS;
        if (p->spent.seconds * pow(factor, exponent) >=
            1.2 * grave_time(l, factor * (double)p->bytes))
            return factor;
    }
    return 0;
}

static size_t next_count(const ladder *l, const growth_point *p, size_t top, size_t capped)
{
    if (capped)
        return p->count < capped && capped < 2 * p->count ? capped : 2 * p->count;
    double factor = factor_to_grave(l, p);
    if (factor > 3) /* That is too far to aim well, and half of it is needed to confirm. */
        factor /= 2;
    if (factor && (factor <= 2 || !needs_care(p)))
        return (size_t)(factor * (double)p->count);
    size_t count = p->count * step_after(l, p);
    size_t bound = p->count < top ? top : p->count < 4 * top ? 4 * top : count;
    return count < bound ? count : bound;
}

/* The last point before a crash if the cost was already rising as a square there, or NULL. The size
 * at which a stack overflows moves with a compiler's work, so either fault might be met first. Such
 * a shape is always called superlinear, so that its outcome is the same in every run. */
static const growth_point *steep_before(const ladder *l, const growth_point *broken)
{
    const growth_point *low = broken;
    while (low && is_broken(low))
        low = curve_at_most(&l->curve, low->count - 1);
    bool steep = low && !low->capped && !l->shape.expands && low->spent.seconds >= LEAST_HARM / 2 &&
                 rise(l, low, 2) >= STEEP && rise(l, low, 4) >= STEEP;
    return steep ? low : NULL;
}

/* Returns whether the point shows a failure, other than by reaching a cap. */
static bool fails_at(ladder *l, growth_point *p)
{
    if (is_broken(p)) {
        *p = curve_add(&l->curve, take_afresh(l, p->count));
        const growth_point *steep = p->outcome == ASSAY_CRASH ? steep_before(l, p) : NULL;
        if (is_broken(p) && steep) {
            l->outcome = ASSAY_SUPERLINEAR;
            l->crash_bytes = p->bytes;
            *p = *steep;
            return true;
        }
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

/* Whether the sizes below a stopped trial rise so steeply that they predicted the stop. */
static bool is_stop_foretold(ladder *l, const growth_point *stopped)
{
    const growth_point *below = curve_at_most(&l->curve, stopped->count - 1);
    if (!below || below->capped || 4 * below->count < stopped->count || !keeps_rising(l, below))
        return false;
    double factor = (double)stopped->bytes / (double)below->bytes;
    return below->spent.seconds * factor * factor >= cap_for(l, stopped->count).seconds;
}

/* Where to go on after a trial was stopped. Doubling from the point below may show the law before
 * the cap. With no room for that, a cheap size warms the new process and the trial is repeated. */
static size_t count_after_stop(ladder *l, size_t stopped)
{
    const growth_point *below = curve_at_most(&l->curve, stopped - 1);
    if (!below || 2 * below->count < stopped)
        return below ? below->count : 1;
    if (below->count >= 2)
        take(l, below->count / 2, cap_for(l, below->count));
    return stopped;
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
        if (p->capped && (capped || (l->shape.expands && is_stop_foretold(l, p)))) {
            l->outcome = curve_at_most(&l->curve, p->count - 1) ? ASSAY_SUPERLINEAR : ASSAY_TIMEOUT;
            return;
        }
        if (p->capped) {
            capped = p->count;
            count = count_after_stop(l, capped);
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
