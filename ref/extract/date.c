#include "date.h"

#include <time.h>

#include "words.h"

enum { LONGEST_DATE = 80 };

typedef struct moment {
    int year, month, day, hour, minute, second;
    int offset; /* in minutes east of Greenwich */
} moment;

static bool take(const char **p, const char *any_of)
{
    bool found = **p && strchr(any_of, **p);
    *p += found;
    return found;
}

/* Returns how many digits there were. */
static int take_number(const char **p, int most, int *value)
{
    int count = 0;
    for (*value = 0; count < most && is_digit((uint8_t)(**p)); count++)
        *value = *value * 10 + (*(*p)++ - '0');
    return count;
}

static xmlref_string take_word(const char **p)
{
    const char *start = *p;
    while (is_letter((uint8_t)(**p)))
        ++*p;
    return from_to(start, *p);
}

static void skip(const char **p, const char *any_of)
{
    *p += strspn(*p, any_of);
}

static bool read_time(const char **p, moment *when)
{
    if (!take_number(p, 2, &when->hour) || !take(p, ":") || take_number(p, 2, &when->minute) != 2 ||
        (take(p, ":") && take_number(p, 2, &when->second) != 2))
        return false;
    if (take(p, ".,"))
        skip(p, "0123456789");
    return true;
}

/* RFC 822's names, and UTC. Others, such as IST and BST, mean several zones. */
static bool read_zone(const char *p, moment *when)
{
    static const struct {
        const char *name;
        int hours;
    } zones[] = {{"", 0},     {"z", 0},    {"ut", 0},   {"utc", 0},  {"gmt", 0},
                 {"est", -5}, {"edt", -4}, {"cst", -6}, {"cdt", -5}, {"mst", -7},
                 {"mdt", -6}, {"pst", -8}, {"pdt", -7}};
    size_t zone = 0;
    skip(&p, " ");
    for (xmlref_string name = take_word(&p); !is_word(name, zones[zone].name);)
        if (++zone == sizeof zones / sizeof *zones)
            return false;
    int hours = zones[zone].hours, minutes = 0, sign = *p == '-' ? -1 : 1;
    if (hours || !take(&p, "+-")) {
        sign = 1;
    } else if (take_number(&p, 2, &hours) != 2 || hours > 23 ||
               (take(&p, ":"), take_number(&p, 2, &minutes)) == 1 || minutes > 59) {
        return false;
    }
    when->offset = sign * (hours * 60 + minutes);
    skip(&p, " ");
    return !*p || *p == '(';
}

/* 2004, 2004-02, 2004-02-29, or 2004-02-29T23:59:00.5+01:00 */
static bool read_iso8601(const char *p, moment *when)
{
    *when = (moment){.month = 1, .day = 1};
    if (take_number(&p, 4, &when->year) != 4 ||
        (take(&p, "-") && take_number(&p, 2, &when->month) != 2) ||
        (take(&p, "-") && take_number(&p, 2, &when->day) != 2))
        return false;
    return !*p || (take(&p, "Tt ") && read_time(&p, when) && read_zone(p, when));
}

/* Sun, 29 Feb 2004 23:59:00 +0100 */
static bool read_rfc822(const char *p, moment *when)
{
    static const char *const months[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                         "jul", "aug", "sep", "oct", "nov", "dec"};
    *when = (moment){.month = 1};
    take_word(&p);
    skip(&p, ", ");
    take_number(&p, 2, &when->day);
    skip(&p, "- ");
    for (xmlref_string name = take_word(&p); !begins_with(name, months[when->month - 1]);)
        if (++when->month > 12)
            return false;
    skip(&p, "- ");
    int digits = take_number(&p, 4, &when->year);
    if (digits == 2) /* RFC 2822, section 4.3 */
        when->year += when->year < 50 ? 2000 : 1900;
    else if (digits != 4)
        return false;
    skip(&p, " ");
    return !*p || (read_time(&p, when) && read_zone(p, when));
}

bool xmlref_convert_date(xmlref_buffer *out, xmlref_string text)
{
    char copy[LONGEST_DATE + 1] = "";
    moment when;
    if (text.length > LONGEST_DATE)
        return false;
    memcpy(copy, text.data, text.length);
    if ((!read_iso8601(copy, &when) && !read_rfc822(copy, &when)) || when.hour > 23 ||
        when.minute > 59 || when.second > 60)
        return false;
    struct tm utc = {.tm_year = when.year - 1900, .tm_mon = when.month - 1, .tm_mday = when.day};
    time_t seconds = timegm(&utc);
    /* timegm has moved a day that does not exist into another month. */
    if (utc.tm_mon != when.month - 1)
        return false;
    seconds += (when.hour * 60 + when.minute - when.offset) * 60 + when.second;
    if (!gmtime_r(&seconds, &utc) || !in_range((uint32_t)(utc.tm_year + 1900), 1, 9999))
        return false;
    xmlref_buffer_format(out, "%04d-%02d-%02dT%02d:%02d:%02dZ", utc.tm_year + 1900, utc.tm_mon + 1,
                         utc.tm_mday, utc.tm_hour, utc.tm_min, utc.tm_sec);
    return true;
}
