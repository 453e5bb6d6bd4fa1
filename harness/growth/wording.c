#include "growth/wording.h"

#include <math.h>

#include "support/display.h"

enum { POINTS_SHOWN = 5, NOTABLE_MEMORY = 64 << 20 };

typedef struct unit {
    const char *name;
    double size;
} unit;

/* The units rise, and end with one that has no name. */
static const char *in_units(double amount, const unit *units)
{
    while (units[1].name && amount >= units[1].size)
        units++;
    amount /= units->size;
    return keep_format("%.*f %s", amount < 9.95 && fabs(amount - round(amount)) >= 0.05, amount,
                       units->name);
}

static const char *in_bytes(double bytes)
{
    static const unit units[] = {{"bytes", 1}, {"KB", 1e3}, {"MB", 1e6}, {"GB", 1e9}, {0}};
    return in_units(bytes, units);
}

static const char *in_time(double seconds)
{
    static const unit units[] = {{"ms", 1e-3}, {"s", 1}, {"min", 60}, {"h", 3600}, {0}};
    return in_units(seconds, units);
}

static const growth_point *point_before(const ladder *l)
{
    const growth_point *low = curve_at_most(&l->curve, l->last.count / (l->last.capped ? 2 : 4));
    return low ? low : curve_at_most(&l->curve, l->last.count - 1);
}

static bool is_about_memory(const ladder *l)
{
    const growth_point *low = point_before(l);
    return l->last.spent.memory >= NOTABLE_MEMORY && low && memory_exponent(low, &l->last) >= 1.5;
}

double final_exponent(const ladder *l)
{
    const growth_point *low = point_before(l);
    if (!low)
        return 0;
    return fmax(time_exponent(low, &l->last),
                is_about_memory(l) ? memory_exponent(low, &l->last) : 0);
}

const char *describe_change(const ladder *l)
{
    threshold change = l->change;
    const char *from = in_bytes((double)recipe_size(&l->shape, change.from));
    if (change.from - change.before == 1)
        return keep_format("from %s (a count of %s)", from, thousands(change.from));
    return keep_format("from between %s and %s (a count of %s to %s)",
                       in_bytes((double)recipe_size(&l->shape, change.before)), from,
                       thousands(change.before), thousands(change.from));
}

/* The cost at the next round size. A measured exponent is a little out, and far from the points
 * that would count for much, so the prediction never assumes more than a square law. */
static void append_prediction(xmlref_buffer *out, const ladder *l)
{
    const growth_point *low = point_before(l), *last = &l->last;
    double bytes = 1e6;
    while (bytes < (double)last->bytes)
        bytes *= 10;
    double factor = bytes / (double)last->bytes, exponent = time_exponent(low, last);
    xmlref_buffer_format(out, "%s takes %s %s", in_bytes(bytes),
                         exponent > 2.5 ? "more than" : "about",
                         in_time(last->spent.seconds * pow(factor, fmin(exponent, 2))));
    if (is_about_memory(l))
        xmlref_buffer_format(out, " and %s of memory",
                             in_bytes((double)last->spent.memory *
                                      pow(factor, fmin(memory_exponent(low, last), 2))));
}

static void append_consequence(xmlref_buffer *out, const ladder *l)
{
    const growth_point *last = &l->last;
    const char *size = in_bytes((double)last->bytes);
    if (l->outcome == ASSAY_TIMEOUT) {
        xmlref_buffer_format(out, "no answer for %s", size);
    } else if (l->outcome != ASSAY_SUPERLINEAR) {
        xmlref_buffer_format(out, "%s %s: ", assay_outcome_names[l->outcome], describe_change(l));
        append_printable(out, xmlref_string_of(l->message));
    } else if (last->outcome == ASSAY_FLOOD) {
        xmlref_buffer_format(out, "%s gives a flood of output", size);
    } else if (last->capped) {
        xmlref_buffer_format(out, "%s takes more than %s", size, in_time(last->spent.seconds));
        if (last->spent.memory >= NOTABLE_MEMORY)
            xmlref_buffer_format(out, " and %s of memory", in_bytes((double)last->spent.memory));
    } else if (ladder_ended_early(l)) {
        xmlref_buffer_format(
            out, "the cost grows as the size to the power %.1f, and it contains a shape that fails",
            final_exponent(l));
    } else {
        append_prediction(out, l);
        xmlref_buffer_format(out, ": the cost grows as the size to the power %.1f",
                             final_exponent(l));
    }
}

static void append_points(xmlref_buffer *out, const ladder *l)
{
    const growth_point *first = l->curve.points, *last = curve_at_most(&l->curve, l->last.count);
    if (last - first >= POINTS_SHOWN)
        first = last - (POINTS_SHOWN - 1);
    xmlref_buffer_format(out, "\n%11s %10s %8s %8s", "count", "size", "time", "memory");
    for (const growth_point *p = first; p <= last; p++) {
        xmlref_buffer_format(out, "\n%11s %10s %8s %8s", thousands(p->count),
                             in_bytes((double)p->bytes), in_time(p->spent.seconds),
                             p->spent.memory < 1000000 ? "-" : in_bytes((double)p->spent.memory));
        if (p->capped || p->outcome == l->outcome)
            xmlref_buffer_format(out, "  %s",
                                 p->capped ? "stopped" : assay_outcome_names[p->outcome]);
    }
}

const char *describe_growth(const ladder *l)
{
    xmlref_buffer text = BUFFER;
    append_consequence(&text, l);
    if (l->crash_bytes)
        xmlref_buffer_format(&text, ". It also crashes by %s", in_bytes((double)l->crash_bytes));
    append_points(&text, l);
    xmlref_buffer_format(&text, "\nxmlassay show --raw --count %zu", l->last.count);
    show_argument(&text, l->request.id);
    return keep_buffer(&text);
}
