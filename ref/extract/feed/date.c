/* A date is read as words and numbers in any order. Their sizes then say which number is which. */
#include "date.h"

#include "date_words.h"
#include "support/words.h"

enum { LONGEST_DATE = 120, NUMBERS = 3, DAY = 24 * 60 * 60 };

/* Other years are those of the Persian or Thai calendar, or a program's way to give no date. */
enum { FIRST_YEAR = 1500, LAST_YEAR = 2400 };

typedef struct number {
    int value, digits;
} number;

typedef struct reading {
    const char *p;
    moment *when;
    number numbers[NUMBERS];
    int count;
    bool dotted;      /* a full stop follows the first number, as it does a day in Europe */
    bool month_leads; /* the month's name came first, so it may be a weekday in another language */
    bool has_offset;  /* in figures, so that a zone's name after it adds nothing */
    int weekday;      /* from 1 for Monday, or 0 */
    int half;         /* of the day: 1 before noon, 2 after it, or 0 if not said */
} reading;

static bool take(reading *in, const char *any_of)
{
    bool found = *in->p && strchr(any_of, *in->p);
    in->p += found;
    return found;
}

static number take_number(reading *in, int most)
{
    number found = {0};
    for (; found.digits < most && is_digit((uint8_t)*in->p); found.digits++)
        found.value = found.value * 10 + (*in->p++ - '0');
    return found;
}

static bool has_date(const reading *in)
{
    return in->count + (in->when->month != 0) >= NUMBERS;
}

/* 9:05, 09:05:00.5, 9.05 or 9h05 as the `separators` allow, or if `compact`, 090500 */
static bool read_time(reading *in, const char *separators, bool compact)
{
    moment *when = in->when;
    if (when->has_time)
        return false;
    when->has_time = true;
    when->hour = take_number(in, 2).value;
    if (take(in, separators) || compact) {
        number minute = take_number(in, 2), second = {0, 1};
        if ((*in->p && is_digit((uint8_t)in->p[1]) && take(in, separators)) ||
            (compact && is_digit((uint8_t)*in->p)))
            second = take_number(in, 2);
        if (!minute.digits || !second.digits)
            return false;
        when->minute = minute.value;
        when->second = second.value;
    }
    if (is_digit((uint8_t)in->p[*in->p != '\0']) && take(in, ".,"))
        in->p += strspn(in->p, "0123456789");
    return !is_digit((uint8_t)*in->p);
}

/* +1, +01, +100, +0100 or +01:00. It may follow GMT. */
static bool read_offset(reading *in)
{
    int sign = *in->p++ == '-' ? -1 : 1;
    take(in, " ");
    number hours = take_number(in, 4), minutes = {0, 2};
    if (hours.digits > 2) {
        minutes.value = hours.value % 100;
        hours.value /= 100;
    } else if (take(in, ":")) {
        minutes = take_number(in, 2);
    }
    int offset = sign * (hours.value * 60 + minutes.value);
    if ((in->when->offset && in->when->offset != offset) || !hours.digits || minutes.digits != 2 ||
        hours.value > 23 || minutes.value > 59)
        return false;
    in->when->offset = offset;
    in->when->has_zone = in->has_offset = true;
    return !is_digit((uint8_t)*in->p);
}

/* Four figures after a whole date are the time if a zone follows, or else the offset 0000. */
static bool read_four_more(reading *in, xmlref_string rest)
{
    int minutes;
    if (!in->when->has_time)
        return (begins_with(rest, "+") || xmlref_zone_named(take_until(&rest, " +-"), &minutes)) &&
               read_time(in, "", true);
    in->when->has_zone = true;
    return !take_number(in, 4).value && !in->when->offset;
}

static bool read_number(reading *in)
{
    size_t digits = strspn(in->p, "0123456789");
    const char *after = in->p + digits;
    xmlref_string rest = trimmed(xmlref_string_of(after));
    if (digits <= 2 && (*after == ':' || begins_with(rest, "am") || begins_with(rest, "pm")))
        return read_time(in, ":", false);
    if (has_date(in) && digits <= 2 && (*after == '.' || *after == 'h'))
        return read_time(in, ".h", false);
    if (has_date(in) && digits == 4)
        return read_four_more(in, rest);
    if (!in->count && (digits == 8 || digits == 12 || digits == 14)) {
        for (; in->count < NUMBERS; in->count++)
            in->numbers[in->count] = take_number(in, in->count ? 2 : 4);
        return digits == 8 || read_time(in, "", true);
    }
    if (!in->when->month && (begins_with(rest, "月") || begins_with(rest, "월")))
        return (in->when->month = take_number(in, 2).value) && digits <= 2;
    if (in->count == NUMBERS || digits > 4)
        return false;
    in->dotted |= !in->count && *after == '.';
    in->numbers[in->count++] = take_number(in, 4);
    if (digits == 4 && has_date(in))
        take(in, ":"); /* as in a server's log */
    return true;
}

