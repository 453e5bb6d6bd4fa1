/* A date is read as words and numbers in any order. Their sizes then say which number is which. */
#include "date.h"

#include "support/array.h"
#include "support/words.h"

enum { LONGEST_DATE = 120, NUMBERS = 3 };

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
    int half;         /* of the day: 1 before noon, 2 after it, or 0 if not said */
} reading;

/* The starts of their names in German, Dutch, French, Spanish, Italian, Portuguese,
 * Hungarian, Greek and Russian, where they differ from English. */
static const char months[] =
    "jän ene gen Ιαν янв|fév fev Φεβ фев|mär mrz maa mrt már Μάρ Μαρ Μάώ Μαώ мар|"
    "avr abr ápr Απρ апр|mai mei mag máj Μάι Μαϊ Μαι Μαΐ мая май|juin giu jún Ιούν "
    "Ιουν Ιον июн|"
    "juil lug júl Ιούλ Ιουλ Ιολ июл|aoû aou ago Αύγ Αυγ авг|set szep Σεπ сен|"
    "okt ott out Οκτ окт|Νοέ Νοε ноя|dez déc dic Δεκ дек";

/* Names that mean one zone. IST and BST mean several, and ET and its like depend on the season. */
static const struct {
    char name[5];
    short minutes;
} zones[] = {
    {"z", 0},       {"ut", 0},      {"utc", 0},    {"gmt", 0},    {"est", -300}, {"edt", -240},
    {"cst", -360},  {"cdt", -300},  {"mst", -420}, {"mdt", -360}, {"pst", -480}, {"pdt", -420},
    {"akst", -540}, {"akdt", -480}, {"hst", -600}, {"adt", -180}, {"nst", -210}, {"ndt", -150},
    {"brt", -180},  {"brst", -120}, {"art", -180}, {"wet", 0},    {"west", 60},  {"cet", 60},
    {"cest", 120},  {"met", 60},    {"mest", 120}, {"mez", 60},   {"mesz", 120}, {"eet", 120},
    {"eest", 180},  {"msk", 180},   {"wat", 60},   {"cat", 120},  {"sast", 120}, {"eat", 180},
    {"pkt", 300},   {"ict", 420},   {"wib", 420},  {"sgt", 480},  {"hkt", 480},  {"pht", 480},
    {"awst", 480},  {"jst", 540},   {"kst", 540},  {"acst", 570}, {"acdt", 630}, {"aest", 600},
    {"aedt", 660},  {"nzst", 720},  {"nzdt", 780}};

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

