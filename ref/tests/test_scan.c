/* Each build of vector.c, against the same job done a byte at a time. */
#include "core/scan.h"
#include "suites.h"

extern const scanner portable_scanner;

enum { LONGEST = 200, ROUNDS = 20000 };

static const scanner *scanner_under_test(int number)
{
    return number == 0 ? &portable_scanner : number == 1 ? &xmlref_scanner : widest_scanner();
}

static size_t random_text(uint64_t *random, char *text)
{
    static const uint32_t characters[] = {'a',    '\n',   '\t',   '\r',    0x7F,
                                          0x85,   0xE9,   0x7FF,  0x800,   0x2028,
                                          0xD7FF, 0xE000, 0xFFFD, 0x10000, 0x10FFFF};
    static const uint8_t damage[] = {0,    1,    '\r', 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBE, 0xBF,
                                     0xC0, 0xC1, 0xC2, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5, 0xFF};
    char *p = text, *end = text + random_below(random, LONGEST - 4);
    size_t plainness = 1 + random_below(random, 30);
    while (p < end) {
        p = put_utf8(p, random_below(random, plainness)
                            ? 'x'
                            : characters[random_below(random, LENGTH(characters))]);
        if (p[-1] == '\r')
            *p++ = '\n';
    }
    for (size_t count = p > text ? random_below(random, 3) : 0; count--;)
        text[random_below(random, (size_t)(p - text))] =
            (char)damage[random_below(random, LENGTH(damage))];
    return (size_t)(p - text);
}

/* The length of the start of the text that needs no more than CR LF made LF, which it copies. */
static size_t copy_slowly(char **out, const char *text, size_t length, bool xml11)
{
    size_t done = 0;
    for (int size; done < length; done += (size_t)size) {
        uint32_t c;
        size = xmlref_utf8_read(text + done, length - done, &c);
        bool crlf = c == '\r' && done + 1 < length && text[done + 1] == '\n';
        if (size <= 0 || !is_char(c, false) || (c == '\r' && !crlf) ||
            (xml11 && (in_range(c, 0x7F, 0x9F) || c == 0x2028)))
            break;
        *out = crlf ? *out : put_utf8(*out, c);
    }
    return done;
}

START_TEST(checked_copy_takes_only_good_text)
{
    uint64_t random = 1;
    for (int round = 0; round < ROUNDS; round++) {
        char text[LONGEST], fast[LONGEST + SCAN_PADDING], slow[LONGEST], *fast_end = fast,
                                                                         *slow_end = slow;
        size_t length = random_text(&random, text);
        bool xml11 = round % 4 == 0;
        size_t taken = scanner_under_test(_i)->copy_checked(&fast_end, text, length, xml11);
        size_t good = copy_slowly(&slow_end, text, length, xml11);
        /* It may leave the last good character, and in XML 1.1 any, to the caller. */
        bool right = taken <= good && (xml11 || taken + 4 >= good) &&
                     (taken == good || !is_continuation(text[taken])) &&
                     fast_end - fast <= slow_end - slow &&
                     memcmp(fast, slow, (size_t)(fast_end - fast)) == 0 &&
                     (taken < good || fast_end - fast == slow_end - slow);
        if (!right)
            ck_abort_msg("round %d: took %zu of %zu good bytes", round, taken, good);
    }
}

START_TEST(counts_and_ascii_copies_are_exact)
{
    const scanner *scan = scanner_under_test(_i);
    uint64_t random = 2;
    for (int round = 0; round < ROUNDS; round++) {
        char text[LONGEST], wide[2 * LONGEST], copy[LONGEST + SCAN_PADDING];
        size_t length = random_text(&random, text), lines = 0, characters = 0, ascii = 0;
        bool big_endian = round % 2;
        for (size_t i = 0; i < length; i++) {
            bool high = (uint8_t)text[i] >= 0x80;
            lines += text[i] == '\n';
            characters += !is_continuation(text[i]);
            ascii += ascii == i && !high;
            wide[2 * i + big_endian] = high && i % 2 ? 'x' : text[i];
            wide[2 * i + !big_endian] = (char)(high && i % 2);
        }
        bool right = scan->count_line_feeds(text, length) == lines &&
                     scan->count_characters(text, length) == characters &&
                     scan->copy_ascii(copy, text, length) == ascii &&
                     memcmp(copy, text, ascii) == 0;
        size_t narrowed =
            scan->copy_ascii16(memset(copy, 0, sizeof copy), wide, length, big_endian);
        if (!right || narrowed > ascii || narrowed + 32 <= ascii ||
            memcmp(copy, text, narrowed) != 0)
            ck_abort_msg("round %d", round);
    }
}

START_TEST(counts_survive_long_runs)
{
    static char line_feeds[100001];
    memset(line_feeds, '\n', sizeof line_feeds);
    ck_assert_uint_eq(scanner_under_test(_i)->count_line_feeds(line_feeds, sizeof line_feeds),
                      sizeof line_feeds);
}

START_TEST(scans_stop_at_the_right_bytes)
{
    for (unsigned c = 0; c < 256; c++) {
        char text[2 + SCAN_PADDING] = {(char)c};
        bool name = c < 0x80 && c != ':' && is_name_char(c),
             value = c >= ' ' && !strchr("<&'", (int)c);
        ck_assert_int_eq(scan_ascii_name(text) - text, name);
        ck_assert_int_eq(scan_value(text, '\'') - text, value);
    }
}

void add_scan_tests(TCase *tests)
{
    tcase_add_loop_test(tests, checked_copy_takes_only_good_text, 0, 3);
    tcase_add_loop_test(tests, counts_and_ascii_copies_are_exact, 0, 3);
    tcase_add_loop_test(tests, counts_survive_long_runs, 0, 3);
    tcase_add_test(tests, scans_stop_at_the_right_bytes);
}