/* Before the date, "ut" is likelier to be Tuesday in Czech, and is no loss as a zone. */
static bool read_zone_name(reading *in, xmlref_string word, bool leads)
{
    int minutes;
    if (!xmlref_zone_named(word, &minutes) || (leads && !minutes))
        return false;
    bool agrees = !in->when->has_zone || in->has_offset || !minutes || minutes == in->when->offset;
    in->when->offset = in->when->has_zone ? in->when->offset : minutes;
    in->when->has_zone |= agrees;
    return agrees;
}

static bool read_time_of_day(reading *in, xmlref_string word)
{
    static const char *const mornings[] = {"am", "a.m", "上午", "午前", "오전", NULL};
    static const char *const evenings[] = {"pm", "p.m", "下午", "午後", "오후", NULL};
    if (is_one_of(word, mornings) || is_one_of(word, evenings)) {
        in->half = is_one_of(word, mornings) ? 1 : 2;
        return true;
    }
    if (in->when->has_time || !(is_word(word, "noon") || is_word(word, "midnight")))
        return false;
    in->when->hour = is_word(word, "noon") ? 12 : 0;
    return in->when->has_time = true;
}

static bool read_word(reading *in)
{
    static const char *const fillers[] = {"st", "nd",  "rd", "th", "er",  "º",  "of",
                                          "de", "uhr", "h",  "г",  "etc", "年", "月",
                                          "日", "년",  "월", "일", NULL};
    static const char *const before_time[] = {"t", "at",  "um",   "om",  "kl", "à", "às",
                                              "a", "las", "alle", "ore", "в",  NULL};
    const char *start = in->p;
    while (is_letter((uint8_t)*in->p) || (uint8_t)*in->p >= 0x80)
        in->p++;
    in->p += in->p == start + 1 && strncmp(in->p, ".m", 2) == 0 ? 2 : 0;
    xmlref_string word = span(start, in->p);
    bool leads = !in->count && !in->when->has_time;
    if (xmlref_string_is(word, "t") && is_digit((uint8_t)*in->p))
        return read_time(in, ":", true);
    int weekday = xmlref_weekday_named(word);
    in->weekday = weekday ? weekday : in->weekday;
    if (weekday || read_zone_name(in, word, leads))
        return true;
    int month = xmlref_month_named(word);
    if (month && (!in->when->month || in->month_leads)) {
        in->when->month = month;
        in->month_leads = leads;
        return true;
    }
    return read_time_of_day(in, word) || leads || is_one_of(word, fillers) ||
           (in->when->has_time ? in->has_offset && has_date(in) : is_one_of(word, before_time));
}

/* Before the time, a hyphen that begins a number is the sign of a year, which is no real date. What
 * is in brackets is a comment, unless it could be the only zone. */
static bool read_token(reading *in, const char *start)
{
    const char *p = in->p;
    if (is_digit((uint8_t)*p))
        return read_number(in);
    if (is_letter((uint8_t)*p) || (uint8_t)*p >= 0x80)
        return read_word(in);
    if (*p == '+' && in->when->has_time)
        return read_offset(in);
    if ((*p == '+' || *p == '-') && is_digit((uint8_t)p[1])) {
        bool begins = p == start || p[-1] == ' ';
        if (in->when->has_zone || (in->when->has_time && (has_date(in) || begins)) ||
            (has_date(in) && (begins || *p == '+' || strchr(p, ':') == p + 3)))
            return read_offset(in);
        if (begins || *p == '+')
            return false;
    }
    if ((*p == '(' || *p == '[') && (in->when->has_zone || !in->when->has_time))
        in->p += strcspn(p, ")]");
    return !*in->p || take(in, " \t\n,./-()[]");
}

static int days_in(int year, int month)
{
    static const char days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month - 1] + (month == 2 && year % 4 == 0 && (year % 100 || year % 400 == 0));
}

/* RFC 2822, section 4.3 */
static int full_year(number year)
{
    return year.value + (year.digits == 4 ? 0 : year.value < 50 ? 2000 : 1900);
}

/* With a month's name there is a year, and perhaps a day. */
static bool assign_beside_name(const reading *in)
{
    const number *numbers = in->numbers;
    bool year_first = numbers[0].digits == 4;
    number year = numbers[!year_first];
    in->when->year = full_year(year);
    in->when->day = in->count == 2 ? numbers[year_first].value : 1;
    return in->count <= 2 && (year.digits == 2 || year.digits == 4);
}

/* From 1 for Monday. The year is counted from March, so that a leap day comes last. */
static int weekday_of(int year, int month, int day)
{
    year -= month < 3;
    int days = year + year / 4 - year / 100 + year / 400 + (153 * ((month + 9) % 12) + 2) / 5 + day;
    return (days + 1) % 7 + 1;
}