/* 9:05, 09:05:00.5, or after a 'T', 090500 */
static bool read_time(reading *in, bool compact)
{
    moment *when = in->when;
    if (when->has_time)
        return false;
    when->has_time = true;
    when->hour = take_number(in, 2).value;
    if (take(in, ":") || compact) {
        number minute = take_number(in, 2), second = {0, 1};
        if (take(in, ":") || (compact && is_digit((uint8_t)*in->p)))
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
    number hours = take_number(in, 4), minutes = {0, 2};
    if (hours.digits > 2) {
        minutes.value = hours.value % 100;
        hours.value /= 100;
    } else if (take(in, ":")) {
        minutes = take_number(in, 2);
    }
    if (in->when->offset || minutes.digits != 2 || hours.value > 23 || minutes.value > 59)
        return false;
    in->when->offset = sign * (hours.value * 60 + minutes.value);
    in->when->has_zone = true;
    return !is_digit((uint8_t)*in->p);
}

static bool read_number(reading *in)
{
    const char *after = in->p + strspn(in->p, "0123456789");
    xmlref_string rest = trimmed(xmlref_string_of(after));
    if (*after == ':' ||
        (after - in->p <= 2 && (begins_with(rest, "am") || begins_with(rest, "pm"))))
        return read_time(in, false);
    if (!in->count && after - in->p == 8) {
        for (; in->count < NUMBERS; in->count++)
            in->numbers[in->count] = take_number(in, in->count ? 2 : 4);
        return true;
    }
    if (in->count == NUMBERS || after - in->p > 4)
        return false;
    in->dotted |= !in->count && *after == '.';
    in->numbers[in->count++] = take_number(in, 4);
    return true;
}

static int month_named(xmlref_string word)
{
    static const char usual[][4] = {"jan", "feb", "mar", "apr", "may", "jun", "jul",
                                    "aug", "sep", "oct", "nov", "dec", "mon", "tue",
                                    "wed", "thu", "fri", "sat", "sun"};
    if (word.length < 3)
        return 0;
    char start[4] = {to_lower(word.data[0]), to_lower(word.data[1]), to_lower(word.data[2])};
    for (int i = 0; i < (int)LENGTH(usual); i++)
        if (memcmp(start, usual[i], sizeof start) == 0)
            return i < 12 ? i + 1 : 0;
    int month = 1;
    for (const char *p = months; *p; month += *p == '|', p += *p != '\0') {
        size_t same = 0;
        while (same < word.length && to_lower(word.data[same]) == p[same])
            same++;
        if ((uint8_t)p[same] <= ' ' || p[same] == '|')
            return month;
        for (p += same; (uint8_t)*p > ' ' && *p != '|';)
            p++;
    }
    return 0;
}

/* A name after an offset, as in "+0200 CEST", adds nothing. */
static bool read_zone_name(reading *in, xmlref_string word)
{
    for (size_t i = 0; word.length < sizeof zones->name && i < LENGTH(zones); i++) {
        if (to_lower(*word.data) != *zones[i].name || !is_word(word, zones[i].name))
            continue;
        in->when->offset = in->when->has_zone ? in->when->offset : zones[i].minutes;
        return in->when->has_zone = true;
    }
    return false;
}

static bool read_word(reading *in)
{
    static const char *const mornings[] = {"am", "a.m", "上午", "午前", "오전", NULL};
    static const char *const evenings[] = {"pm", "p.m", "下午", "午後", "오후", NULL};
    static const char *const fillers[] = {"t",  "st", "nd",  "rd", "th", "er",  "of",
                                          "de", "um", "uhr", "à",  "г",  "etc", "年",
                                          "月", "日", "년",  "월", "일", NULL};
    const char *start = in->p;
    while (is_letter((uint8_t)*in->p) || (uint8_t)*in->p >= 0x80)
        in->p++;
    in->p += in->p == start + 1 && begins_with(xmlref_string_of(in->p), ".m") ? 2 : 0;
    xmlref_string word = span(start, in->p);
    bool leads = !in->count && !in->when->has_time;
    if (!leads && read_zone_name(in, word))
        return true;
    int month = month_named(word);
    if (month && (!in->when->month || in->month_leads)) {
        in->when->month = month;
        in->month_leads = leads;
        return true;
    }
    if (is_one_of(word, mornings) || is_one_of(word, evenings)) {
        in->half = is_one_of(word, mornings) ? 1 : 2;
        return true;
    }
    if (is_word(word, "t") && is_digit((uint8_t)*in->p))
        return read_time(in, true);
    return leads || is_one_of(word, fillers) || (is_word(word, "at") && !in->when->has_time);
}

/* Before the time, a hyphen that begins a number is the sign of a year, which is no real date. */
static bool read_token(reading *in, const char *start)
{
    const char *p = in->p;
    if (is_digit((uint8_t)*p))
        return read_number(in);
    if (is_letter((uint8_t)*p) || (uint8_t)*p >= 0x80)
        return read_word(in);
    if ((*p == '+' || *p == '-') && is_digit((uint8_t)p[1])) {
        bool begins = p == start || p[-1] == ' ';
        bool dated = in->count + (in->when->month != 0) >= NUMBERS;
        if (in->when->has_zone || (in->when->has_time && (dated || begins)) ||
            (dated && (begins || *p == '+' || strchr(p, ':') == p + 3)))
            return read_offset(in);
        if (begins || *p == '+')
            return false;
    }
    if (*p == '(') {
        in->p += strcspn(p, ")");
        take(in, ")");
        return true;
    }
    return take(in, " \t\n,./-");
}

static int days_in(int year, int month)
{
    static const char days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month - 1] + (month == 2 && year % 4 == 0 && (year % 100 || year % 400 == 0));
}

/* With a month's name there is a year, and perhaps a day. RFC 2822, section 4.3, has the centuries.
 */
static bool assign_beside_name(const reading *in)
{
    const number *numbers = in->numbers;
    bool year_first = numbers[0].digits == 4;
    number year = numbers[!year_first];
    in->when->year = year.value + (year.digits == 4 ? 0 : year.value < 50 ? 2000 : 1900);
    in->when->day = in->count == 2 ? numbers[year_first].value : 1;
    return in->count <= 2 && (year.digits == 2 || year.digits == 4);
}

/* With the year last, 01/02/2004 has two readings, but 13/02/2004 and 01.02.2004 have one. */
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
    bool month_first = numbers[1].value > 12;
    when->year = numbers[2].value;
    when->month = numbers[!month_first].value;
    when->day = numbers[month_first].value;
    return numbers[2].digits == 4 && (when->day > 12 || when->day == when->month || in->dotted);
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
    enum { DAY = 24 * 60 * 60 };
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
    if (year < 1 || year > 9999)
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
    for (char *out = copy; text.length;) {
        size_t no_break = begins_with(text, "\u00A0") ? 2 : begins_with(text, "\u202F") ? 3 : 0;
        *out++ = no_break ? ' ' : *text.data;
        advance(&text, no_break ? no_break : 1);
    }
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
