#include "values.h"

#include "core/characters.h"
#include "support/words.h"

enum { BLOCK = 128 };

/* What a scan stops at: the start of `part`, or if that is absent, the end of a run. */
typedef struct target {
    xmlref_string part;
    run_kind run;
} target;

static bool continues(run_kind run, char c)
{
    return run == SPACES ? is_space(c) : run == DIGITS ? is_digit((uint8_t)c) : c == '0';
}

/* The first such place before `limit`, or else `limit`. A part may reach on as far as `end`. */
static const char *scan(target wanted, const char *p, const char *limit, const char *end)
{
    if (wanted.part.data) {
        size_t reach = (size_t)(limit - p) + wanted.part.length - 1, rest = (size_t)(end - p);
        const char *found =
            memmem(p, reach < rest ? reach : rest, wanted.part.data, wanted.part.length);
        return found ? found : limit;
    }
    while (p < limit && continues(wanted.run, *p))
        p++;
    return p;
}

/* The same from the start of a block to the end of the store. `answers` has it for each block. */
static size_t scan_blocks(target wanted, xmlref_string store, size_t *answers, size_t first)
{
    const char *end = store.data + store.length;
    size_t last = first;
    for (; !answers[last]; last++) {
        const char *start = store.data + last * BLOCK;
        const char *limit = end - start > BLOCK ? start + BLOCK : end;
        const char *found = scan(wanted, start, limit, end);
        if (found < limit || limit == end) {
            answers[last] = (size_t)(found - store.data);
            break;
        }
    }
    while (first < last)
        answers[first++] = answers[last];
    return answers[last];
}

static bool lies_in(const xmlref_buffer *store, const char *p)
{
    return (uintptr_t)p - (uintptr_t)store->data < store->length;
}

static const char *seek(tree *held, target wanted, memo *memos, const char *p, const char *end)
{
    bool in_values = lies_in(&held->values, p);
    if (end - p <= 2 * BLOCK || !memos || !(in_values || lies_in(&held->text, p)))
        return scan(wanted, p, end, end);
    xmlref_string store = xmlref_buffer_string(in_values ? &held->values : &held->text);
    size_t block = (size_t)(p - store.data) / BLOCK + 1;
    const char *limit = store.data + block * BLOCK, *found = scan(wanted, p, limit, end);
    if (found < limit)
        return found;
    size_t *answers =
        xmlref_memo_slots(held, &memos[in_values], (store.length / BLOCK + 1) * sizeof *answers);
    found = answers ? store.data + scan_blocks(wanted, store, answers, block) : end;
    return found < end ? found : end;
}

static const char *skip(scanning *job, run_kind run, const char *p, const char *end)
{
    return p < end && continues(run, *p)
               ? seek(job->held, (target){.run = run}, job->runs[run], p, end)
               : p;
}

bool xmlref_contains(scanning *job, xmlref_string text, xmlref_string part, memo *places)
{
    const char *end = text.data + text.length;
    return !part.length || (size_t)(end - seek(job->held, (target){.part = part}, places, text.data,
                                               end)) >= part.length;
}

void xmlref_normalise_space(scanning *job, xmlref_buffer *out, xmlref_string text, size_t enough)
{
    const char *end = text.data + text.length, *p = skip(job, SPACES, text.data, end);
    while (p < end && out->length <= enough && !out->failed) {
        const char *word = p;
        while (p < end && !is_space(*p) && (size_t)(p - word) <= enough)
            p++;
        xmlref_buffer_append_string(out, span(word, p));
        p = skip(job, SPACES, p, end);
        xmlref_buffer_append(out, " ", p < end);
    }
}

/* [30] Number, with any sign. `whole` has no leading zeros. */
typedef struct decimal {
    bool negative;
    xmlref_string whole, fraction;
} decimal;

static bool is_zeros(scanning *job, xmlref_string digits)
{
    const char *end = digits.data + digits.length;
    return skip(job, ZEROS, digits.data, end) == end;
}

static bool read_decimal(scanning *job, xmlref_string text, decimal *read)
{
    const char *end = text.data + text.length, *start = skip(job, SPACES, text.data, end);
    bool minus = start < end && *start == '-';
    start += minus;
    const char *whole = skip(job, ZEROS, start, end), *point = skip(job, DIGITS, whole, end);
    const char *fraction = point + (point < end && *point == '.');
    const char *after = skip(job, DIGITS, fraction, end);
    *read = (decimal){.whole = span(whole, point), .fraction = span(fraction, after)};
    read->negative = minus && (read->whole.length || !is_zeros(job, read->fraction));
    return (start < point || fraction < after) && skip(job, SPACES, after, end) == end;
}

static int compare_sizes(scanning *job, decimal left, decimal right)
{
    if (left.whole.length != right.whole.length)
        return left.whole.length < right.whole.length ? -1 : 1;
    size_t common =
        left.fraction.length < right.fraction.length ? left.fraction.length : right.fraction.length;
    int order = memcmp(left.whole.data, right.whole.data, left.whole.length);
    order = order ? order : memcmp(left.fraction.data, right.fraction.data, common);
    advance(&left.fraction, common);
    advance(&right.fraction, common);
    return order ? order : is_zeros(job, right.fraction) - is_zeros(job, left.fraction);
}

unsigned xmlref_compare_numbers(scanning *job, xmlref_string left, xmlref_string right)
{
    decimal first, second;
    if (!read_decimal(job, left, &first) || !read_decimal(job, right, &second))
        return UNORDERED;
    if (first.negative != second.negative)
        return first.negative ? LESS : GREATER;
    int order = compare_sizes(job, first, second);
    return !order ? EQUAL : (order < 0) != first.negative ? LESS : GREATER;
}