/* With the year last, 01/02/2004 has two readings. But 13/02/2004, 01.02.2004, 2/13/04 and
 * Sun, 01/02/2004 have one. */
static bool assign_with_year_last(const reading *in)
{
    int first = in->numbers[0].value, second = in->numbers[1].value;
    int year = in->when->year = full_year(in->numbers[2]);
    bool day_first = second <= 12, month_first = first <= 12 && first != second;
    if (day_first && month_first && in->weekday) {
        day_first = weekday_of(year, second, first) == in->weekday;
        month_first = weekday_of(year, first, second) == in->weekday;
    }
    month_first &= !(day_first && in->dotted);
    in->when->month = month_first ? first : second;
    in->when->day = month_first ? second : first;
    return day_first != month_first &&
           (in->numbers[2].digits == 4 || (in->numbers[2].digits == 2 && second > 12));
}

static bool assign_numbers(const reading *in)
{
    const number *numbers = in->numbers;
    moment *when = in->when;
    if (numbers[0].digits == 4) {
        when->year = numbers[0].value;
        when->month = in->count > 1 ? numbers[1].value : 1;
        when->day = in->count > 2 ? numbers[2].value : 1;
        if (in->count == 2 && numbers[1].digits == 3) /* a day of the year */
            for (when->day = when->month, when->month = 1;
                 when->month < 12 && when->day > days_in(when->year, when->month);)
                when->day -= days_in(when->year, when->month++);
        return in->count == NUMBERS || (!when->has_time && numbers[1].digits <= 3) ||
               numbers[1].digits == 3;
    }
    return assign_with_year_last(in);
}

/* Seconds or milliseconds since 1970, for 2001 to 2030. Later ones look like a year's figures. */
static bool read_timestamp(moment *when, const char *text)
{
    size_t digits = strspn(text, "0123456789");
    if (text[digits] || (digits != 10 && digits != 13) || *text != '1' || text[1] == '9')
        return false;
    int seconds = take_number(&(reading){.p = text}, 10).value, day = seconds / DAY + 1;
    *when = (moment){1970,
                     1,
                     1,
                     seconds / 3600 % 24,
                     seconds / 60 % 60,
                     seconds % 60,
                     .has_time = true,
                     .has_zone = true};
    for (; day > days_in(when->year, when->month); when->month = when->month % 12 + 1) {
        day -= days_in(when->year, when->month);
        when->year += when->month == 12;
    }
    when->day = day;
    return true;
}

static char *put_digits(char *out, int value, int digits, char after)
{
    for (int i = digits; i-- > 0; value /= 10)
        out[i] = (char)('0' + value % 10);
    out[digits] = after;
    return out + digits + 1;
}

static bool convert_to_utc(moment *when)
{
    int year = when->year, month = when->month, day = when->day;
    int second = (when->hour * 60 + when->minute - when->offset) * 60 + when->second;
    if (second < 0 && !--day) {
        year -= month == 1;
        day = days_in(year, month = month == 1 ? 12 : month - 1);
    }
    for (second += second < 0 ? DAY : 0; second >= DAY; second -= DAY) {
        if (++day <= days_in(year, month))
            continue;
        day = 1;
        year += month == 12;
        month = month % 12 + 1;
    }
    if (year < FIRST_YEAR || year > LAST_YEAR)
        return false;
    char *out =
        put_digits(put_digits(put_digits(when->utc, year, 4, '-'), month, 2, '-'), day, 2, 'T');
    out = put_digits(put_digits(out, second / 3600, 2, ':'), second / 60 % 60, 2, ':');
    put_digits(out, second % 60, 2, 'Z');
    return true;
}

bool xmlref_read_date(moment *when, xmlref_string text)
{
    char copy[LONGEST_DATE + 1] = "";
    reading in = {copy, when, .count = 0};
    *when = (moment){0};
    if (!text.length || text.length > LONGEST_DATE)
        return false;
    xmlref_simplify_date(copy, text);
    if (read_timestamp(when, copy))
        return convert_to_utc(when);
    while (*in.p)
        if (!read_token(&in, copy))
            return false;
    /* A word that is not known was taken for a weekday, which it is only before a whole date. */
    if (!when->month && in.count < NUMBERS && !is_digit((uint8_t)*copy))
        return false;
    if (!(when->month ? assign_beside_name(&in) : assign_numbers(&in)))
        return false;
    if (in.half && when->hour <= 12)
        when->hour = when->hour % 12 + (in.half == 2 ? 12 : 0);
    bool midnight = when->hour == 24 && !when->minute && !when->second;
    return in_range((uint32_t)when->month, 1, 12) &&
           in_range((uint32_t)when->day, 1, (uint32_t)days_in(when->year, when->month)) &&
           (when->hour < 24 || midnight) && when->minute < 60 && when->second <= 60 &&
           convert_to_utc(when);
}
